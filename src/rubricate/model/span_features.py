"""The features of a whole candidate span, for the reranker: its form, and how it agrees with the rest of its document.

Saved models hold a weight for each by its position, so none changes its place or its meaning. All labels share them.
"""

from typing import NamedTuple

import numpy as np

from rubricate.compiled import Array
from rubricate.compiled.hashing import numbered
from rubricate.engines import Units
from rubricate.engines.crf.lines_table import joined
from rubricate.engines.crf.styles import runs_of
from rubricate.lattice.tags import label_of, starts_span
from rubricate.model.calibration import SURE
from rubricate.text.tokens import END, FLAGS, FOLDED, FORM, NEW_LINE, SHAPE, SPACED, START, WIDE

_GAP = SPACED | WIDE | NEW_LINE

# Where the fit starts from, and what a model has that had no dev data; in the order of `Candidates.features`.
USUAL_WEIGHTS = np.array(
    [
        *(-0.3, 0.8),  # a bias, and the lattice's logit
        *(0.3, 0.3, 0.8, 0),  # among the label's candidates: all are weak, how far behind, the best, too many
        *(0.5, -3, 0.4),  # a known value, a cut number, the rivals that it overlaps
        *(0.2, 0.2, -0.2),  # the same text elsewhere: with this label, for a single label, with another
        *(0.3, -0.3, 0.2) * 4,  # for each manner: the share of its label's spans, of other labels in it, the count
        -0.2,  # its label's spans elsewhere
        *(-0.5, 1, 0.3, 0),  # a steady number of values: any, among the best, behind a namesake, behind another mention
    ]
)


class Habits(NamedTuple):
    """What the training data says of each label."""

    present: Array
    """float32 [n_labels + 1]: the share of documents that have it."""
    single: Array
    """The share of those that have it just once."""
    usual: Array
    """The median number of its different values in those."""
    steady: Array
    """The share of those that have that number."""


