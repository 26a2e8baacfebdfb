"""Carrying the labels of the blocks that were written over to the text that a reader made of them."""

import re
from collections.abc import Iterator
from itertools import groupby

from rubricate.document import Document, Span
from training.resume.blocks import Block, Owner, Paragraph, paragraphs

_PIECE = re.compile("\x01([A-Z_]+)\x02|(\x03)|(\t)|([^\\s\x01\x03]+)")
_WRAPPED = ("LOCATION", "PERSON")  # set over several paragraphs, and still one span


def carry_labels(blocks: list[Block], document: Document) -> list[Span] | None:
    """The spans in the text as read; None when the reader broke up or changed a paragraph."""
    text = document.text
    offsets = [i for i, character in enumerate(text) if not character.isspace()]
    free = "".join(text.split())  # a character that has been matched is blanked
    entities: dict[tuple[str, int], list[int]] = {}
    written: dict[int, Paragraph] = {}
    cells = [(letters, owners, p) for letters, owners, p in _cells(blocks) if letters]
    cursor = 0
    for letters, owners, paragraph in cells:
        at = _find(free, letters, cursor)
        if at < 0:
            return None
        cursor = at + len(letters)
        free = f"{free[:at]}{' ' * len(letters)}{free[cursor:]}"
        for offset, owner in zip(offsets[at:cursor], owners, strict=True):
            written[offset] = paragraph
            if owner:
                entities.setdefault(owner, []).append(offset)
    spans: list[Span] = []
    for start, end, label in sorted((places[0], places[-1] + 1, owner[0]) for owner, places in entities.items()):
        wraps = spans and label in _WRAPPED and spans[-1].label == label and text[spans[-1].end : start] == "\n"
        spans.append(Span.of(text, spans.pop().start if wraps else start, end, label))
    spans[:0] = _line_spans(text, written)
    return sorted(spans, key=lambda span: (span.start, -span.end))


def _find(free: str, letters: str, cursor: int) -> int:
    """The next place, or an earlier one that is nearer: columns are not always read in the order written."""
    after, before = free.find(letters, cursor), free.rfind(letters, 0, cursor)
    return before if before >= 0 and (after < 0 or cursor - before < after - cursor) else after


def _cells(blocks: list[Block]) -> Iterator[tuple[str, list[Owner], Paragraph]]:
    """The characters between tabs, white space aside, each with its entity."""
    entity: Owner = None
    count = 0
    for paragraph in paragraphs(blocks):
        letters, owners = "", []
        for label, closing, tab, word in _PIECE.findall(paragraph.text + "\t"):
            if label or closing:
                count += 1
                entity = (label, count) if label else None
            elif tab:
                yield letters, owners, paragraph
                letters, owners = "", []
            else:
                letters += word
                owners += [entity] * len(word)


def _line_spans(text: str, written: dict[int, Paragraph]) -> Iterator[Span]:
    """Sections, entries and descriptions as whole lines. A line that begins outside a description is not in one."""
    lines = []
    for line in re.finditer(r"\S(?:.*\S)?", text):
        if found := [written[offset] for offset in range(*line.span()) if offset in written]:
            section = found[0].section
            entry = next((p.entry for p in found if p.entry and p.section == section), None)
            description = found[0].description if all(p.description for p in found) else None
            lines.append((line.span(), section, entry, description))
    for level in (1, 2, 3):
        for owner, run in groupby(lines, key=lambda line, level=level: line[level]):
            extents = [line[0] for line in run]
            if owner:
                yield Span.of(text, extents[0][0], extents[-1][1], owner[0])
