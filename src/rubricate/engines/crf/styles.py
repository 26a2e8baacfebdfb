"""The features of the run that a token is in: its style against the usual one, and where it starts and ends."""

from typing import NamedTuple

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.hashing import mix, numbered
from rubricate.engines import Units
from rubricate.engines.crf.cells import CELL_FIRST, is_prose
from rubricate.engines.crf.features import ABOVE, LAYOUT, add, magnitude
from rubricate.engines.crf.layout import SIZE_STEPS, per_batch
from rubricate.engines.crf.templates import Template
from rubricate.lattice.tags import label_of, starts_span
from rubricate.text.tokens import FOLDED, START

_SHARE_STEPS = [0.01, 0.03, 0.1, 0.3]
_MOST_KEYS = 12  # of one token


class Runs(NamedTuple):
    """The runs of a batch. Run 0 stands for none, and has zeros."""

    of_token: Array
    """int64 [n_tokens]."""
    look: Array
    """Size, weight, slant and face against the usual ones, so it means the same in every document. More is louder."""
    style: Array
    """A number that runs share when they are of one document and are set alike."""
    share: Array
    """From 1 to 5: how much of its document is in that style."""
    places: Array
    """float64 [n_runs, 6]: start and end in the batch's text, and the box or NaN."""


@per_batch
def runs_of(units: Units) -> Runs:
    rows = [(-1, -1, *[np.nan] * 4, -1, 0, 0, 0, 0)]
    for number, (document, offset) in enumerate(zip(units.documents, units.tokens.texts[:, 0].tolist(), strict=False)):
        rows += [
            (offset + start, offset + end, *(box or (np.nan,) * 4), number, size or 0, bold, italic, font)
            for start, end, size, bold, italic, font, box in document.runs
        ]
    table = np.array(rows, float)
    start, end = table[:, :2].T
    document, size, bold, italic, font = np.nan_to_num(table[:, 6:] * (1, 2, 1, 1, 1)).clip(-1, 1e6).astype(np.int64).T
    document, length = document + 1, np.maximum(end - start, 1)
    style = numbered(((document << 20 | size) << 2 | bold << 1 | italic) << 20 | font & 0xFFFFF)[0]
    share = np.bincount(style, length)[style] / np.bincount(document, length)[document]
    larger = np.searchsorted(SIZE_STEPS, np.maximum(size, 1) / np.maximum(_commonest(size, document, length), 1))
    look = 1 + (larger << 3 | bold << 2 | (font != _commonest(font, document, length)) << 1 | italic)
    starts = units.tokens.table[:, START]
    of_token = np.maximum.accumulate(start).searchsorted(starts, "right") - 1
    of_token[starts >= end[of_token]] = 0
    share = 1 + np.searchsorted(_SHARE_STEPS, share)
    look[0] = share[0] = 0
    return Runs(of_token, look, style, share, np.ascontiguousarray(table[:, :6]))


def _commonest(values: Array, document: Array, length: Array) -> Array:
    """For each run, the value that most characters of its document have."""
    pairs = numbered(document << 32 | values & 0xFFFFFFFF)[0]
    order = np.lexsort((values, np.bincount(pairs, length)[pairs], document))
    return values[order][document.searchsorted(document, "right") - 1]


@kernel
def describe_styles(
    run: Array, look: Array, style: Array, share: Array, table: Array, cells: Array, sequences: Array, above: Array
) -> tuple[Array, Array]:
    keys, bounds, count = np.empty(_MOST_KEYS * len(table), np.uint32), np.empty(len(table) + 1, np.int64), 0
    for sequence in range(len(sequences) - 1):
        start, stop = sequences[sequence], sequences[sequence + 1]
        first = last = start
        parent = number = opening = 0
        for i in range(start, stop):
            bounds[i], own = count, run[i]
            if i == last:
                first, number = i, number + 1
                while last < stop and run[last] == own:
                    last += 1
            if len(above) and starts_span(above[-1, i]):
                parent, number, opening = label_of(above[-1, i]), 0, own
            if not own:
                continue
            edges = int(i == first) << 1 | int(i + 1 == last)
            count = add(keys, count, LAYOUT, Template.STYLE, look[own])
            if is_prose(cells, i) and last - first > 12:
                continue
            before, after = run[first - 1] if first > start else 0, run[last] if last < stop else 0
            count = add(keys, count, LAYOUT, Template.STYLE_AND_EDGES, look[own] << 2 | edges)
            count = add(keys, count, LAYOUT, Template.STYLE_SHARE, share[own])
            count = add(keys, count, LAYOUT, Template.RUN_LENGTH, magnitude(last - first) << 2 | edges)
            changes = int(first != cells[first, CELL_FIRST]) << 1 | int(last < stop and last != cells[last, CELL_FIRST])
            count = add(keys, count, LAYOUT, Template.RUN_EDGES, changes << 2 | edges)
            count = add(keys, count, LAYOUT, Template.STYLE_BEFORE, _compared(look, style, own, before) << 2 | edges)
            count = add(keys, count, LAYOUT, Template.STYLE_AFTER, _compared(look, style, own, after) << 2 | edges)
            count = add(keys, count, LAYOUT, Template.RUN_LAST_WORD, table[last - 1, FOLDED])
            if parent:
                count = add(keys, count, LAYOUT, Template.ABOVE_AND_STYLE, parent << 8 | look[own])
                count = add(keys, count, ABOVE, Template.ABOVE_AND_RUN_NUMBER, parent << 8 | min(number, 7))
                against = _compared(look, style, own, opening) << 4 | min(number, 4)
                count = add(keys, count, ABOVE, Template.ABOVE_AND_PROMINENCE, mix(mix(1, parent), against))
    bounds[-1] = count
    return keys[:count], bounds


@step
def _compared(look: Array, style: Array, own: int, other: int) -> int:
    """0 with no other run; then the same style, a quieter one, a louder one, or one that is only different."""
    if not other:
        return 0
    if style[own] == style[other]:
        return 1
    return 2 if look[other] < look[own] else 3 if look[other] > look[own] else 4
