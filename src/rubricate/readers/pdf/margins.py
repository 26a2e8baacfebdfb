"""Running headers, footers and page numbers, which would otherwise stand in the middle of a section."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rubricate.readers.pdf.page import Line, Page, Piece, body_size, flatten, join, printed_lines

_PAGE = r"(?:page|pg\.?|p\.|стр\.?|страница|стор\.?|сторінка|seite|página|pagina|पृष्ठ)"
_OF = r"(?: ?(?:/|of|из|з|von|de|sur|di) ?\d{1,4})"
_NUMBER_ALONE = re.compile(rf"[-–—(\[ ]*(?:{_PAGE}[ |:]*)?(\d{{1,4}}){_OF}?(?:[ |]*{_PAGE})?[-–—)\] ]*", re.I)
_NUMBER_NAMED = re.compile(rf"[-–—|,· ]{{0,3}}(?:\b{_PAGE}[ |:]{{0,3}}(\d{{1,4}}){_OF}?|\b(\d{{1,4}}){_OF})\b", re.I)
_DIGITS = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_NUMBER_BAND, _TEXT_BAND = 0.2, 0.125  # shares of the page's height
_MAX_LINES = 4


class _Margin(NamedTuple):
    """A line near the top or bottom of a page. `keys` are the same for its like on other pages."""

    line: Line
    text: str
    keys: list[tuple[bool, str, int]]
    distance: float
    set_off: bool


def remove_running(pages: list[Page]) -> tuple[list[Piece], list[Piece]]:
    """Take running lines off the pages. Gives their texts once: those to open the document, and those to close it."""
    margins = [(page, top, list(_margin(page, top))) for page in pages if page.pieces for top in (True, False)]
    places: dict[tuple[bool, str, int], list[float]] = defaultdict(list)
    for _, _, lines in margins:
        for margin in lines:
            for key in margin.keys:
                places[key].append(margin.distance)
    usual = {key: sorted(distances)[len(distances) // 2] for key, distances in places.items()}
    counts = {key: sum(abs(distance - usual[key]) < 4 for distance in places[key]) for key in places}
    needed = 2 if len(pages) < 7 else 3

    opening: list[Piece] = []
    closing: list[Piece] = []
    kept = set()
    for page, top, lines in margins:
        running, found = 0, []
        for count, margin in enumerate(lines, 1):
            key = max(margin.keys, key=counts.__getitem__)
            repeated = counts[key] >= needed and abs(margin.distance - usual[key]) < 4
            alone = _NUMBER_ALONE.fullmatch(margin.text)
            named = _NUMBER_NAMED.search(margin.text)
            numbered = (number := alone or named) and int(number[1] or number[2]) == page.number
            if not (alone and (repeated or numbered)) and not (
                margin.distance < _TEXT_BAND * page.height and (repeated or numbered)
            ):
                break
            found.append((margin, key[1] if repeated else margin.text, alone))
            running = count if margin.set_off or (alone and count == 1) else running
        for margin, identity, alone in found[:running] if top else found[:running][::-1]:
            if not alone and identity not in kept:
                kept.add(identity)
                row = join(margin.line, "\t")
                row.text = _NUMBER_NAMED.sub("", row.text).strip(" \t|–-") if _ends_in_number(row, page) else row.text
                row.order = page.number
                (opening if top and page is pages[0] else closing).append(row)
        gone = {id(piece) for piece in flatten(margin.line for margin, _, _ in found[:running])}
        page.pieces = [piece for piece in page.pieces if id(piece) not in gone] if gone else page.pieces
    return opening, closing


def _ends_in_number(row: Piece, page: Page) -> bool:
    return all(int(match[1] or match[2]) == page.number for match in _NUMBER_NAMED.finditer(row.text))


def _margin(page: Page, top: bool) -> Iterator[_Margin]:
    """The lines at one end of a page, from the edge inwards."""
    lines = printed_lines(page.pieces)[:: 1 if top else -1]
    size = body_size(page.pieces)
    for at, line in enumerate(lines[:_MAX_LINES]):
        distance = line[0].top if top else page.height - line[0].bottom
        if distance > _NUMBER_BAND * page.height:
            return
        text = " ".join(piece.text for piece in line)
        keys = [(top, text, 0)]
        if line[0].size < 1.15 * size or text.isdigit():  # a larger line with a rising number is a heading
            for match in list(_DIGITS.finditer(text))[:6]:
                keys.append((top, f"{text[: match.start()]}#{text[match.end() :]}", int(match[0]) - page.number))
        steps = [
            abs(one[0].base - other[0].base) for one, other in zip(lines[at:], lines[at + 1 : at + 4], strict=False)
        ]
        set_off = bool(steps) and steps[0] > 1.6 * size and (len(steps) == 1 or steps[0] > 1.2 * min(steps[1:]))
        yield _Margin(line, text, keys, distance, set_off)
