"""Cutting long sequences into windows that overlap, and putting windows of like length in batches."""

import numpy as np

from rubricate.compiled import Array

# Columns of a table of windows. A window reads the units from START to STOP, and answers for those from FIRST to LAST.
START, STOP, FIRST, LAST = range(4)


def windows_of(bounds: Array, before: Array, room: int, overlap: int) -> Array:
    """int64 [n, 4], in order. `before[i]` is the length of all units before the i-th; none is longer than room / 2.

    No window is longer than `room`, and one window answers for each unit, with `overlap` / 2 to spare on both sides.
    """
    starts, ends = bounds[:-1], bounds[1:]
    fits = before[ends] - before[starts] <= room
    rows, margin = [], min(overlap, room // 2) // 2
    for opening, end in zip(starts[~fits].tolist(), ends[~fits].tolist(), strict=True):
        first = opening
        while first < end:
            start = max(opening, int(before.searchsorted(before[first] - margin)))
            stop = min(end, int(before.searchsorted(before[start] + room, "right")) - 1)
            last = end if stop == end else max(first + 1, int(before.searchsorted(before[stop] - margin, "right")) - 1)
            rows.append((start, stop, first, last))
            first = last
    whole = np.stack([starts, ends, starts, ends], axis=1)[fits & (starts < ends)]
    table = np.vstack([whole, np.array(rows, np.int64).reshape(-1, 4)])
    return table[table[:, FIRST].argsort()]


def units_in(starts: Array, stops: Array) -> Array:
    """The numbers from each start to before its stop, one run after another."""
    lengths = stops - starts
    return np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths)


def answers(windows: Array) -> tuple[Array, Array]:
    """The units that these windows answer for, and their places among all units that the windows read."""
    shift = (windows[:, STOP] - windows[:, START]).cumsum() - windows[:, STOP]
    first, last = windows[:, FIRST], windows[:, LAST]
    return units_in(first, last), units_in(first + shift, last + shift)


def by_length(windows: Array, most: int) -> list[Array]:
    """Batches that hold at most `most` units once they are padded, or else one window."""
    lengths = windows[:, STOP] - windows[:, START]
    order = np.argsort(-lengths, kind="stable")
    batches, rising, at = [], -lengths[order], 0
    while at < len(order):
        longest = int(lengths[order[at]])
        alike = int(rising.searchsorted(-0.88 * longest + 1, "right"))
        stop = min(alike, at + max(1, most // longest))
        batches.append(windows[order[at:stop]])
        at = stop
    return batches


def shuffled(windows: Array, size: int, random: np.random.Generator) -> list[Array]:
    """Batches of `size` windows in random order. Lengths are only roughly alike, so that the company changes."""
    blurred = (windows[:, STOP] - windows[:, START]) * random.uniform(0.85, 1.15, len(windows))
    batches = np.array_split(windows[blurred.argsort()], -(-len(windows) // size))
    return [batches[i] for i in random.permutation(len(batches))]


def grid_of(lengths: Array) -> dict[str, Array]:
    """How sequences that lie end to end are padded for a recurrent layer, once forwards and once reversed.

    `grid` [2, longest, n] has each step's unit, and `cells` [2, n_units] each unit's place in the flattened grid.
    Padding comes last in both directions, so it never reaches a unit.
    """
    stops, n = lengths.cumsum(), len(lengths)
    steps = np.minimum(np.arange(lengths.max())[:, None], lengths - 1)
    column, unit = np.repeat(np.arange(n), lengths), np.arange(stops[-1])
    ahead, behind = unit - (stops - lengths)[column], stops[column] - 1 - unit
    grid = np.stack([stops - lengths + steps, stops - 1 - steps])
    return {"grid": grid, "cells": np.stack([ahead, behind]) * n + column}
