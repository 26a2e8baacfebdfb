import pytest

from rubricate.document import Document, Span
from rubricate.errors import UsageError
from rubricate.evaluation import predict_folds, split_folds


def documents(texts, works=None):
    return [Document(text, meta={"work": work}) for text, work in zip(texts, works or texts, strict=True)]


@pytest.mark.parametrize(
    ("texts", "works", "n_folds", "folds"),
    [
        ("abcde", None, 2, [0, 1, 0, 1, 0]),
        ("abacd", None, 3, [0, 1, 0, 2, 0]),
        ("abcde", "xyxzy", 3, [0, 1, 0, 2, 1]),
        ("abbcd", "xyxyz", 2, [0, 0, 0, 0, 1]),
    ],
)
def test_groups_and_copies_stay_in_one_fold(texts, works, n_folds, folds):
    assert split_folds(documents(texts, works), n_folds, "work" if works else None) == folds


@pytest.mark.parametrize(
    ("n_folds", "group", "message"),
    [
        (1, None, "at least 2 folds"),
        (4, None, "4 folds need as many different documents, and the data has 3"),
        (3, "work", "3 folds need as many values of 'work', and the data has 2"),
        (2, "thesis", r"document 1: there is no key 'thesis' to group by \(its keys: work\)"),
    ],
)
def test_impossible_splits(n_folds, group, message):
    with pytest.raises(UsageError, match=message):
        split_folds(documents("abc", "xxy"), n_folds, group)


def test_each_document_is_predicted_from_the_other_folds():
    def method(taught, held_out):
        return [[Span(0, 1, "".join(d.text for d in taught), document.text)] for document in held_out]

    predicted = predict_folds(documents("abcd"), [0, 1, 0, 2], method)
    assert [(span.text, span.label) for (span,) in predicted] == [("a", "bd"), ("b", "acd"), ("c", "bd"), ("d", "abc")]
