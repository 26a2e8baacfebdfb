"""A text with its spans as events in reading order, and a colour for each label: what page and terminal share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from rubricate.document import Span

DOUBTFUL = 0.6
"""A span with a lower score is shown as uncertain."""

Event = tuple[Literal["open", "close"], Span, bool] | tuple[Literal["text"], int, int]
"""A span opens or closes, with whether it is a block of lines; or the text between two offsets follows."""


@dataclass(frozen=True, slots=True)
class Palette:
    """A place for each label, which gives it its colour, and the labels that mark blocks of lines."""

    places: dict[str, int]
    blocks: frozenset[str] = frozenset()

    @classmethod
    def of(cls, labels: Iterable[str], blocks: Iterable[str] = ()) -> Self:
        """Entities take the first places, whose colours lie furthest apart."""
        blocks = frozenset(blocks)
        ordered = sorted(set(labels), key=lambda label: (label in blocks, label))
        return cls({label: place for place, label in enumerate(ordered)}, blocks)

    @classmethod
    def guess(cls, text: str, spans: Sequence[Span]) -> Self:
        """For spans with no model at hand: a label is a block's if it always takes whole lines, once several."""
        tall = {span.label for span in spans if "\n" in text[span.start : span.end]}
        ragged = {span.label for span in spans if not _whole_lines(text, span)}
        return cls.of((span.label for span in spans), tall - ragged)

    def hue(self, label: str) -> int:
        """Degrees on the colour wheel. Steps of the golden angle keep any number of labels apart."""
        return round(250 + 137.508 * self.places.get(label, len(self.places))) % 360


def events(text: str, spans: Iterable[Span], palette: Palette) -> Iterator[Event]:
    """The whole text, with spans opening and closing in nested order. A span that crosses another's end is cut."""
    stack: list[tuple[Span, int, bool]] = []
    at = 0
    ordered = sorted(spans, key=lambda span: (span.start, -span.end, span.label not in palette.blocks))
    for span in [*ordered, None]:
        start = len(text) if span is None else span.start
        while stack and stack[-1][1] <= start:
            closed, end, block = stack.pop()
            if at < end:
                yield "text", at, end
            at = end
            yield "close", closed, block
        if at < start:
            yield "text", at, start
        at = start
        if span is not None:
            _, limit, in_block = stack[-1] if stack else (None, len(text), True)
            stack.append((span, min(span.end, limit), in_block and span.label in palette.blocks))
            yield "open", span, stack[-1][2]


def _whole_lines(text: str, span: Span) -> bool:
    before = text[max(0, span.start - 80) : span.start].rpartition("\n")[2]
    after = text[span.end : span.end + 80].partition("\n")[0]
    return not (before + after).strip()
