"""One layer of a model: an engine's scores, decoded so that its spans nest in those of the layers above."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, repeat

import msgspec
import numpy as np

from rubricate.compiled import Array, kernel
from rubricate.document import Span
from rubricate.engines import Engine, Unit, Units
from rubricate.lattice import prepare
from rubricate.lattice.rivals import likely_spans
from rubricate.lattice.tags import (
    END,
    FORBIDDEN,
    INSIDE,
    Mask,
    allowing,
    label_of,
    packed,
    spans_to_tags,
    starts_span,
    width_for,
)
from rubricate.model.calibration import SURE, Calibration
from rubricate.model.reranker import Reranker
from rubricate.model.sections import decode_once, in_long_lines, with_whole_lines
from rubricate.text import tokens as columns

_ALWAYS = 0.97  # of a label's spans must keep to a habit for it to become a rule
_ENOUGH = 10  # spans, to tell a label's parent
_FAIR = 0.001  # the least probability of a rival span
_MOST_PARENTS = 8


class Parent(msgspec.Struct, frozen=True):
    """Labels of one layer that stand only inside one label of a layer above. Labels are numbers."""

    layer: int
    label: int
    children: tuple[int, ...]


class Outline(msgspec.Struct, frozen=True):
    """All of a layer but its engine's weights."""

    labels: tuple[str, ...]
    unit: Unit
    by_sentence: bool
    engine: str
    bounded_by: tuple[int, ...] = msgspec.field(default=(), name="fences")
    """The layers above whose spans' edges no span of this one passes."""
    parents: tuple[Parent, ...] = ()
    calibration: Calibration = Calibration()
    once: tuple[int, ...] = ()
    """The labels that a document has one span of at most."""


class Layer:
    def __init__(self, outline: Outline, engine: Engine, reranker: Reranker | None = None) -> None:
        self.outline, self.engine, self.reranker = outline, engine, reranker
        self._transitions = prepare(engine.transitions * outline.calibration.inverse_temperature)
        self._rows = _mask_rows(outline)
        self._names = (None, *outline.labels)

    def has_no_room(self, above: Array) -> bool:
        """Whether each label stands only inside a parent, and the layers above have found none of those."""
        parents = self.outline.parents
        if sum(len(parent.children) for parent in parents) < len(self.outline.labels):
            return False
        return not any((label_of(above[parent.layer]) == parent.label).any() for parent in parents)

    def score(self, units: Units) -> tuple[Array, Mask]:
        """The calibrated score of each unit's tags, and the mask that keeps spans inside those above."""
        return self.calibrated(units, self.engine.score(units))

    def calibrated(self, units: Units, scores: Array) -> tuple[Array, Mask]:
        """As `score`, given the engine's own scores, which it changes."""
        ids = np.zeros(units.size, np.int32)
        if self.outline.unit == "line":
            ids |= in_long_lines(units) << 1 + len(self.outline.parents)
        for layer in self.outline.bounded_by:
            ids |= _edges(units.above[layer])[units.first[:-1]]
        for bit, parent in enumerate(self.outline.parents, 1):
            ids |= (label_of(units.above[parent.layer, units.first[:-1]]) != parent.label) << bit
        scores = self.outline.calibration.adjust(scores, units.tokens.table, self._rows)
        return scores, Mask(self._rows, ids)

    def find(self, units: Units, scores: Array, mask: Mask) -> tuple[Array, Array]:
        """The spans as rows of first unit, stop and label number, and the probability of each."""
        if self.reranker:
            spans, probabilities = self.reranker.choose(units, *self.rivals(units, scores, mask, self.outline.labels))
        else:
            spans, probabilities = decode_once(scores, units.bounds, mask, self._transitions, self.outline.once)
        for layer in range(len(units.above)):
            if layer not in self.outline.bounded_by:
                nesting = ~_crossing(units.above[layer], units.first[spans[:, 0]], units.first[spans[:, 1]])
                spans, probabilities = spans[nesting], probabilities[nesting]
        return spans, probabilities

    def rivals(self, units: Units, scores: Array, mask: Mask, labels: Collection[str]) -> tuple[Array, Array]:
        """As `find`, but every span of these labels that has a fair probability."""
        numbers = np.array([number for number, label in enumerate(self.outline.labels, 1) if label in labels], np.int64)
        return likely_spans(scores, units.bounds, mask, self._transitions, numbers, _FAIR)

    def locate(self, units: Units, spans: Array, probabilities: Array) -> tuple[Array, Array]:
        """A row each of document numbers, starts, ends and label numbers; and the calibrated scores, to four places."""
        calibration, tokens = self.outline.calibration, units.tokens
        return _locate(
            spans, probabilities, units.first, tokens.table, tokens.texts, calibration.slope, calibration.shift
        )

    def spans_of(self, texts: Sequence[str], units: Units, spans: Array, probabilities: Array) -> Iterator[list[Span]]:
        """Each text's spans. They are made as they are taken, so few live long enough for the garbage collector."""
        places, scores = self.locate(units, spans, probabilities)
        numbers, starts, ends, labels = places.tolist()
        words = [texts[i][start:end] for i, start, end in zip(numbers, starts, ends, strict=True)]
        rows = zip(starts, ends, map(self._names.__getitem__, labels), words, scores.tolist(), strict=True)
        made = map(tuple.__new__, repeat(Span), rows)  # skips the named tuple's own __new__
        counts = np.bincount(places[0], minlength=len(texts)).tolist()
        return (list(islice(made, count)) if count else [] for count in counts)


