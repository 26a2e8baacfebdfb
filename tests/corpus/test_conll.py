import random
import runpy

import pytest

from rubricate.corpus import read_corpus
from rubricate.errors import CorpusError, UsageError

WORDS = ["Ann", "Lee", "Bo", "in", "Kyiv"]
CONLLU = """\
# newdoc id = a
# text = Ann's in New York
1-2\tAnn's\t_\t_\t_\t_\t_\t_\t_\t_
1\tAnn\tAnn\tPROPN\tNNP\t_\t4\tnsubj\t_\t{}
2\t's\tbe\tAUX\tVBZ\t_\t4\tcop\t_\t_
2.1\tgone\tgo\tVERB\tVBN\t_\t_\t_\t_\t_
3\tNew York\tNew York\tPROPN\t_\t_\t0\troot\t_\t_

1\tYes\tyes\tINTJ\tUH\t_\t0\troot\t_\t_
"""


@pytest.mark.parametrize(
    ("tags", "right", "repairs"),
    [
        ("B-P I-P B-P O B-L", ["Ann Lee/P", "Bo/P", "Kyiv/L"], {}),
        ("I-P I-P B-P O I-L", ["Ann Lee/P", "Bo/P", "Kyiv/L"], {}),
        ("B-P E-P S-P O S-L", ["Ann Lee/P", "Bo/P", "Kyiv/L"], {}),
        ("B-P L-P U-P O U-L", ["Ann Lee/P", "Bo/P", "Kyiv/L"], {}),
        ("B-P M-P E-P O S-L", ["Ann Lee Bo/P", "Kyiv/L"], {}),
        ("name name name other place", ["Ann Lee Bo/name", "Kyiv/place"], {}),
        ("NNP NNP NNP IN -LRB-", ["Ann/NNP", "Lee/NNP", "Bo/NNP", "in/IN", "Kyiv/-LRB-"], {}),
        ("B I B O O", ["Ann Lee/ENTITY", "Bo/ENTITY"], {}),
        ("B-P I-P B-P O I-L", ["Ann Lee/P", "Bo/P", "Kyiv/L"], {"no-beginning": 1}),
        ("-P -P B-P - b_L", ["Ann Lee/P", "Bo/P", "Kyiv/L"], {"malformed-tag": 4}),
    ],
)
def test_tag_schemes(save, read, tags, right, repairs):
    rows = "".join(f"{word}\t{tag}\n" for word, tag in zip(WORDS, tags.split(), strict=True))
    assert read(save("a.conll", rows)) == ([right], repairs)
    assert read([{"tokens": WORDS, "tags": tags.split()}]) == ([right], repairs)


def test_tags_are_read_as_the_scorer_reads_them(shared):
    chunks = runpy.run_path(str(shared / "tools/score.py"))["chunks"]
    chance = random.Random(0)
    choices = ["O", "other", "x", *(f"{prefix}-{label}" for prefix in "BIMELSU" for label in "xy")]
    records = [{"tokens": list("abcdefgh"), "tags": chance.choices(choices, k=8)} for _ in range(500)]
    for record, document in zip(records, read_corpus(records).documents, strict=True):
        assert {(s.label, s.start // 2, s.end // 2 + 1) for s in document.spans} == chunks(record["tags"])


@pytest.mark.parametrize(
    ("rows", "texts"),
    [
        ("a O\nb O\n\nc O\n", ["a b", "c"]),
        ("-DOCSTART- O\n\na O\n\nb O\n\n-DOCSTART- O\n\n-DOCSTART-\nc O", ["a\nb", "c"]),
        ("# sent_id = 4\n#\tO\n#tag\tO\n\n# a note\n# note\nb\tO\n", ["# #tag", "b"]),
        ("# sent_id = 4\n# # O\n5 CD O\n\n# two words\nb NN O\n", ["# 5", "b"]),
        ("\n\n a  O \nb\tO\t\n\t\n\n\nc \t O\n\n\n", ["a b", "c"]),
        ("a\tO\nNew York\tB-L\nc\tO\n", ["a New\u00a0York c"]),
        ("a\tO\n\tO\n\u3000\tO\nx\u2028y\tO\n", ["a \u3000 x\u2028y"]),
        ("-DOCSTART- -X- O\na -X- _ O\n\nb -X- _ O\n", ["a", "b"]),
        ("[ O\n{ O\n", ["[ {"]),
        ("1\ta\tO\t-\n2\tb\tB-X\t-\n", ["a b"]),
        ("a NN O\nb NN extra O\nc NN O\n", ["a b c"]),
    ],
)
def test_rows_sentences_and_documents(save, rows, texts):
    documents = read_corpus(save("a.conll", rows)).documents
    assert [document.text for document in documents] == texts
    assert all(document.tokenised for document in documents)


def test_a_span_ends_with_its_sentence(save, read):
    assert read(save("a.conll", "-DOCSTART- O\n\na I-X\n\nb I-X\n"))[0] == [["a/X", "b/X"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(save, read, encoding, line_end):
    rows = "José\tB-P\nMüller\tI-P\nwas\tO\nhere\tO\n\nZürich\tB-L\n".replace("\n", line_end)
    assert read(save("train.txt", rows, encoding)) == ([["José Müller/P"], ["Zürich/L"]], {})


@pytest.mark.parametrize(
    ("column", "right"),
    [(None, ["Ann/P"]), (2, ["Ann/NNP", "Lee/NNP"]), ("3", ["Ann Lee/NP"]), (-2, ["Ann Lee/NP"])],
)
def test_column(save, read, column, right):
    assert read(save("a.conll", "Ann NNP B-NP B-P\nLee NNP I-NP O\n"), column=column)[0] == [right]


@pytest.mark.parametrize(
    ("misc", "column", "right"),
    [
        ("_", None, ["Ann/PROPN", "'s/AUX", "New\u00a0York/PROPN", "Yes/INTJ"]),
        ("_", "XPOS", ["Ann/NNP", "'s/VBZ", "Yes/UH"]),
        ("SpaceAfter=No|NER=B-P", None, ["Ann/P"]),
        ("NER=B-P|Role=B-who", "Role", ["Ann/who"]),
    ],
)
def test_conllu(save, read, misc, column, right):
    assert read(save("a.conllu", CONLLU.format(misc)), column=column) == ([right], {"space-in-token": 1})


@pytest.mark.parametrize(
    ("rows", "column", "error", "message"),
    [
        ("a O\nb\nc O\n", None, CorpusError, "a.conll, line 2: the row 'b' does not have the 2 columns"),
        ("a NN O\nb NN\nc NN O\n", None, CorpusError, "a.conll, line 2: "),
        ("a\nb\n", None, CorpusError, "a.conll: this is not labelled data"),
        ("a NN O\n", 4, UsageError, "a.conll has no tag column 4; choose from 2, 3"),
        ("a NN O\n", 1, UsageError, "no tag column 1"),
    ],
)
def test_faults(save, rows, column, error, message):
    with pytest.raises(error, match=message):
        read_corpus(save("a.conll", rows), column=column)


def test_a_no_break_space_beside_a_tag_makes_no_other_label(save, read):
    rows = "Mara\tB-PER\u00a0\nVoss\tI-PER\nsang\tO\u00a0\nin\tO\nArlen\tB-\u00a0LOC\n"
    assert read(save("a.conll", rows)) == ([["Mara Voss/PER", "Arlen/LOC"]], {})
