"""Pages become one Document."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rubricate.document import Document
from rubricate.readers.compose import Row, compose
from rubricate.readers.pdf.cells import run_on
from rubricate.readers.pdf.hyphens import mend_hyphens
from rubricate.readers.pdf.margins import remove_running
from rubricate.readers.pdf.page import Page, Piece, Rule
from rubricate.readers.pdf.rows import read_rows


def lay_out(pages: list[Page], hyphenates: bool = True) -> Document:
    """The pages' text in reading order. What is printed on every page stands once, at the start or at the end."""
    opening, closing = remove_running(pages)
    rows = [_row(piece, piece.order) for piece in opening]
    ordered = list(map(_in_order, pages))
    for before, after in pairwise(ordered):
        while before and after and (row := run_on(before[-1], after[0])):
            before[-1] = row
            del after[0]
    counts = Counter(text for page in pages for text in set(page.asides))
    stamps = {text for text, count in counts.items() if 2 * count > len(pages) > 1}
    rest = [_row(piece, piece.order) for piece in closing]
    for page, pieces in zip(pages, ordered, strict=True):
        rows += _spaced(pieces, page.number)
        for text in page.asides:
            if text not in stamps:
                rows.append(Row(text, page.number))
            elif counts.pop(text, 0):
                rest.append(Row(text, page.number))
    return compose([*mend_hyphens(rows, hyphenates), Row(""), *rest])


def _in_order(page: Page) -> list[Piece]:
    """A page in a right-to-left script is read in a mirror."""
    if 2 * sum("\u0590" <= piece.text[0] < "\u0900" for piece in page.pieces) <= len(page.pieces):
        return read_rows(page)
    page.level = [Rule(at, -end, -start) for at, start, end in page.level]
    page.upright = [Rule(-at, start, end) for at, start, end in reversed(page.upright)]
    page.pieces = _mirrored(page.pieces)
    return _mirrored(read_rows(page))


def _mirrored(pieces: list[Piece]) -> list[Piece]:
    for piece in pieces:
        piece.left, piece.right = -piece.right, -piece.left
    return pieces


def _spaced(pieces: list[Piece], number: int) -> Iterator[Row]:
    """Rows, with an empty one where the page leaves a line's room ."""
    gaps = [below.top - above.bottom for above, below in pairwise(pieces)]
    leading = sorted(gap for gap in gaps if gap > 0)[: len(gaps) // 3 + 1][-1:] or [0]
    for at, piece in enumerate(pieces):
        apart = at and gaps[at - 1] > leading[0] + 0.6 * min(piece.size, pieces[at - 1].size)
        if apart and ("\t" not in piece.text or "\t" not in pieces[at - 1].text):
            yield Row("")
        yield _row(piece, number)


def _row(piece: Piece, number: int) -> Row:
    box = round(piece.left, 1), round(piece.top, 1), round(piece.right, 1), round(piece.bottom, 1)
    return Row(piece.text, number, box, piece.size, piece.bold, piece.links)