def tags_above(units: Units, spans: Array, n_labels: int) -> Array:
    """A layer's spans as the layers below see them: `Units.above` with one more row."""
    width, first = width_for(n_labels), units.first
    tags = spans_to_tags(len(units.tokens.table), first[spans[:, 0]], first[spans[:, 1]], spans[:, 2], width)
    return np.vstack([units.above, packed(tags, width)])


def learn_nesting(units: Units, spans: Array) -> tuple[tuple[int, ...], tuple[Parent, ...]]:
    """The boundary constraints and parents that a layer's labelled spans keep to."""
    first, stop, labels = units.first[spans[:, 0]], units.first[spans[:, 1]], spans[:, 2]
    bounded_by, homes = [], {}
    for layer, tags in enumerate(units.above):
        n_edges = np.cumsum(_edges(tags))
        if np.mean(n_edges[first] == n_edges[stop - 1]) >= 0.8:
            bounded_by.append(layer)
            for label in np.unique(labels).tolist():
                around = np.bincount(label_of(tags[first[labels == label]]))
                if around.argmax() and around.max() >= max(_ENOUGH, _ALWAYS * around.sum()):
                    homes[label] = layer, int(around.argmax())
    places = sorted(set(homes.values()))[:_MOST_PARENTS]
    parents = [Parent(*place, tuple(label for label in sorted(homes) if homes[label] == place)) for place in places]
    return tuple(bounded_by), tuple(parents)


def _edges(tags: Array) -> Array:
    """Whether a span of that layer starts or stops before each token."""
    labels = label_of(tags)
    edges = (labels > 0) & starts_span(tags)
    edges[1:] |= labels[1:] != labels[:-1]
    return edges


def _crossing(tags: Array, first: Array, stop: Array) -> Array:
    """Whether each span of tokens has one end inside a span of that layer, and the other beyond it."""
    within = np.append(~starts_span(tags), False)
    n_edges = np.cumsum(_edges(tags))
    return (n_edges[first] != n_edges[stop - 1]) & (within[first] | within[stop])


def _mask_rows(outline: Outline) -> Array:
    """Bit 0 of a row's number says that the unit follows a boundary; bit k that it is outside the k-th parent."""
    n_labels, rows = len(outline.labels), []
    for number in range(2 << len(outline.parents)):
        barred = {
            child for bit, parent in enumerate(outline.parents, 1) if number >> bit & 1 for child in parent.children
        }
        row = allowing(set(range(1, n_labels + 1)) - barred, width_for(n_labels)).reshape(4, -1)
        if number & 1:
            row[[INSIDE, END]] = FORBIDDEN
        rows.append(row.ravel())
    return with_whole_lines(np.array(rows)) if outline.unit == "line" else np.array(rows)


@kernel
def _locate(
    spans: Array, probabilities: Array, first: Array, table: Array, texts: Array, slope: float, shift: float
) -> tuple[Array, Array]:
    places, scores = np.empty((4, len(spans)), np.int64), np.empty(len(spans), np.float64)
    text = 0
    for i in range(len(spans)):
        opening, closing = first[spans[i, 0]], first[spans[i, 1]] - 1
        while opening >= texts[text + 1, 1]:
            text += 1
        places[0, i], places[3, i] = text, spans[i, 2]
        places[1, i] = table[opening, columns.START] - texts[text, 0]
        places[2, i] = table[closing, columns.END] - texts[text, 0]
        probability = min(max(probabilities[i], 1 - SURE), SURE)
        score = 1 / (1 + np.exp(-slope * np.log(probability / (1 - probability)) - shift))
        scores[i] = max(int(1e4 * score + 0.5), 1) / 1e4
    return places, scores
