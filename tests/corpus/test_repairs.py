import random
from itertools import combinations
from unicodedata import normalize

import pytest

from rubricate.corpus import read_corpus
from rubricate.corpus.repairs import uncross
from rubricate.document import Document, Span
from rubricate.errors import CorpusError


def record(text, *spans):
    return {"text": text, "spans": [dict(zip(("start", "end", "label", "text"), s, strict=False)) for s in spans]}


@pytest.mark.parametrize(
    ("text", "spans", "right", "repairs"),
    [
        ("Depot in Norvale", [(9, 15, "L")], ["Norvale/L"], {"widened": 1}),
        ("Depot in Norvale .", [(8, 17, "L")], ["Norvale/L"], {"trimmed": 1}),
        ("Depot in Norvale", [(9, 17, "L")], ["Norvale/L"], {"clipped": 1}),
        ("Depot in Norvale", [(5, 6, "L")], [], {"blank": 1}),
        ("Depot in Norvale", [(9, 16, " ")], [], {"no-label": 1}),
        ("Depot in Norvale", [(9, 16, "L"), (9, 16, "L")], ["Norvale/L"], {"duplicate": 1}),
        ("since mid-2019.", [(10, 14, "DATE")], ["2019/DATE"], {}),
        ("Norvale Institute", [(0, 7, "L"), (0, 17, "O")], ["Norvale Institute/O", "Norvale/L"], {}),
        ("a bb ccc", [(0, 4, "X"), (2, 8, "Y")], ["bb ccc/Y"], {"crossing": 1}),
        ("a b c", [(2, 5, "Y"), (0, 3, "X")], ["a b/X"], {"crossing": 1}),
        ("a careTeam b", [(0, 6, "S"), (6, 12, "S")], ["a careTeam/S", "b/S"], {"widened": 1, "narrowed": 1}),
        ("🚀 Joined Quillworks", [(10, 20, "O", "Quillworks")], ["Quillworks/O"], {"recounted": 1}),
        ("🚀 Joined Quillworks", [(10, 20, "O")], ["Quillworks/O"], {"recounted": 1}),
        ("🚀 Joined Quillworks", [(9, 19, "O")], ["Quillworks/O"], {}),
        ("Role\r\nCity\r\nNorvale", [(10, 17, "L", "Norvale")], ["Norvale/L"], {"recounted": 1}),
        ("Role\nCity\nNorvale", [(12, 19, "L", "Norvale")], ["Norvale/L"], {"recounted": 1}),
        ("Київ і Львів", [(12, 22, "L", "Львів")], ["Львів/L"], {"recounted": 1}),
        (normalize("NFD", "Zoë Bé at Quill"), [(10, 15, "O")], ["Quill/O"], {"recounted": 1}),
        ("Now at Quillworks Ltd", [(4, 14, "O", "Quillworks")], ["Quillworks/O"], {"moved": 1}),
        ("Norvale\nWorks", [(0, 13, "O", "Norvale\\nWorks")], ["Norvale\nWorks/O"], {}),
        ("\ud83d Norvale", [(2, 9, "L")], ["Norvale/L"], {"broken-character": 1}),
    ],
)  # fmt: skip
def test_spans_are_repaired_and_counted(read, text, spans, right, repairs):
    assert read([record(text, *spans)]) == ([right], repairs)


@pytest.mark.parametrize(
    ("span", "cause"),
    [
        ((4, 4, "L"), r"the L span \(4, 4\) is empty"),
        ((9, 4, "L"), "ends before it starts"),
        ((-1, 4, "L"), "starts before the text"),
        ((9, 99, "L"), "past the text, which has 16 characters"),
        ((9, 16, "L", "Quillworks"), "should cover 'Quillworks', but the text there is 'Norvale'"),
        ((9.5, 16, "L"), "a span needs a whole start and end"),
        ((9, 16), "and a label"),
    ],
)
def test_a_broken_span_is_named_with_file_record_and_cause(save, span, cause):
    good = record("Norvale", (0, 7, "L"))
    with pytest.raises(CorpusError, match=rf"bad.jsonl, record 2 \(line 2\): .*{cause}"):
        read_corpus(save("bad.jsonl", [good, record("Depot in Norvale", span), good]))


def test_widening_can_be_left_out(read):
    assert read([record("Depot in Norvale", (9, 15, "L"))], widen=False) == ([["Norval/L"]], {})


def test_a_given_document_is_repaired_but_not_changed(read):
    document = Document("in Norvale", [Span(3, 9, "L", "Norval")])
    assert read([document]) == ([["Norvale/L"]], {"widened": 1})
    assert document.spans == [Span(3, 9, "L", "Norval")]


def test_only_crossing_spans_are_dropped_and_none_is_left():
    def cross(a, b):
        return a.start < b.start < a.end < b.end or b.start < a.start < b.end < a.end

    chance = random.Random(0)
    for _ in range(500):
        spans = [Span.of("x" * 12, *sorted(chance.sample(range(13), 2)), str(n)) for n in range(6)]
        kept = uncross(spans)
        assert not any(cross(a, b) for a, b in combinations(kept, 2))
        assert all(any(cross(a, b) and len(b.text) >= len(a.text) for b in spans) for a in set(spans) - set(kept))
