import importlib.util
import random

import pytest

from rubricate.document import Document, Span
from rubricate.scores import score

TEXT = "Ada Quill works\nat Norvale Mills."


def spans(text, *triples):
    return [Span.of(text, *triple) for triple in triples]


def scored(expected, predicted, labels=None, **fields):
    return score([Document(TEXT, spans(TEXT, *expected), **fields)], [spans(TEXT, *predicted)], labels)


@pytest.mark.parametrize(
    ("expected", "predicted", "strict", "token", "line", "accuracy"),
    [
        ([(0, 9, "P")], [(0, 9, "P")], (100, 100, 100), 100, 100, 100),
        ([(0, 9, "P")], [(0, 10, "P")], (100, 100, 100), 100, 100, 100),
        ([(0, 9, "P")], [(0, 3, "P")], (0, 0, 0), 200 / 3, 0, 500 / 6),
        ([(0, 9, "P")], [(0, 9, "O")], (0, 0, 0), 0, 0, 400 / 6),
        ([(0, 9, "P"), (19, 32, "O")], [(0, 9, "P")], (100, 50, 200 / 3), 200 / 3, 200 / 3, 400 / 6),
        ([(0, 33, "S")], [(0, 15, "S")], (0, 0, 0), 200 / 3, 200 / 3, 50),
        ([(0, 33, "S"), (0, 9, "P")], [(0, 33, "S")], (100, 50, 200 / 3), 1200 / 14, 80, 400 / 6),
        ([], [], (0, 0, 0), 0, 0, 100),
    ],
)
def test_measures(expected, predicted, strict, token, line, accuracy):
    scores = scored(expected, predicted)
    assert scores.strict.micro == pytest.approx(strict)
    assert (scores.token.f1, scores.line.f1, scores.accuracy) == pytest.approx((token, line, accuracy))


def test_macro_is_over_the_labelled_labels():
    scores = scored([(0, 3, "P"), (4, 9, "P"), (19, 32, "O")], [(0, 3, "P"), (4, 9, "P"), (10, 15, "X")])
    assert scores.strict.macro == (50, 50, 50)
    assert scores.to_dict()["strict"]["labels"]["X"]["predicted"] == 1


@pytest.mark.parametrize("how", [{"labels": {"P"}}, {"marked": frozenset("P")}, {"unknown": [(16, 33)]}])
def test_what_nobody_labelled_is_not_an_error(how):
    scores = scored([(0, 9, "P")], [(0, 9, "P"), (19, 32, "O")], **how)
    assert (scores.strict.f1, scores.accuracy) == (100, 100)


@pytest.fixture
def yardstick(shared):
    spec = importlib.util.spec_from_file_location("yardstick", shared / "tools" / "score.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def assert_same(ours, theirs):
    assert (ours["f1"], ours["macro_f1"]) == pytest.approx((theirs["f1"], theirs["macro_f1"]), abs=0.011)
    assert {label: row["f1"] for label, row in ours["labels"].items() if row["expected"]} == theirs["labels"]


def test_spans_agree_with_the_yardstick(yardstick):
    rng = random.Random(0)
    words = ["Ada", "दिल्ली", "об'єкт", "北京", "a\u200cb", "2019.", "\n", "\n\n", " ", "-"]
    documents, predicted = [], []
    for _ in range(100):
        text = " ".join(rng.choices(words, k=30))
        starts = rng.choices(range(len(text) - 20), k=12)
        pool = [Span.of(text, start, start + rng.randint(1, 20), rng.choice("ABCD")) for start in starts]
        documents.append(Document(text, [span for span in pool[:8] if span.label != "D"]))
        predicted.append(pool[3:])
    theirs = yardstick.score_spans(
        [{"text": d.text, "spans": [span._asdict() for span in d.spans]} for d in documents],
        [
            {"text": d.text, "spans": [s._asdict() for s in found]}
            for d, found in zip(documents, predicted, strict=True)
        ],
    )
    ours = score(documents, predicted).to_dict()
    for unit in ("strict", "token", "line"):
        assert_same(ours[unit], theirs[unit])


def test_tags_agree_with_the_yardstick(yardstick):
    rng = random.Random(1)
    text = "a , b c . d"
    tags = ["O", "O", "B-X", "I-X", "B-Y"]
    gold = [rng.choices(tags, k=6) for _ in range(100)]
    found = [[tag if rng.random() < 0.8 else rng.choice(tags) for tag in row] for row in gold]

    def chunked(row):
        return [Span.of(text, 2 * start, 2 * end - 1, label) for label, start, end in yardstick.chunks(row)]

    ours = score([Document(text, chunked(row), tokenised=True) for row in gold], map(chunked, found)).to_dict()
    theirs = yardstick.score_tags(gold, found)
    assert_same(ours["strict"], theirs["strict"])
    assert ours["accuracy"] == theirs["accuracy"]
