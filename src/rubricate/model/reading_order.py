"""Learning whether documents that come in pieces are better read in rows, and which labels' pieces make one value."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from rubricate.document import Document, Span
from rubricate.model.batch import Batch, Found
from rubricate.text.rows import follows, in_rows

_BROKEN = 0.03  # of the spans may come apart in rows, beyond those that come together


def learn_rows(documents: Sequence[Document]) -> frozenset[str] | None:
    """The labels that go on from one piece to the next more often than they start anew; None if rows do not help."""
    pieced = [rows for document in documents if (rows := in_rows(document))]
    balance: Counter[str] = Counter()
    for rows in pieced:
        text, spans = rows.source.text, rows.source.spans
        for span in spans:
            balance[span.label] += "\n" in span.text
        for first, second in pairwise(spans):
            if first.label == second.label and follows(text, first, second):
                balance[first.label] -= 1
    joined = frozenset(label for label, count in balance.items() if count >= 0)
    before = sum(len(rows.source.spans) for rows in pieced)
    after = sum(len(rows.gathered(rows.source.spans, joined)) for rows in pieced)
    return joined if pieced and after <= (1 + _BROKEN) * before else None


def labelled_in_rows(documents: Sequence[Document], joined: Collection[str]) -> list[Document]:
    return [rows.labelled(joined) if (rows := in_rows(document)) else document for document in documents]


def find_in_rows(batch: Batch, find: Callable[[Batch], Found]) -> Found:
    """What `find` gives for the documents in rows, as spans of their own texts."""
    arranged, shown = list(map(in_rows, batch.documents)), Batch(batch.texts.copy(), batch.documents.copy())
    for number, rows in enumerate(arranged):
        if rows:
            shown.texts[number], shown.documents[number] = rows.document.text, rows.document

    def in_sources(found: Iterable[list[Span]]) -> list[list[Span]]:
        return [rows.in_source(spans) if rows else spans for rows, spans in zip(arranged, found, strict=True)]

    spans, rivals = find(shown)
    return in_sources(spans), in_sources(rivals)
