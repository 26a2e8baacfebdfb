"""Finding the text that a span's offsets mean, when its tool counted in other units or the file was saved again."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import NamedTuple
from unicodedata import category, is_normalized, normalize

from rubricate.corpus.report import Repair, Report
from rubricate.errors import CorpusError

NEAR = 32  # characters on either side within which a span's stated text is looked for
_UNEVEN = re.compile("\r\n|[\u0300-\u036f\U00010000-\U0010ffff]")  # what tools count differently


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
    best = marks
    if any(mark.text for mark in marks):
        if not all(agrees(text, mark) for mark in marks):
            readings = [marks, *_recounted(text, marks, unlikely=True)]
            best = max(readings, key=lambda reading: sum(agrees(text, mark) for mark in reading if mark.text))
    elif _UNEVEN.search(text) and not _on_words(text, marks):
        # With no stated text to go by, only a counting that puts every span on whole words is believed.
        best = next((reading for reading in _recounted(text, marks, unlikely=False) if _on_words(text, reading)), marks)
    report.count(Repair.RECOUNTED, place, sum(old != new for old, new in zip(marks, best, strict=True)))
    return [mark if agrees(text, mark) else _nearby(text, mark, place, report) for mark in best]


def _recounted(text: str, marks: Sequence[Mark], *, unlikely: bool) -> Iterator[list[Mark]]:
    """The marks as if they counted UTF-16 units, a letter with its accent as one, or CR LF as one.

    If `unlikely`, also as if they counted bytes, a letter and its accent as two, or LF as two.
    """
    units = [[1] * len(text), [1 + (character > "\uffff") for character in text]]
    if not is_normalized("NFC", text):
        units.append([int(len(normalize("NFC", a + b)) > 1) for a, b in pairwise(text + " ")])
    line_ends: list[dict[str, int]] = [{}, {"\r": 0}] if "\r\n" in text else [{}]
    if unlikely:
        units.append([len(character.encode()) for character in text])
        units.append([len(normalize("NFD", character)) for character in text])
        line_ends.append({"\n": 2})
    for widths, special in product(units, line_ends):
        edges = list(accumulate(map(special.get, text, widths), initial=0))
        yield [mark._replace(start=bisect_left(edges, mark.start), end=bisect_left(edges, mark.end)) for mark in marks]


def _on_words(text: str, marks: Sequence[Mark]) -> bool:
    def is_in_word(edge: int) -> bool:
        return 0 < edge < len(text) and all(category(character)[0] in "LMN" for character in text[edge - 1 : edge + 1])

    return all(
        start < end <= len(text)
        and text[start:end] == text[start:end].strip()
        and not (is_in_word(start) or is_in_word(end))
        for start, end, _, _ in marks
    )


def _nearby(text: str, mark: Mark, place: str, report: Report) -> Mark:
    where = f"{place}: the {mark.label} span ({mark.start}, {mark.end})"
    if not mark.text or mark.text.isspace():
        if mark.end - len(text) >= len(text) - mark.start:
            raise CorpusError(f"{where} reaches far past the text, which has {len(text)} characters.")
        report.count(Repair.CLIPPED, place, mark.end > len(text))
        return mark._replace(end=min(mark.end, len(text)))
    pattern = re.compile(r"\s+".join(map(re.escape, mark.text.replace("\\n", " ").split())))
    matches = pattern.finditer(text, min(max(mark.start - NEAR, 0), len(text)), min(mark.end + NEAR, len(text)))
    match = min(matches, key=lambda match: abs(match.start() - mark.start), default=None)
    if match is None:
        found = text[mark.start : mark.end]
        raise CorpusError(f"{where} should cover {mark.text[:60]!r}, but the text there is {found[:60]!r}.")
    report.count(Repair.MOVED, place)
    return mark._replace(start=match.start(), end=match.end())


def _squeezed(text: str) -> str:
    """Label Studio spells a line break in a span's text as a backslash and an n."""
    return "".join(normalize("NFC", text).replace("\\n", "").split())
