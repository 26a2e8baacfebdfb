import csv
import io
import json
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import openpyxl
import pytest
from pdf_pages import pdf, text
from server import faults, samples

import rubricate
from rubricate.server.routes import extraction

CV = samples.resume("Asha Rao").text
BAD = b"%PDF-1.7\n1 0 obj"


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_a_file_gives_what_the_library_gives(client, models):
    data = pdf([text(50, 50, *CV.splitlines())])
    answer = client.post("/api/extract", params={"as_of": "2024-06-30"}, files={"file": ("резюме.pdf", data)}).json()
    result = rubricate.load(models["cv"]).extract(data, as_of=date(2024, 6, 30))
    assert answer == json.loads(json.dumps(result.to_dict())) | {"source": "резюме.pdf"}
    assert answer["record"]["basics"]["name"] == "Asha Rao"


def test_texts_keep_their_order_ids_and_offsets(client):
    orders = samples.orders(300, seed=1)  # more than one batch
    texts = [{"text": order.text, "id": number} for number, order in enumerate(orders)]
    answers = client.post("/api/tag-many?model=orders", json={"texts": [*texts, ""]}).json()
    assert [answer.get("id") for answer in answers] == [*range(300), None]
    assert answers[7] == client.post("/api/tag?model=orders", json=texts[7]).json()
    assert {(s["start"], s["end"], s["label"]) for s in answers[7]["spans"]} == {s[:3] for s in orders[7].spans}


def test_a_bad_file_costs_only_itself_and_archives_are_opened(client):
    files = {"a.txt": CV, "b.pdf": BAD, "c.zip": zipped({"d.txt": CV, "e.pdf": BAD}), "f.jsonl": '{"text": "Hi"}\n' * 2}
    answers = client.post("/api/extract-many", files=[("files", pair) for pair in files.items()]).json()
    assert [(answer["source"], "error" in answer) for answer in answers] == [
        ("a.txt", False),
        ("b.pdf", True),
        ("c.zip/d.txt", False),
        ("c.zip/e.pdf", True),
        ("f.jsonl", False),
        ("f.jsonl", False),
    ]


@pytest.mark.parametrize(
    ("format", "read"),
    [
        ("jsonl", lambda data: [json.loads(line)["source"] for line in data.splitlines()]),
        ("csv", lambda data: [row["source"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]),
        ("xlsx", lambda data: [row[0] for row in openpyxl.load_workbook(io.BytesIO(data)).active.values][1:]),
        ("html", lambda data: [part.partition("<")[0] for part in data.decode().split("<h2>")[1:]]),
    ],
)
def test_formats(client, format, read):
    files = [("files", ("a.txt", CV)), ("files", ("b.pdf", BAD))]
    assert read(client.post("/api/extract-many", params={"format": format}, files=files).content) == ["a.txt", "b.pdf"]


@pytest.mark.parametrize(
    ("path", "sent", "status", "words"),
    [
        ("extract", {"files": {"file": ("b.pdf", BAD)}}, 422, "b.pdf: "),
        ("extract", {"files": {"file": ("a.txt", b"")}}, 422, "a.txt: the file is empty"),
        ("extract", {"files": {"file": ("c.zip", zipped({"a.txt": CV, "b.txt": CV}))}}, 422, "/api/extract-many"),
        ("extract", {"files": [("file", ("a.txt", CV))] * 2}, 422, "more than one field named 'file'"),
        ("extract", {"files": {"cv": ("a.txt", CV)}}, 422, "file: Field required"),
        ("extract", {"files": {"file": ("a.txt", CV)}, "data": {"model": "orders"}}, 422, "as in ?model="),
        ("extract?format=csv", {"files": {"file": ("a.txt", CV)}}, 422, "use /api/extract-many"),
        ("extract", {"files": {"file": (None, "a.txt")}}, 422, "-F file=@"),
        ("extract-many", {"files": {"files": (None, "a.txt")}}, 422, "-F files=@"),
        ("tag?format=csv", {"json": {"text": CV}}, 422, "use /api/tag-many"),
        ("extract", {"content": b"x", "headers": {"Content-Type": "multipart/form-data"}}, 400, "boundary"),
        ("extract-many", {"files": {"files": ("c.zip", zipped({"a.txt": "a " * 500_000}))}}, 413, "unpack to at most"),
        ("extract-many", {"files": {"files": ("a.jsonl", '{"text": "a"}\n' * 2001)}}, 413, "2,000 documents"),
        ("tag?model=nothing", {"json": {"text": CV}}, 404, "the models are cv, orders"),
        ("tag?as_of=2024", {"json": {"text": CV}}, 422, "as_of"),
        ("tag", {"json": {"text": [CV]}}, 422, "text: Input should be a valid string"),
        ("tag", {"content": CV}, 422, "Content-Type: application/json"),
        ("tag", {"content": b'{"text": ', "headers": {"Content-Type": "application/json"}}, 400, "not valid JSON"),
        ("nothing", {}, 404, "Not Found"),
        ("models", {}, 405, "Method Not Allowed"),
    ],
)
def test_errors_are_one_sentence_of_json(client, path, sent, status, words):
    answer = client.post(f"/api/{path}", **sent)
    assert (answer.status_code, list(answer.json())) == (status, ["error"])
    assert words in answer.json()["error"]
    assert "Asha" not in answer.text


def test_names_are_never_opened(client, models, tmp_path):
    (path := tmp_path / "private.txt").write_text("Boris Lind")
    assert client.post("/api/extract", files={"file": (str(path), CV)}).json()["text"].startswith("Asha")
    assert client.post("/api/tag", json={"text": str(path)}).json()["text"] == str(path)
    assert client.post("/api/tag", params={"model": models["cv"]}, json={"text": CV}).status_code == 404
    assert client.get("/page/..%2Fapp.py").status_code == 404


def test_a_spooled_upload_leaves_no_file(client, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr("starlette.formparsers.MultiPartParser.spool_max_size", 10)
    statuses = [client.post("/api/extract", files={"file": ("a", data)}).status_code for data in (CV, BAD)]
    assert statuses == [200, 422]
    samples.eventually(lambda: list(scratch.iterdir()), lambda left: not left)


def test_slow_and_crashing_files_stall_no_other_request(client, tmp_path, monkeypatch):
    monkeypatch.setattr(extraction, "extract_one", faults.extract_one)
    release = tmp_path / "release"

    def post(name, data):
        return client.post("/api/extract", files={"file": (name, data)})

    with ThreadPoolExecutor() as threads:
        slow = threads.submit(post, "slow.pdf", str(release))  # takes the only turn of --jobs 1
        try:
            samples.eventually((tmp_path / "release.begun").exists, bool)
            crashed, plain = post("crash.pdf", CV), post("a.txt", CV)
            assert not slow.done()
        finally:
            release.touch()
    assert (crashed.status_code, plain.status_code, slow.result().status_code) == (422, 200, 200)
    assert crashed.json()["error"].startswith("crash.pdf: the worker process crashed")
