import pytest

from rubricate.corpus import read_corpus
from rubricate.errors import CorpusError


def test_a_folder_of_mixed_formats(save, read, tmp_path):
    save("a.jsonl", [{"text": "Ann", "spans": [[0, 3, "P"]]}])
    save("deep/b.txt", "Kyiv B-L\n")
    save("README.txt", "These files were labelled\nin the spring.\n")
    save(".hidden.jsonl", "not JSON")
    assert read(tmp_path) == ([["Ann/P"], ["Kyiv/L"]], {"other-file": 1})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", "", "the file is empty"),
        ("a.json", "[]", "there is no labelled document"),
        ("a.jsonl", '{"text": "Ann"}', "nobody has labelled, left out: 1"),
        ("cv.pdf", "%PDF-1.7", "this is not labelled data"),
        ("cv.txt", "Ann Lee\nSenior Clerk\n", "this is not labelled data"),
    ],
)
def test_files_with_nothing_to_learn(save, name, content, message):
    with pytest.raises(CorpusError, match=f"{name}: .*{message}"):
        read_corpus(save(name, content))


def test_a_missing_file(tmp_path):
    with pytest.raises(CorpusError, match=r"gone.conll: there is no such file"):
        read_corpus(tmp_path / "gone.conll")


def test_summary():
    def corpus(*pairs):
        return read_corpus([{"text": text, "spans": [[0, 3, label]] if label else []} for text, label in pairs])

    train = corpus(*[(f"Ann {n}", "PER") for n in range(5)], ("Ann 0", "per"), ("None", ""))
    summary = train.summary(corpus(("ANN  1", "PER"), ("Bob", "ORG")))
    dev = summary.pop("dev")
    assert (dev["duplicates_of_train"], dev["labels_not_in_train"]) == (1, ["ORG"])
    assert summary == {
        "documents": 7,
        "documents_without_spans": 1,
        "duplicate_documents": 1,
        "spans": 6,
        "labels": {"PER": 5, "per": 1},
        "rare_labels": ["per"],
        "similar_labels": ["PER", "per"],
        "repairs": [],
        "notes": [],
    }


def test_real_exports_lose_no_span(shared):
    """The spans of each file are counted here by the text that each tool writes once for a span."""
    signs = {"brat/*.ann": "\nT", "label_studio_*/[bep]*.json": '"start":', "prodigy_spacy/*fashion*": '"label":'}
    for path in (shared / "data/exports").glob("*/*"):
        summary = read_corpus(path, allow_empty=True).summary()
        repairs = {repair["name"]: repair["count"] for repair in summary["repairs"]}
        accounted = summary["spans"] + repairs.get("duplicate", 0) + repairs.get("crossing", 0)
        for sign in (sign for pattern, sign in signs.items() if path.match(pattern)):
            assert accounted - repairs.get("discontinuous", 0) == ("\n" + path.read_text("utf-8")).count(sign), path
