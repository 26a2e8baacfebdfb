import subprocess
import sys

import pytest

from rubricate.batch.extraction import Done
from rubricate.cli import COMMANDS, main, progress
from rubricate.cli.extract import FormatName
from rubricate.document import Failure
from rubricate.output.formats import FORMATS


def test_help_lists_every_command_and_imports_nothing_heavy():
    run = subprocess.run([sys.executable, "-X", "importtime", "-m", "rubricate", "--help"], capture_output=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.decode().splitlines()}
    assert all(name in run.stdout.decode() for name in COMMANDS)
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "torch", "pypdfium2"}


def test_the_parent_of_the_pool_imports_nothing_heavy():
    script = (
        "import sys, rubricate.batch.destination; print(sorted({'numpy', 'numba', 'pypdfium2'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_help_names_every_format():
    assert all(name in FormatName.__metadata__[0].help for name in FORMATS)


@pytest.mark.parametrize("arguments", [["nonesuch"], ["extract", "cv.pdf"], ["extract", "-m", "a", "-j", "0", "b"]])
def test_wrong_usage_has_status_2(arguments, capsys):
    with pytest.raises(SystemExit, match=r"^2$"):
        main(arguments)
    assert capsys.readouterr().out == ""


def test_the_rate_leaves_out_the_start_and_an_earlier_run(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    shown = progress.Progress(lambda: 2000, shown=False)
    shown._find_total()
    shown.recalled(500, 0)
    now[0] = 15.0
    shown.saw([Failure("a", "a\x1b: damaged.")])
    now[0] = 25.0
    shown.saw([Done("b", None)] * 199)
    assert shown.status() == "700 of 2,000, 1 failed, 20 a second, 0:01:05 left"
    assert shown.counts() == "699 done, 1 failed (500 in an earlier run) in 25.0 s"
    assert capsys.readouterr().err == "a\ufffd: damaged.\n"
