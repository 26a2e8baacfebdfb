"""Tagging a very long document in pieces, so that the arrays for its tokens never exist all at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from operator import attrgetter

from rubricate.document import Document, Span
from rubricate.model.batch import Batch, Found

WHOLE = 700_000  # characters that are tagged at once, at some 500 bytes each
_PIECE = 200_000
_LOOK_AHEAD = 4_000  # at the end of a piece, which the next one tags again with what follows


def find_in_pieces(batch: Batch, find: Callable[[Batch], Found], once: Collection[str]) -> Found:
    """What `find` gives for the batch. A label of `once` keeps its best span over all pieces."""
    if max(map(len, batch.texts), default=0) <= WHOLE:
        return find(batch)
    pairs = [_find_in_one(replace(document, text=text), find, once) for text, document in zip(*batch, strict=True)]
    return [spans for spans, _ in pairs], [rivals for _, rivals in pairs]


def _find_in_one(
    document: Document, find: Callable[[Batch], Found], once: Collection[str]
) -> tuple[list[Span], list[Span]]:
    text, start = document.text, 0
    size = _PIECE if len(text) > WHOLE else WHOLE
    spans: list[Span] = []
    rivals: list[Span] = []
    while start < len(text):
        end = len(text) if len(text) - start <= size else _break_before(text, start + size)
        (own,), (others,) = find(Batch.of(document.excerpt(start, end)))
        seam = end - start if end == len(text) else _seam(text[start:end], own)
        for kept, found in ((spans, own), (rivals, others)):
            kept += [one._replace(start=start + one.start, end=start + one.end) for one in found if one.end <= seam]
        start += seam
    best = {span.label: span for span in sorted((s for s in spans if s.label in once), key=attrgetter("score"))}
    return [span for span in spans if best.get(span.label, span) is span], rivals


def _seam(text: str, spans: Sequence[Span]) -> int:
    """Where the next piece starts: near this one's end, or earlier so that the span which stands there is whole."""
    seam = _break_before(text, len(text) - _LOOK_AHEAD)
    crossing = [span for span in spans if span.start < seam < span.end]
    if not crossing:
        return seam
    outer = crossing[0]
    return outer.start if outer.start > len(text) // 2 else outer.end


def _break_before(text: str, place: int) -> int:
    """The start of a paragraph, a line or a word a little before this place."""
    for separator in ("\n\n", "\n", " "):
        if (found := text.rfind(separator, place - _LOOK_AHEAD, place)) >= 0:
            return found + len(separator)
    return place
