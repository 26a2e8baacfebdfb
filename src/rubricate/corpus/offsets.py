"""Finding the text that a span's offsets mean, when its tool counted in other units or the file was saved again."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rubricate.corpus.report import Repair, Report
from rubricate.errors import CorpusError

NEAR = 32  # characters on either side within which a span's stated text is looked for


class Mark(NamedTuple):
    """A span as a file gives it, not yet checked. `text` is what the file says that it covers."""

    start: int
    end: int
    label: str
    text: str | None = None


def agrees(text: str, mark: Mark) -> bool:
    """Whether the mark lies inside the text and covers its stated text, white space aside."""
    found = text[mark.start : mark.end]
    return mark.end <= len(text) and (mark.text in (None, found) or _squeezed(mark.text or "") == _squeezed(found))


def align(text: str, marks: Sequence[Mark], place: str, report: Report) -> Sequence[Mark]:
    """The marks with offsets in code points. One way of counting holds for a whole text: the one that fits most."""
    if all(agrees(text, mark) for mark in marks):
        return marks
    readings = [marks]
    if any(mark.text for mark in marks):
        readings += (
            [mark._replace(start=bisect_left(edges, mark.start), end=bisect_left(edges, mark.end)) for mark in marks]
            for edges in _countings(text)
        )
    best = max(readings, key=lambda reading: sum(agrees(text, mark) for mark in reading if mark.text))
    report.count(Repair.RECOUNTED, place, sum(old != new for old, new in zip(marks, best, strict=True)))
    return [mark if agrees(text, mark) else _nearby(text, mark, place, report) for mark in best]


def _countings(text: str) -> Iterator[list[int]]:
    """For each other way of counting, the offset that it gives to every character."""
    code_points = [1] * len(text)
    utf16 = [1 + (character > "\uffff") for character in text]
    utf8 = [len(character.encode()) for character in text]
    # A line end as it stands; CR LF counted as one; LF counted as two, when the CR has since been lost.
    line_ends: list[dict[str, int]] = [{}, {"\r": 0} if "\r\n" in text else {"\n": 2}]
    for widths in (code_points, utf16, utf8):
        for special in line_ends:
            yield list(accumulate(map(special.get, text, widths), initial=0))


def _nearby(text: str, mark: Mark, place: str, report: Report) -> Mark:
    where = f"{place}: the {mark.label} span ({mark.start}, {mark.end})"
    if not mark.text or mark.text.isspace():
        if mark.end > len(text):
            raise CorpusError(f"{where} ends past the text, which has {len(text)} characters.")
        return mark
    pattern = re.compile(r"\s+".join(map(re.escape, mark.text.replace("\\n", " ").split())))
    matches = pattern.finditer(text, max(mark.start - NEAR, 0), mark.end + NEAR)
    match = min(matches, key=lambda match: abs(match.start() - mark.start), default=None)
    if match is None:
        found = text[mark.start : mark.end]
        raise CorpusError(f"{where} should cover {mark.text[:60]!r}, but the text there is {found[:60]!r}.")
    report.count(Repair.MOVED, place)
    return mark._replace(start=match.start(), end=match.end())


def _squeezed(text: str) -> str:
    """Label Studio spells a line break in a span's text as a backslash and an n."""
    return "".join(unicodedata.normalize("NFC", text).replace("\\n", "").split())
