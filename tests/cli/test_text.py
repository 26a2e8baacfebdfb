import subprocess
import sys
from pathlib import Path

import pytest

from rubricate.cli import main


@pytest.fixture
def text(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_bytes("Київ\r\nдва".encode("koi8-u"))
    Path("b.txt").write_text("Norvale")

    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main(["text", *arguments])
        return ending.value.code, *capsys.readouterr()

    return run


def test_one_file_gives_its_text_alone(text):
    assert text("a.txt", "--encoding", "koi8-u") == (0, "Київ\nдва\n", "")


def test_several_files_have_headings_and_a_bad_one_does_not_stop_them(text):
    assert text("gone.pdf", "b.txt") == (1, "==> b.txt <==\nNorvale\n\n", "gone.pdf: there is no such file.\n")


def test_a_file_may_come_on_standard_input():
    run = subprocess.run(
        [sys.executable, "-m", "rubricate", "text", "-"], input=rb"{\rtf1\ansi Norvale\par}", capture_output=True
    )
    assert (run.returncode, run.stdout) == (0, b"Norvale\n")
