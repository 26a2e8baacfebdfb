import pytest

from rubricate.corpus import read_corpus
from rubricate.errors import CorpusError

TEXT = "North and South\nAmerica"


@pytest.mark.parametrize(
    ("annotations", "right", "repairs"),
    [
        ("T1\tL 0 5\tNorth\r\n", ["North/L"], {}),
        ("T1\tL\t0\t5\tNorth", ["North/L"], {}),
        ("T1\tL 10 15;16 23\tSouth America", ["South\nAmerica/L"], {}),
        ("T1\tL 0 5;16 23\tNorth America", ["North/L", "America/L"], {"discontinuous": 1}),
        ("T1\tL 17 24\tAmerica", ["America/L"], {"recounted": 1}),
        ("T1\tL 0 5\tNorth\nR1\tIn Arg1:T1 Arg2:T1\n#1\tAnnotatorNotes T1\tsure?", ["North/L"], {"not-a-span": 2}),
        ("\n", [], {}),
    ],
)
def test_spans(save, read, annotations, right, repairs):
    pair = [save("a.txt", TEXT), save("a.ann", annotations)]
    for data in (pair, pair[0], pair[1], pair[0].parent):
        assert read(data) == ([right], repairs)


def test_a_text_with_an_empty_file_is_still_to_be_labelled(save, read, tmp_path):
    for name, content in {
        "a.txt": TEXT,
        "a.ann": "T1\tL 0 5\tNorth",
        "b.txt": TEXT,
        "b.ann": "",
        "c.txt": TEXT,
    }.items():
        save(name, content)
    save("annotation.conf", "[entities]")
    assert read(tmp_path) == ([["North/L"]], {"unlabelled": 1, "other-file": 1})


def test_faults(save):
    annotations = save("a.ann", "T1\tL 0 5\tNorth\nT2\tL 5\tand")
    with pytest.raises(CorpusError, match=r"a.ann: its text, a.txt, is not beside it"):
        read_corpus(annotations)
    save("a.txt", TEXT)
    with pytest.raises(CorpusError, match=r"a.ann, line 2: .* is not a brat annotation"):
        read_corpus(annotations)


def test_a_vast_offset_is_refused(save):
    with pytest.raises(CorpusError, match=r"a\.ann, line 1: .* is not a brat annotation"):
        read_corpus([save("a.txt", TEXT), save("a.ann", f"T1\tL 0 {'9' * 5000}\tNorth")])
