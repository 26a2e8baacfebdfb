import pytest

from rubricate.corpus import read_corpus
from rubricate.corpus.conll_rows import to_conll
from rubricate.corpus.writing import write_corpus
from rubricate.document import Document, Line, Span
from rubricate.errors import CorpusError

RECORDS = [
    {"id": "a", "text": "Analyst/Quillworks  (Norvale)", "spans": [[0, 7, "T"], [8, 18, "O"], [21, 28, "L"]]},
    {
        "id": "b",
        "text": "Work\r\nNorvale Inn 🚀\n# 1",
        "spans": [[0, 19, "S"], [6, 17, "J"], [6, 17, "O"], [6, 13, "L"]],
    },
    {"id": "c", "text": "Nothing here", "spans": []},
]


def written(corpus, format, path):
    write_corpus(corpus, format, path, ["L"])
    return path


@pytest.mark.parametrize("format", ["label-studio", "jsonl", "conll", "brat"])
def test_every_span_survives(tmp_path, format):
    def words(corpus):
        return [[(span.label, span.text.split()) for span in document.spans] for document in corpus.documents]

    corpus = read_corpus(RECORDS)
    again = read_corpus(written(corpus, format, tmp_path / "out"))
    assert words(again) == words(corpus)
    assert not again.report.repairs
    if format != "conll":
        assert [(d.id, d.text, d.spans) for d in again.documents] == [(d.id, d.text, d.spans) for d in corpus.documents]


@pytest.mark.parametrize("format", ["label-studio", "jsonl"])
def test_json_formats_keep_all_that_is_known(tmp_path, format):
    document = Document("Ann in Kyiv", [Span(0, 3, "P", "Ann")], [Line(0, 11, 1, (0, 0, 9, 9), 10, False)], "a.pdf", 5)
    document.meta, document.marked, document.unknown, document.tokenised = {"group": 1}, {"P"}, [(7, 11)], True
    assert read_corpus(written(read_corpus([document]), format, tmp_path / "out")).documents == [document]


@pytest.mark.parametrize("format", ["label-studio", "jsonl", "conll", "brat"])
def test_unlabelled_documents_do_not_become_empty_ones(tmp_path, format):
    corpus = read_corpus([RECORDS[0], {"id": "z", "text": "Not yet"}], keep_unlabelled=True)
    assert len(read_corpus(written(corpus, format, tmp_path / "out")).documents) == 1


def test_sentences_stay_documents_in_conll(save, tmp_path):
    rows = "Ann\tB-P\nLee\tI-P\n\nKyiv\tB-L\n\n"
    assert written(read_corpus(save("a.conll", rows)), "conll", tmp_path / "b.conll").read_text() == rows


def test_predictions_are_one_column_of_the_innermost():
    text = "Work\nat Inn"
    spans = [Span.of(text, 0, 11, "S"), Span.of(text, 8, 11, "Firm name")]
    assert to_conll(Document(text), spans) == "-DOCSTART-\tO\n\nWork\tO\n\nat\tO\nInn\tB-Firm_name\n\n"


def test_brat_names_stay_in_the_folder_and_apart(tmp_path):
    records = [{"id": name, "text": "a", "spans": []} for name in ("../x", "A", "a", "nul")]
    folder = written(read_corpus(records), "brat", tmp_path / "out")
    assert sorted(path.name for path in tmp_path.rglob("*.txt") if path.parent == folder) == [
        "A.txt",
        "_nul.txt",
        "_x.txt",
        "a-3.txt",
    ]


def test_brat_work_is_not_written_over(tmp_path):
    corpus = read_corpus(RECORDS)
    folder = written(corpus, "brat", written(corpus, "brat", tmp_path / "out"))
    (folder / "c.ann").write_text("T1\tL 0 7\tNothing")
    with pytest.raises(CorpusError, match=r"c.ann exists and would be changed"):
        written(corpus, "brat", folder)
    assert (folder / "c.ann").read_text() == "T1\tL 0 7\tNothing"
