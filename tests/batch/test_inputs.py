import os
import sys
import zipfile
from pathlib import Path

import pytest

from rubricate.batch.inputs import File, batched, count_items, find_items, fingerprint, protect
from rubricate.document import Document, Failure
from rubricate.errors import UsageError
from rubricate.readers import ReadOptions

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["b.txt", "a/z.txt", "a/ü [1].txt", ".DS_Store", "~$b.docx", "Thumbs.db", ".git/config"]:
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text("text")
    Path("in/c.JSONL").write_text('{"text": "one", "id": 7}\n\nnot json\n{"text": "two"}\n')


def found(*inputs):
    return list(find_items(inputs, ReadOptions()))


def test_a_folder_is_walked_in_order_without_its_litter():
    items = found("in")
    assert [Path(item.source).as_posix() for item in items] == [
        *("in/a/z.txt", "in/a/ü [1].txt", "in/b.txt"),
        *["in/c.JSONL"] * 3,
    ]
    assert (items[3].text, items[3].id, items[5].text) == ("one", 7, "two")
    assert "line 3" in items[4].error
    assert count_items(["in"]) == 6


def test_each_member_of_an_archive_is_an_item():
    with zipfile.ZipFile("cvs.zip", "w") as archive:
        for name in ["a.txt", "__MACOSX/._a.txt", "more/b.txt"]:
            archive.writestr(name, "text")
    assert [item[:2] for item in found("cvs.zip")] == [("cvs.zip/a.txt", b"text"), ("cvs.zip/more/b.txt", b"text")]
    assert count_items(["cvs.zip"]) == 2


@pytest.mark.parametrize("rows", ["a O\n\nb O\n\n", "-DOCSTART- O\n\na O\n\nb O\n\n"])
def test_conll_is_counted_as_it_is_read(rows):
    Path("a.conll").write_text(rows)
    assert count_items(["a.conll"]) == len(found("a.conll"))


def test_a_hidden_file_is_read_when_it_is_named():
    assert [item.source for item in found("in/.DS_Store")] == ["in/.DS_Store"]


def test_a_missing_file_and_an_empty_folder_fail():
    Path("empty").mkdir()
    assert found("gone.pdf", "empty") == [
        Failure("gone.pdf", "gone.pdf: there is no such file."),
        Failure("empty", "empty: the folder holds no files."),
    ]


@unix
def test_links_in_a_circle_end_and_a_pipe_in_a_folder_is_not_waited_for():
    Path("in/a/up").symlink_to("..")
    os.mkfifo("in/a/pipe")
    assert [(item.source, type(item).__name__) for item in found("in")[:4]] == [
        ("in/a/pipe", "Failure"),
        ("in/a/z.txt", "File"),
        ("in/a/ü [1].txt", "File"),
        ("in/b.txt", "File"),
    ]


def test_small_items_share_a_batch_and_a_large_one_ends_it():
    documents = [Document("a")] * 300 + [Document("a" * 100_000), Document("a")]
    assert [len(batch) for batch in batched(documents)] == [256, 45, 1]


def test_the_first_pdfs_go_alone_to_reach_every_worker_and_later_ones_together():
    sizes = [len(batch) for batch in batched(File(f"{number}.PDF", 64_000, 0) for number in range(200))]
    assert sizes[:16] == [1] * 16 and sizes[-3:-1] == [8, 8]
    assert {len(batch) for batch in batched(File(f"{number}.txt", 64_000, 0) for number in range(200))} == {1}


def test_the_fingerprint_changes_with_a_file():
    before = fingerprint(found("in"))
    assert fingerprint(found("in")) == before
    Path("in/b.txt").write_text("other text")
    assert fingerprint(found("in")) != before


@pytest.mark.parametrize(("inputs", "output"), [(["in/b.txt"], "in/a/../b.txt"), (["in"], "in/c.JSONL")])
def test_an_output_that_is_an_input_is_refused(inputs, output):
    with pytest.raises(UsageError, match="would overwrite an input"):
        protect(inputs, Path(output))


@unix
def test_an_output_that_an_input_links_to_is_refused():
    Path("out.txt").write_text("text")
    protect(["in"], Path("out.txt"))
    Path("in/link.txt").symlink_to("../out.txt")
    with pytest.raises(UsageError):
        protect(["in"], Path("out.txt"))
