"""Telling columns and side bars, which are read one after the other, from tables and margins, which are read across."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from rubricate.readers.pdf import cells
from rubricate.readers.pdf.page import Line, Piece, body_size, flatten, join, printed_lines

_MAX_GUTTERS = 16


def split_columns(lines: list[Line]) -> list[list[Line]] | None:
    """What lies above the tallest pair of columns, the two columns, and what lies below; None if there is no pair."""
    for start, end, x in sorted(_gutters(lines), key=lambda gutter: gutter[0] - gutter[1]):
        run = lines[start:end]
        left = [part for line in run if (part := [piece for piece in line if piece.left < x])]
        right = [part for line in run if (part := [piece for piece in line if piece.left >= x])]
        if min(len(left), len(right)) >= 3 and _are_columns(run, left, right, x):
            title, foot = _title(left, right), _foot(left, right, lines[end : end + 1])
            above, below = lines[:start] + right[:title], left[len(left) - foot :] + lines[end:]
            return [above, left[: len(left) - foot], right[title:], below]
    return None


def _gutters(lines: list[Line]) -> Iterator[tuple[int, int, float]]:
    """Runs of lines that no text crosses just left of some x, with text on both sides."""
    edges = Counter(int(piece.left) for line in lines for piece in line[1:])
    edges.update(
        int(max(above[0].left, below[0].left))
        for above, below in pairwise(lines)
        if above[-1].right < below[0].left or below[-1].right < above[0].left
    )
    if edges.total() < 3:
        return
    spans = [(number, piece.left, _reach(piece)) for number, line in enumerate(lines) for piece in line]
    seen = set()
    for edge, _ in edges.most_common(_MAX_GUTTERS):
        x = edge - 1.0
        crossing = [number for number, left, right in spans if left < x and right > x - 4]
        for before, end in pairwise([-1, *crossing, len(lines)]):
            if end - before > 3:
                sides = [piece.left < x for line in lines[before + 1 : end] for piece in line]
                key = before, end, sum(sides)
                if 3 <= key[2] <= len(sides) - 3 and key not in seen:
                    seen.add(key)
                    yield before + 1, end, x


def _reach(piece: Piece) -> float:
    """Where a piece ends. A long address cannot wrap, so it may overflow its column into the gutter."""
    unbroken = len(piece.text) > 10 and " " not in piece.text
    return max(piece.right - 4 * piece.size, piece.middle) if unbroken else piece.right


def _are_columns(run: list[Line], left: list[Line], right: list[Line], x: float) -> bool:
    top, bottom = max(left[0][0].top, right[0][0].top), min(left[-1][0].bottom, right[-1][0].bottom)
    beside = [sum(top <= line[0].base <= bottom for line in side) for side in (left, right)]
    if min(beside) < 2:
        return False
    # The share of the sparser side's lines that stand on a baseline of the other side.
    level = [line for line in run if line[0].left < x <= line[-1].left]
    aligned = sum(abs(line[0].base - line[-1].base) < 0.2 * line[0].size for line in level) / min(beside)
    if _annotates(left, right, aligned) or _annotates(right, left, aligned):
        return False

    drawn = sorted(flatten(run), key=attrgetter("order"))
    switches = [(one, other) for one, other in pairwise(drawn) if (one.left < x) != (other.left < x)]
    shorter = min(len(left), len(right))
    tabular = sum(len(line) > 2 for line in level) > 0.6 * len(run)
    if len(switches) == 1 and switches[0][1].order - switches[0][0].order > 8:  # a text box, drawn at another time
        return True
    if shorter >= 5 and len(switches) <= 1 + shorter // 6:
        return not tabular or _is_prose(left)
    # A table is drawn cell by cell, going back up a little from each wrapped cell to the next.
    steps = sum(one.left < x and 0.3 < (one.base - other.base) / one.size < 8 for one, other in switches)
    returns = sum(one.base - other.base > 10 * one.size for one, other in pairwise(drawn))
    if aligned < 0.6:
        return shorter >= 5 and (steps < 2 or returns > 0)
    if steps > returns or (tabular and not _is_prose(left)):
        return False
    return _flow_apart(left, right, level)


def _annotates(side: list[Line], other: list[Line], aligned: float) -> bool:
    """Whether one side holds the dates, captions or headings of what stands on the other."""
    if aligned < 0.6:
        return cells.is_margin(flatten(side)) and 2 * len(side) < len(other)
    captions = sum(line[-1].text.endswith(":") for line in side) + sum(line[0].text[0] == ":" for line in other)
    if 2 * captions > len(side) or cells.is_margin(flatten(side)):
        return True
    apart = sum(below[0].base - above[0].last_base > 2.2 * above[0].size for above, below in pairwise(side))
    return aligned > 0.8 and 2 * len(side) < len(other) and 2 * apart >= len(side)


def _flow_apart(left: list[Line], right: list[Line], level: list[Line]) -> bool:
    """Whether two sides on shared baselines, drawn in no telling order, are texts of their own."""
    if _is_prose(left) and _is_prose(right):
        return True
    size = body_size(flatten(left + right))
    pairs = Counter((_is_heading(line[0], size), _is_heading(line[-1], size)) for line in level)
    own_headings = pairs[True, False] and pairs[False, True] + pairs[True, True] > 1
    if own_headings and len(level) >= 6 and 2 * pairs[False, False] >= len(level):
        return True
    words = min(median(line[0].text.count(" ") + 1 for line in side) for side in (left, right))
    edge = min(line[0].left for line in right)
    flush = sum(line[0].left - edge < size for line in right) > 0.7 * len(right)
    return flush and words >= 3 and words * len(level) >= 20 and len(level) > 0.7 * min(len(left), len(right))


def _is_prose(side: list[Line]) -> bool:
    running = sum(line[0].text[0].islower() and line[0].text.count(" ") > 2 for line in side[1:])
    return 2 * running >= len(side)


def _is_heading(piece: Piece, size: float) -> bool:
    styled = piece.bold or piece.size > 1.1 * size or (piece.text.isupper() and len(piece.text) > 5)
    return styled and len(piece.text) < 32 and not any(map(str.isdigit, piece.text))


def _title(left: list[Line], right: list[Line]) -> int:
    """How many lines at the top of the right column are the title of both."""
    first_drawn = min(piece.order for piece in flatten(left))
    opening = next(groupby(right, lambda line: line[0].order < first_drawn and line[0].base < left[0][0].top))
    count = len(list(opening[1])) if opening[0] else 0
    if 0 < count <= 4 and right[count:] and right[count][0].order > first_drawn:
        return count
    if right[0][0].size < 1.25 * max(piece.size for piece in flatten(left + right[3:])):
        return 0
    gaps = [below[0].top - above[0].bottom for above, below in pairwise(right[:6])]
    return next(count for count, gap in enumerate(gaps, 1) if gap > 0.8 * max(gaps) or gap == max(gaps))


def _foot(left: list[Line], right: list[Line], after: list[Line]) -> int:
    """How many lines at the bottom of the left column belong to the full-width text below it."""
    last_drawn = max(piece.order for piece in flatten(right))
    floating = after and after[0][0].order < last_drawn
    tail = [line for line in left[1:] if line[0].top > right[-1][0].bottom and (floating or line[0].order > last_drawn)]
    if not tail or not after:
        return 0
    ending = [join(line, " ") for line in printed_lines(flatten(left[-len(tail) - 1 :] + after))]
    gaps = [below.top - above.bottom for above, below in pairwise(ending)]
    return max(len(tail) - gaps.index(max(gaps)), 0)
