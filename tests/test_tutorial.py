"""Runs docs/tutorial.md as it is written."""

import csv
import re
import runpy
from pathlib import Path

import pytest

from rubricate.cli import main

ROOT = Path(__file__).parents[1]


def values(path):
    rows = csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())
    return [value for row in rows for value in (row["vendor"], row["number"], row["date"], float(row["total"] or 0))]


def test_the_tutorial_ends_in_the_right_records(tmp_path, monkeypatch):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    Path("config.json").write_text(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    for program, *arguments in map(str.split, re.findall(r"^\$ (.*)", page, re.MULTILINE)):
        if program == "python":
            runpy.run_path(arguments[0].replace("PATH/TO/rubricate", str(ROOT)), run_name="__main__")
            continue
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        assert ended.value.code == 0, arguments
    for records in ("records.csv", "records-from-register.csv"):
        right = [found == due for found, due in zip(values(records), values("new-answers.csv"), strict=True)]
        assert sum(right) >= 39
    assert all(Path(name).stat().st_size for name in ("tasks.label-config.xml", "report.html", "more-tasks.json"))
