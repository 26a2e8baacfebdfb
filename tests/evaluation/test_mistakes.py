import pytest

from rubricate.document import Span
from rubricate.evaluation import find_mistakes

TEXT = "Ada Quill works at Norvale Mills"


@pytest.mark.parametrize(
    ("expected", "predicted", "mistakes"),
    [
        ([(0, 9, "P")], [(0, 10, "P")], []),
        ([(0, 9, "P")], [], [("missed", "Ada Quill", None)]),
        ([], [(0, 3, "P")], [("spurious", None, "Ada")]),
        ([(0, 9, "P")], [(4, 15, "P")], [("boundary", "Ada Quill", "Quill works")]),
        ([(0, 9, "P")], [(0, 9, "O")], [("label", "Ada Quill", "Ada Quill")]),
        ([(0, 9, "P")], [(0, 3, "P"), (4, 9, "P")], [("boundary", "Ada Quill", "Quill"), ("spurious", None, "Ada")]),
        ([(0, 32, "S")], [(0, 3, "P")], [("missed", TEXT, None), ("spurious", None, "Ada")]),
        ([(0, 32, "S"), (19, 32, "O")], [(0, 32, "S"), (19, 26, "L")], [("label", "Norvale Mills", "Norvale")]),
    ],
)
def test_kinds(expected, predicted, mistakes):
    found = find_mistakes(TEXT, *([Span.of(TEXT, *span) for span in side] for side in (expected, predicted)))
    assert {(kind, a and a.text, b and b.text) for kind, a, b in found} == set(mistakes)
    assert len(found) == len(mistakes)
