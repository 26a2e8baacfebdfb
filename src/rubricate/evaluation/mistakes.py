"""The spans that strict scoring counts as wrong, paired up and sorted into kinds."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rubricate.document import Span
from rubricate.scores import WHOLE, pieces

Kind = Literal["missed", "spurious", "boundary", "label"]
KINDS: dict[Kind, str] = {
    "missed": "labelled, but not predicted",
    "spurious": "predicted, but not labelled",
    "boundary": "the right label, with another start or end",
    "label": "the same place, or most of it, under another label",
}


class Mistake(NamedTuple):
    kind: Kind
    expected: Span | None
    predicted: Span | None

    @property
    def spans(self) -> list[Span]:
        return [span for span in (self.expected, self.predicted) if span]

    @property
    def start(self) -> int:
        return min(span.start for span in self.spans)


def find_mistakes(text: str, expected: Iterable[Span], predicted: Iterable[Span]) -> list[Mistake]:
    """The mistakes in one document, in its order. No span is in more than one."""
    wanted, found = (
        {piece: span for span in spans for piece in pieces(text, [span], WHOLE)} for spans in (expected, predicted)
    )
    missed = {span for piece, span in wanted.items() if piece not in found}
    spurious = {span for piece, span in found.items() if piece not in wanted}
    mistakes = []
    for _, a, b in sorted(_candidates(missed, spurious), reverse=True):
        if a in missed and b in spurious:
            mistakes.append(Mistake("boundary" if a.label == b.label else "label", a, b))
            missed.remove(a)
            spurious.remove(b)
    mistakes += [Mistake("missed", span, None) for span in missed]
    mistakes += [Mistake("spurious", None, span) for span in spurious]
    return sorted(mistakes, key=lambda mistake: (mistake.start, mistake.spans))


def _candidates(expected: set[Span], predicted: set[Span]) -> Iterator[tuple[float, Span, Span]]:
    """Overlapping pairs with their merit: the share that they have in common, and a half for the same label."""
    open_spans: tuple[list[Span], list[Span]] = ([], [])
    for span, side in sorted([(span, 0) for span in expected] + [(span, 1) for span in predicted]):
        others = open_spans[1 - side]
        others[:] = [other for other in others if other.end > span.start]
        for other in others:
            shared = (min(span.end, other.end) - span.start) / (max(span.end, other.end) - other.start)
            if span.label == other.label or shared >= 0.5:
                a, b = (other, span) if side else (span, other)
                yield shared + 0.5 * (span.label == other.label), a, b
        open_spans[side].append(span)
