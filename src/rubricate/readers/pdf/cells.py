"""The lines of a table's cell: where they wrap, and how they read as one value."""

import re
from dataclasses import replace
from itertools import pairwise

from rubricate.readers import blocks
from rubricate.readers.compose import Row
from rubricate.readers.pdf.page import DATE, LIST_ITEM, Piece, join

_CAPTIONED = re.compile(r"[A-Z][\w. -]{1,15}: |https?:|www\.|[\w.]{1,40}@")
_UNFINISHED = re.compile(r"(?:[,&/(–—-]|\b(?:of|and|in|for|the|at|to))$")


def follows(above: Piece, below: Piece) -> bool:
    """Whether `below` is set as the next line of the same paragraph would be."""
    em = above.size
    if not 0.5 * em < below.base - above.last_base < 1.75 * em or abs(below.size - em) > 0.1 * em:
        return False
    hanging = 2.5 * em if LIST_ITEM.match(above.text) or above.text[0] == ":" else 0.4 * em
    aligned = -0.4 * em < below.left - above.left < hanging or abs(below.middle - above.middle) < 0.4 * em
    return (aligned or abs(below.right - above.right) < 0.3 * em) and not LIST_ITEM.match(below.text)


def wraps(above: Piece, below: Piece, width: float) -> bool:
    """Whether `below` goes on from `above` because its first word had no room there in a cell of this width."""
    if not follows(above, below):
        return False
    if _UNFINISHED.search(above.text[-5:]) or below.text[0] == "(":
        return True
    if DATE.search(above.text[-5:]) and DATE.search(below.text) and len(above.text) < 25:
        return False
    if above.spaced is False and " " in above.text and above.text[-1] < "\u2e80":
        return False
    if _CAPTIONED.match(below.text) or (above.bold and not below.bold and not below.text[0].islower()):
        return False
    word = (below.right - below.left) * (len(below.text.partition(" ")[0]) + 1) / len(below.text)
    return above.right - above.left + 1.1 * word + 0.5 * above.size > width


def run_on(row: Piece, rest: Piece) -> Piece | None:
    """The row with `rest` added, if that is what a page break cut off some of its cells."""
    cells, parts = list(row.cells), rest.cells or [rest]
    if len(cells) < 3 or 3 * len(parts) > 2 * len(cells):
        return None
    for part in parts:
        at = min(range(len(cells)), key=lambda at: abs(cells[at].middle - part.middle))
        cell, end = cells[at], cells[at + 1].left if at + 1 < len(cells) else float("inf")
        below = replace(part, base=cell.last_base + cell.size, last_base=cell.last_base + cell.size)
        unfinished = cell.spaced is not False and " " in cell.text and cell.bold == part.bold
        if not (unfinished and follows(cell, below) and part.right < end and part.right < cell.right + 6 * cell.size):
            return None
        cells[at] = replace(value([cell, part]), base=cell.base, last_base=cell.last_base)
    return join(cells, "\t")


def paragraphs(lines: list[Piece], width: float) -> list[list[Piece]]:
    """A cell's lines, from the top down, grouped where they wrap."""
    groups = [lines[:1]]
    for above, below in pairwise(lines):
        if wraps(above, below, width):
            groups[-1].append(below)
        else:
            groups.append([below])
    return groups


def are_values(cells: list[list[list[Piece]]]) -> bool:
    """Whether cells of paragraphs are a row of data, to be read as one line, by the rule for Word's tables."""
    columns = [
        [Row(" ".join(line.text for line in lines), size=lines[0].size, bold=lines[0].bold) for lines in cell]
        for cell in cells
    ]
    return len(columns) > 1 and blocks.holds_values(columns)


def is_margin(lines: list[Piece]) -> bool:
    """Whether these are the dates and places that stand beside a text."""
    dated = sum(bool(DATE.search(line.text)) for line in lines)
    return 3 * dated >= len(lines) - 1 and dated > 0 and all(len(line.text) < 45 for line in lines)


def value(lines: list[Piece], width: float = float("inf")) -> Piece:
    """Lines as one piece. A carriage return stands where a hyphen may or may not belong to the word."""
    parts = []
    for above, below in pairwise(lines):
        text, first = above.text, below.text[0]
        if text[-1] in "-‐\xad" and text[-2:-1].isalnum():
            separator = "\r"
        else:
            # A word that is wider than its cell is cut wherever the room ends.
            cut = " " not in text and above.spaced is False and above.right - above.left + 0.8 * above.size > width
            same_word = first.islower() or (text[-2:] + below.text[:2]).isupper() or (text[-1] + first).isdigit()
            separator = "" if (cut and same_word) or (text[-1] > "\u2e80" < first < "\ua000") else " "
        parts.append(replace(above, text=text + separator))
    return join([*parts, lines[-1]], "")
