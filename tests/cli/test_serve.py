import os
import socket
import subprocess
import sys

import httpx2 as httpx
import psutil
import pytest
from server import samples

import rubricate
from rubricate.cli import main
from rubricate.server import running


def test_it_prints_its_address_logs_nothing_and_ends_with_its_workers(tmp_path):
    rubricate.train(samples.orders()).save(model := tmp_path / "orders.rubricate")
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text("Send it to Asha Rao in Pune.")
    options = ["--model", model, "--db", tmp_path / "a.db", "--folder", folder, "--taught", tmp_path, "--jobs", "1"]
    token = "0123456789abcdef"
    with psutil.Popen(
        [sys.executable, "-m", "rubricate", "serve", "--port", "0", *options],
        env=os.environ | {"RUBRICATE_TOKEN": token},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, auth=("", token), timeout=60, trust_env=False) as client:
                samples.eventually(lambda: client.get("/api/search?q=Asha").json()["total"], bool)
                assert client.post("/api/tag", json={"txt": "Asha Rao"}).status_code == 422
                assert client.post("/api/extract", files={"file": ("Asha.pdf", b"%PDF")}).status_code == 422
                assert client.post("/setup", json={"access_token": token}, auth=None).status_code == 401
            workers = server.children()
        finally:
            server.terminate()
        said = "".join(server.communicate())
    assert address.startswith("http://127.0.0.1:")
    assert said == "Models: orders. Press Ctrl-C to stop.\n"
    assert workers and not psutil.wait_procs(workers, 30)[1]


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--host", "0.0.0.0"], 2, "RUBRICATE_TOKEN"),
        (["--host", "::", "--token", " "], 2, "RUBRICATE_TOKEN"),
        (["--host", ""], 2, "RUBRICATE_TOKEN"),
        (["--folder", "."], 2, "--folder needs --db"),
        (["--model", "a/cv.rubricate", "--model", "b/cv.rubricate"], 2, "both be served as 'cv'"),
        (["--model", "nothing"], 1, "there is no such model file"),
    ],
)
def test_what_it_will_not_start_with(options, status, words, capsys, monkeypatch):
    monkeypatch.delenv("RUBRICATE_TOKEN", raising=False)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with pytest.raises(SystemExit) as ended:
        main(["serve", "--port", "0", *options])
    assert ended.value.code == status
    assert words in capsys.readouterr().err


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(running, "PORT", port := taken.getsockname()[1])
        with running.listen("127.0.0.1", None, None) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(rubricate.UsageError, match=f"cannot listen on 127.0.0.1, port {port}"):
            running.listen("127.0.0.1", port, None)
