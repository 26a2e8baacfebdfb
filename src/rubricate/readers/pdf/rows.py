"""Reading order: a page's pieces become its lines and table rows."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter, itemgetter

from rubricate.readers.pdf import cells
from rubricate.readers.pdf.columns import split_columns
from rubricate.readers.pdf.grids import with_rows_joined
from rubricate.readers.pdf.page import BULLETS, DATE, LIST_ITEM, Line, Page, Piece, flatten, join, printed_lines

_MAX_DEPTH = 12
_MAX_JUMP = 120  # lines

Cell = list[Piece]


def read_rows(page: Page) -> list[Piece]:
    """One piece for each printed line or table row, in reading order."""
    lines = printed_lines(_with_markers(with_rows_joined(page)))
    return list(_arrange([_mended(line) if len(line) > 1 else line for line in lines], 0))


def _with_markers(pieces: list[Piece]) -> list[Piece]:
    """Move a bullet that is centred on a two-line item up to the item's first line."""
    for marker, item in pairwise(pieces):
        if len(marker.text) == 1 and marker.text in BULLETS and abs(marker.base - item.base) < item.size:
            marker.base = marker.last_base = item.base
    return pieces


def _mended(line: Line) -> Line:
    """Join list markers to their items, and the parts of a phrase that were drawn at different times."""
    mended = line[:1]
    for piece in line[1:]:
        last = mended[-1]
        gap = (piece.left - last.right) / piece.size
        if piece.text == last.text and abs(piece.left - last.left) < 0.3 * piece.size:
            continue  # drawn twice, for a shadow or for weight
        if (gap < 3.5 and LIST_ITEM.fullmatch(last.text)) or -0.5 < gap < 0.45:
            mended[-1] = join([last, piece], " " if gap > 0.12 or len(last.text) == 1 else "")
            mended[-1].base = mended[-1].last_base = piece.base
            mended[-1].order = piece.order
        else:
            mended.append(piece)
    return mended


def _arrange(lines: list[Line], depth: int) -> Iterator[Piece]:
    if len(lines) < 2 or depth > _MAX_DEPTH:
        yield from (join(line, "\t") for line in lines)
    elif parts := split_columns(lines):
        for part in parts:
            yield from _arrange(part, depth + 1)
    else:
        edge = max([line[-1].right for line in lines])
        for band in _bands(lines, edge):
            if len(band) == 1:
                yield band[0][0]
            else:
                yield from _read_across(band, edge, depth)


def _bands(lines: list[Line], edge: float) -> Iterator[list[Cell]]:
    """The cells of each line, or of each group of lines that make one row."""
    tied = _tied(lines)
    starts = Counter(round(piece.left / 3) for line in lines if len(line) > 2 for piece in line[1:])
    plain: list[Piece] = []  # lone lines, held back since the next row's first cell may begin with them
    at = 0
    while at < len(lines):
        end = at + 1
        if len(lines[at]) == 1 and not tied[at]:
            plain.append(lines[at][0])
            at = end
            continue
        while tied[end - 1]:
            end += 1
        row = _cells(flatten(lines[at:end])) if end > at + 1 else [[piece] for piece in lines[at]]
        if len(row) == 1:
            plain += (join(line, "\t") for line in lines[at:end])
        else:
            width = row[1][0].left - row[0][0].left
            while end > at + 1 and plain and plain[-1].right < row[1][0].left and row[0][0].base < row[1][0].base + 1:
                if len(row) < 3 or not cells.wraps(plain[-1], row[0][0], width):
                    break
                row[0].insert(0, plain.pop())
            yield from ([[piece]] for piece in plain)
            plain = []
            in_table = len(row) > 2 and sum(starts[round(cell[0].left / 3)] > 1 for cell in row[1:]) > 1
            while end < len(lines) and not tied[end] and _continue(row, lines[end], edge, in_table):
                end += 1
            if _is_side_heading(row, lines[end : end + 3]):
                yield [row.pop(0)[:1]]
            yield from [row] if len(row) > 1 else ([[piece]] for piece in row[0])
        at = end
    yield from ([[piece]] for piece in plain)


def _tied(lines: list[Line]) -> list[bool]:
    """For each line, whether the next is in the same row: the drawing went back up from a cell to its neighbour."""
    tied = [False] * len(lines)
    drawn = sorted(((piece, at) for at, line in enumerate(lines) for piece in line), key=lambda item: item[0].order)
    chains = [drawn[:1]]  # pieces drawn one after the other, each over or under the last
    for (one, _), item in pairwise(drawn):
        if one.right < item[0].left or item[0].right < one.left:
            chains.append([])
        chains[-1].append(item)
    for before, after in pairwise(chains):
        (one, low), (other, high) = max(before[-8:], key=itemgetter(1)), min(after[:8], key=itemgetter(1))
        if 0 < low - high < _MAX_JUMP and not all(tied[high:low]):
            start, end = min(one.right, other.right), max(one.left, other.left)
            if any(start <= left <= end + 1 for left in _lefts(_cells(flatten(lines[high : low + 1])))[1:]):
                tied[high:low] = [True] * (low - high)
    for at, (above, below) in enumerate(pairwise(lines)):  # cells centred on each other overlap in height
        if below[0].base - above[0].base < 0.75 * min(above[0].size, below[0].size):
            tied[at] = True
    return tied