class Candidates:
    """Spans of tokens that may overlap, in order of their starts, each with its probability in the lattice."""

    def __init__(self, units: Units, spans: Array, probabilities: Array) -> None:
        self.units, self.table, self.probabilities = units, units.tokens.table, probabilities
        self.first, self.stop, self.label = spans.T
        self.document = units.bounds.searchsorted(self.first, "right") - 1
        self.content = contents(units, spans)
        flags = self.table[:, FLAGS]
        self._gaps = np.append(flags & _GAP, SPACED | NEW_LINE)
        self._lines = np.cumsum(flags & NEW_LINE != 0)
        self._cells = np.cumsum(flags & (NEW_LINE | WIDE) != 0)
        self._line = self._lines[self.first]

    def features(self, habits: Habits, is_known: Array) -> Array:
        """float64 [n, len(USUAL_WEIGHTS)]. `is_known` says that the training data had that value under that label."""
        p, label = self.probabilities.clip(1 - SURE, SURE), self.label
        own = _numbered(self.document, label)
        mass, best = np.bincount(own, p)[own], _highest(own, p)
        present, single = habits.present[label], habits.single[label]
        columns = [
            np.ones(len(p)),
            np.log(p / (1 - p)).clip(-9, 6),
            -present * np.log(np.minimum(mass, 1)),
            single * np.log(p / best),
            single * present * (p == best),
            single * np.log(np.maximum(mass, 1)),
            is_known,
            self._splits_number(self.first) | self._splits_number(self.stop),
            self._overlapping(p),
        ]
        same_text = self._elsewhere(self.content, label)
        columns += [np.log1p(4 * same_text), single * np.log1p(4 * same_text)]
        columns.append(np.log1p(4 * np.maximum(self._elsewhere(self.content) - same_text, 0)))
        peers = self._elsewhere(label)
        for key in self._manners():
            alike, anything = self._elsewhere(key, label), self._elsewhere(key)
            columns += [alike / (peers + 0.5), np.maximum(anything - alike, 0) / (anything + 0.5), np.minimum(alike, 1)]
        columns.append(np.minimum(peers, 2))
        columns += self._among_values(p, habits)
        return np.stack(columns, axis=1)

    def _among_values(self, p: Array, habits: Habits) -> list[Array]:
        """For a label that has much the same number of values in every document, as the parties of a contract do:
        whether this value is among that many best ones, and how far it is behind another that opens with its word.
        """
        value, firsts = numbered(joined(self.document, self.label, self.content))
        best = _highest(value, p)
        own = _numbered(self.document, self.label)[firsts]
        order = np.lexsort((-best[firsts], own))
        ranks = np.empty(len(firsts))
        ranks[order] = np.arange(len(order)) - own[order].searchsorted(own[order])
        rank, usual = ranks[value], habits.usual[self.label]
        steady = np.where(usual > 1, habits.steady[self.label], 0)
        namesake = _highest(_numbered(self.document, self.label, self.table[self.first, FOLDED]), p)
        return [steady, steady * (rank < usual), steady * np.log(best / namesake), steady * np.log(p / best)]

    def _manners(self) -> list[Array]:
        """The ways in which a document sets the spans of a label alike: style, separators, order and column."""
        table, first, last, runs = self.table, self.first, self.stop - 1, runs_of(self.units)
        run = runs.of_token
        in_run = (np.diff(run, prepend=-1, append=-1) == 0) & (self._gaps & NEW_LINE == 0)  # at each edge of a token
        parent = depth = np.zeros(len(first), np.int64)
        if len(self.units.above):
            tags = self.units.above[-1]
            opening = np.maximum.accumulate(np.where(starts_span(tags), self._lines, 0))
            parent, depth = label_of(tags[first]), np.minimum(self._line - opening[first], 3)
        line_ends = np.append(self._cells[self._lines.searchsorted(np.arange(1, self._lines[-1] + 1), "right") - 1], 0)
        cells_after = line_ends[self._line - 1] - self._cells[first]
        manners = [
            (runs.style[run[first]], runs.style[run[last]], in_run[first], in_run[self.stop]),
            (self._separator(first - 1, first), self._separator(self.stop, self.stop)),
            (depth, self._gaps[first] & NEW_LINE, self._label_before()),
            (cells_after, self._gaps[first] & NEW_LINE, table[last, SHAPE]),
        ]
        return [_numbered(parent, *columns) for columns in manners]

    def _elsewhere(self, *keys: Array) -> Array:
        """The summed probability of the candidates that have the same keys, on the other lines of the document."""
        whole, near = _numbered(self.document, *keys), _numbered(self._line, *keys)
        return np.maximum(
            np.bincount(whole, self.probabilities)[whole] - np.bincount(near, self.probabilities)[near], 0
        )

    def _overlapping(self, p: Array) -> Array:
        """The summed probability of the other candidates that share a token with each."""
        by_stop = self.stop.argsort(kind="stable")
        started = np.append(0, p.cumsum())[self.first.searchsorted(self.stop)]
        ended = np.append(0, p[by_stop].cumsum())[self.stop[by_stop].searchsorted(self.first, "right")]
        return np.minimum(started - ended - p, 2)

    def _label_before(self) -> Array:
        """The label of the last probable span before each, on its line or the one before; or 0."""
        sure = np.flatnonzero(self.probabilities > 0.5)
        before = np.append(sure, -1)[self.stop[sure].searchsorted(self.first, "right") - 1]
        is_near = (before >= 0) & (self.document[before] == self.document)
        is_near &= self._line - self._lines[self.stop[before] - 1] <= 1
        return np.where(is_near, self.label[before], 0)

    def _separator(self, token: Array, edge: Array) -> Array:
        """What parts a span from its neighbour: a line end, a tab, or a sign or short word."""
        row = self.table[token % len(self.table)]
        gap = self._gaps[edge] & (NEW_LINE | WIDE)
        return np.where((gap == 0) & (row[:, END] - row[:, START] <= 2), row[:, FOLDED], gap)

    def _splits_number(self, edge: Array) -> Array:
        """Whether an edge lies against the point or comma between two digits."""
        codes = self.units.tokens.codes
        at = self.table[edge % len(self.table), START]
        before, left, right, after = (codes[(at + step).clip(0, len(codes) - 1)] for step in (-2, -1, 0, 1))
        point_follows = _is_digit(left) & _is_point(right) & _is_digit(after)
        point_precedes = _is_digit(before) & _is_point(left) & _is_digit(right)
        return (self._gaps[edge] == 0) & (point_follows | point_precedes)


def contents(units: Units, spans: Array) -> Array:
    """A hash of each span's words and digits, whatever their case and spacing."""
    table = units.tokens.table
    is_number = _is_digit(units.tokens.codes[table[:, END] - 1])
    sums = np.append(0, np.where(is_number, table[:, FORM], table[:, FOLDED]).cumsum())
    return sums[spans[:, 1]] - sums[spans[:, 0]]


def _is_digit(codes: Array) -> Array:
    return (codes >= 0x30) & (codes <= 0x39)


def _is_point(codes: Array) -> Array:
    return (codes == 0x2C) | (codes == 0x2E)


def _highest(groups: Array, values: Array) -> Array:
    """For each value, the highest of its group."""
    highest = np.zeros(len(values))
    np.maximum.at(highest, groups, values)
    return highest[groups]


def _numbered(*columns: Array) -> Array:
    """A number for each distinct row. Unlike a result of `joined`, it can be joined again without colliding."""
    return numbered(joined(*columns))[0]
