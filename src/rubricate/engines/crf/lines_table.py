"""The lines of a batch as a table: a column for each trait, and a column of line numbers for each link."""

import numpy as np

from rubricate.compiled import Array

_MAGNITUDES = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024])


class LineTable:
    """A trait is a small number or a hash, and 0 where it does not apply. A link is -1 where it leads nowhere."""

    def __init__(self, bounds: Array) -> None:
        self.index = np.arange(bounds[-1])
        self.document = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        self.start, self.stop = bounds[self.document], bounds[self.document + 1]
        self.traits: dict[str, Array] = {}
        self.links: dict[str, Array] = {"": self.index}

    def last(self, chosen: Array) -> Array:
        """For each line, the nearest chosen one before it in its document."""
        found = np.maximum.accumulate(np.concatenate([[-1], np.where(chosen, self.index, -1)]))[:-1]
        return np.where(found >= self.start, found, -1)

    def next(self, chosen: Array) -> Array:
        size = len(chosen)
        found = np.minimum.accumulate(np.concatenate([[size], np.where(chosen, self.index, size)[::-1]]))[-2::-1]
        return np.where(found < self.stop, found, -1)

    def heads(self, opens: Array) -> tuple[Array, Array]:
        """Given the lines that open a span: the first line of each line's span, and the one after that."""
        head = np.where(opens, self.index, np.maximum(self.last(opens), self.start))
        return head, np.minimum(head + 1, self.stop - 1)

    def quantile(self, values: Array, share: float) -> Array:
        """For each line, that quantile of the values in its document."""
        return values[np.lexsort((values, self.document))][self.start + (share * (self.stop - self.start)).astype(int)]

    def mean(self, values: Array) -> Array:
        return np.bincount(self.document, values)[self.document] / (self.stop - self.start)


def at(values: Array, lines: Array, otherwise: int = 0) -> Array:
    """The values of linked lines."""
    return np.where(lines >= 0, values[lines], values.dtype.type(otherwise))


def joined(*columns: Array) -> Array:
    """One hash of several columns."""
    state = np.ones(len(columns[0]), np.int64)
    for column in columns:
        state = (state + column) * 0x100000001B3
    return state


def graded(values: Array, *limits: float) -> Array:
    """1, and one more for each limit that a value is over."""
    return 1 + np.array(limits).searchsorted(values)


def magnitudes(numbers: Array) -> Array:
    return 1 + _MAGNITUDES.searchsorted(numbers, "right")