def _lefts(row: list[Cell]) -> list[float]:
    return [min([piece.left for piece in cell]) for cell in row]


def _cells(pieces: list[Piece]) -> list[Cell]:
    """Cut at every gap that runs from top to bottom."""
    row: list[Cell] = []
    reach = float("-inf")
    for piece in sorted(pieces, key=attrgetter("left")):
        if piece.left > reach:
            row.append([])
        row[-1].append(piece)
        reach = max(reach, piece.right)
    return [sorted(cell, key=attrgetter("base")) for cell in row]


def _widths(row: list[Cell], edge: float) -> list[float]:
    """The room in each cell, as far as the text round it shows."""
    lefts = _lefts(row)
    ends = [*(left - 1.2 * row[0][0].size for left in lefts[1:]), edge]
    return [end - left for left, end in zip(lefts, ends, strict=True)]


def _continue(row: list[Cell], line: Line, edge: float, in_table: bool) -> bool:
    """Add a line to the row if all of it is what wrapped in the cells above."""
    if len(line) >= len(row):
        return False
    widths, found, at = _widths(row, edge), [], 0
    for piece in line:
        while at < len(row) and not cells.follows(row[at][-1], piece):
            at += 1
        if at == len(row) or not cells.wraps(row[at][-1], piece, widths[at]):
            return False
        above = row[at][-1]
        if at < len(row) - 1:
            if piece.right > row[at + 1][0].left or not (in_table or piece.text[0].islower()):
                return False
        elif piece.left < above.left - piece.size and not in_table:  # flush right, as a date over a place
            return False
        elif len(row[at]) == 1 and len(above.text) < 30 and DATE.search(above.text) and above.text[-1].isalnum():
            return False
        found.append((row[at], piece))
    for cell, piece in found:
        cell.append(piece)
    return True


def _is_side_heading(row: list[Cell], following: list[Line]) -> bool:
    """Whether the first cell heads the lines that go on to the right of it."""
    heading, indent = row[0][0], row[1][0].left - row[1][0].size
    worded = len(row[0]) == 1 and len(heading.text) > 4 and heading.text.replace("&", "").replace(" ", "").isalpha()
    styled = heading.bold or heading.size > 1.05 * row[1][0].size or heading.text.isupper()
    return worded and styled and len(following) == 3 and all(line[0].left > indent for line in following)


def _read_across(row: list[Cell], edge: float, depth: int) -> Iterator[Piece]:
    """A row of values as one line; a text with its margins line by line; anything else cell by cell."""
    if all(len(cell) == 1 for cell in row):
        yield join(flatten(row), "\t")
        return
    stacks = [[join(line, "\t") for line in printed_lines(cell)] for cell in row]
    grouped = list(map(cells.paragraphs, stacks, _widths(row, edge)))
    if _is_flush_right(stacks[-1], edge) and not any(line.text[-1] in "-–—," for line in stacks[-1]):
        grouped[-1] = [[line] for line in stacks[-1]]
    margins = [cells.is_margin(stack) or _is_flush_right(stack, edge) for stack in stacks]
    body = max(range(len(row)), key=lambda at: (not margins[at], sum(len(line.text) for line in stacks[at])))
    others = [at for at in range(len(row)) if at != body]
    nested = any("\t" in line.text for stack in stacks for line in stack)
    single = sum(len(cell) == 1 for cell in grouped)
    if not nested and cells.holds_values(grouped) and (single == len(row) or (single > 1 and not margins[-1])):
        yield join(list(map(cells.value, stacks)), "\t")
    elif not nested and any(margins) and all(margins[at] or len(grouped[at]) == 1 for at in others):
        yield from _with_margins(grouped, body)
    elif not nested and cells.holds_values(grouped) and single and len(row) > 2:
        yield join(list(map(cells.value, stacks)), "\t")
    else:
        for cell in row:
            yield from _arrange(printed_lines(cell), depth + 1)


def _is_flush_right(lines: list[Piece], edge: float) -> bool:
    ragged = max(line.left for line in lines) - min(line.left for line in lines) > 2
    return ragged and all(edge - line.right < line.size and len(line.text) < 45 for line in lines)


def _with_margins(grouped: list[list[list[Piece]]], body: int) -> Iterator[Piece]:
    """Each note joins the paragraph that it stands beside; beside a list, it joins the line that the list is under."""
    text = grouped[body]
    notes: list[list[Piece]] = [[] for _ in text]
    for number, cell in enumerate(grouped):
        at = host = 0
        for previous, note in pairwise([None, *map(cells.value, cell)] if number != body else []):
            assert note
            while at + 1 < len(text) and text[at + 1][0].top < note.base - 0.3 * note.size:
                at += 1
            close = previous and note.base - previous.last_base < 2 * note.size
            host = host if close and (LIST_ITEM.match(text[at][0].text) or number < body) else at
            notes[host].append(note)
    for lines, beside in zip(text, notes, strict=True):
        if beside:
            whole = cells.value(lines)
            before = [note for note in beside if note.left < whole.left]
            yield join([*before, whole, *beside[len(before) :]], "\t")
        else:
            yield from lines
