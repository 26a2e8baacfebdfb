"""Where each cell lies on its page, and which cells are nearest to it there, whatever the order of the text."""

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.engines import Units
from rubricate.engines.crf.cells import CELL_FIRST, CELL_STOP
from rubricate.engines.crf.styles import runs_of
from rubricate.text.tokens import END, START

LEFT, TOP, RIGHT, BOTTOM, PAGE, SHEET = range(6)  # columns of a box; SHEET tells the pages of a batch apart
WEST, NORTH, EAST, SOUTH, LEFT_ALIGNED, RIGHT_ALIGNED = range(6)  # columns of neighbours, and counts of cells in line
_REACH = 150  # cells of the text between a cell and its neighbour


def cell_boxes(units: Units, cells: Array) -> tuple[Array, Array]:
    """The first token of each cell that has a box, and float64 [n, 6]: that box, from its runs or else its line."""
    rows: list[tuple[float, ...]] = [(-1, -1, 0, 0, 0, 0, 0, 0)]
    for number, (document, offset) in enumerate(zip(units.documents, units.tokens.texts[:, 0].tolist(), strict=False)):
        rows += [(offset + a, offset + b, *box, page or 1, number) for a, b, page, box, _, _ in document.lines if box]
    lines, table, runs = np.array(rows, float), units.tokens.table, runs_of(units)
    first = np.flatnonzero(cells[:, CELL_FIRST] == np.arange(len(cells)))
    line = np.maximum.accumulate(lines[:, 0]).searchsorted(table[first, START], "right") - 1
    has_box = (table[first, START] < lines[line, 1]) & (np.abs(lines[:, 2:6]) < 1e7).all(axis=1)[line]
    first, lines = first[has_box], lines[line[has_box]]
    boxes = lines[:, 2:].copy()
    for side, token, edge in ((LEFT, first, START), (RIGHT, cells[first, CELL_STOP] - 1, END)):
        run = runs.places[runs.of_token[token]]
        start, end, left, top, right, bottom = np.where(
            np.abs(run[:, 2:]).max(axis=1)[:, None] < 1e7, run, lines[:, :6]
        ).T
        boxes[:, side] = left + (right - left) * ((table[token, edge] - start) / np.maximum(end - start, 1)).clip(0, 1)
        if side == LEFT:
            boxes[:, TOP], boxes[:, BOTTOM] = top, bottom
    boxes[:, SHEET] = (np.diff(lines[:, 6:], axis=0, prepend=-1) != 0).any(axis=1).cumsum()
    return first, boxes


@kernel
def find_neighbours(boxes: Array) -> Array:
    """int64 [n, 6]: the nearest cell in each direction that faces this one, or -1; and how many share each edge."""
    found, gaps = np.zeros((len(boxes), 6), np.int64), np.empty(4, np.float64)
    for a in range(len(boxes)):
        for side in range(4):
            found[a, side], gaps[side] = -1, np.inf
        height = height_of(boxes, a)
        for direction in (-1, 1):
            b = a + direction
            while 0 <= b < len(boxes) and abs(b - a) <= _REACH and boxes[b, SHEET] == boxes[a, SHEET]:
                across, down = _overlap(boxes, a, b, LEFT), _overlap(boxes, a, b, TOP)
                side, gap = -1, 0.0
                if down > 0.5 * min(height, height_of(boxes, b)):
                    side, gap = WEST if boxes[b, LEFT] < boxes[a, LEFT] else EAST, -across
                elif across > 0:
                    side, gap = NORTH if boxes[b, TOP] < boxes[a, TOP] else SOUTH, -down
                    found[a, LEFT_ALIGNED] += is_aligned(boxes, a, b, LEFT)
                    found[a, RIGHT_ALIGNED] += is_aligned(boxes, a, b, RIGHT)
                if side >= 0 and gap < gaps[side]:
                    found[a, side], gaps[side] = b, gap
                b += direction
    return found


@step
def height_of(boxes: Array, a: int) -> float:
    return max(boxes[a, BOTTOM] - boxes[a, TOP], 1e-3)


@step
def is_aligned(boxes: Array, a: int, b: int, side: int) -> bool:
    return abs(boxes[a, side] - boxes[b, side]) < 0.4 * height_of(boxes, a)


@step
def _overlap(boxes: Array, a: int, b: int, side: int) -> float:
    """How far two boxes overlap along the axis that starts at `side`; the gap between them, if it is negative."""
    return min(boxes[a, side + 2], boxes[b, side + 2]) - max(boxes[a, side], boxes[b, side])
