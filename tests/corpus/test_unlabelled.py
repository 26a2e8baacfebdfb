import io
import json
import pickle

import pytest

from rubricate.corpus import read_unlabelled, sources
from rubricate.corpus.conll_rows import to_conll
from rubricate.document import Failure, Span


def test_a_broken_line_costs_that_line(save):
    lines = ['{"id": 7, "text": "a", "spans": [[0, 9]]}', '{"text": "cut', "", '{"id": 8}', '{"tokens": ["b", "c"]}']
    first, cut, no_text, last = read_unlabelled(save("a.jsonl", "\n".join(lines)))
    assert (first.id, first.text, first.spans, last.text, last.tokenised) == (7, "a", [], "b c", True)
    assert "a.jsonl, line 2: this is not valid JSON" in cut.error
    assert 'a.jsonl, line 4: there is no "text"' in no_text.error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stream_longer_than_a_block(monkeypatch, encoding):
    monkeypatch.setattr(sources, "BLOCK", 100)
    texts = [f"Київ\u2028{n}" for n in range(50)]
    data = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\r\n" for text in texts).encode(encoding)
    assert [document.text for document in read_unlabelled("-", file=io.BytesIO(data))] == texts


def test_a_missing_or_empty_file_is_a_failure(save, tmp_path):
    for path, cause in (
        (tmp_path / "gone.jsonl", "there is no such file"),
        (save("a.conll", "\n"), "the file is empty"),
    ):
        assert list(read_unlabelled(path)) == [Failure(str(path), f"{path}: {cause}.")]


@pytest.mark.parametrize(
    ("rows", "tagged"),
    [
        ("Ann\nLee\nleft\n\nBo\n", "Ann\tB-P\nLee\tI-P\nleft\tO\n\nBo\tO\n\n"),
        (
            "-DOCSTART- -X- O\n\n# id = 1\nAnn NNP O\nLee NNP O\n\n# # O\n\n-DOCSTART- -X- O\n\n",
            "-DOCSTART- -X- O O\n\n# id = 1\nAnn NNP O B-P\nLee NNP O I-P\n\n# # O O\n\n-DOCSTART- -X- O O\n\n",
        ),
        ("# a note\n\nAnn\tX\t\nLee\tY\n\n", "# a note\n\nAnn\tX\tB-P\nLee\tY\tI-P\n\n"),
    ],
)
def test_conll_keeps_its_rows(save, rows, tagged):
    written = ""
    for document in pickle.loads(pickle.dumps(list(read_unlabelled(save("a.conll", rows))))):
        written += to_conll(document, [Span(0, 7, "P", "Ann Lee")] if document.text.startswith("Ann Lee") else [])
    assert written == tagged
