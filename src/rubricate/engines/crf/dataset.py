"""Turning a task into arrays for the inner loop: which features get weights, and how units are cut into segments."""

from itertools import pairwise

import numpy as np

from rubricate.compiled import Array, kernel
from rubricate.compiled.hashing import MOST_VALUES, find, index_of
from rubricate.engines import Task
from rubricate.engines.crf.buffers import TrainingSet
from rubricate.engines.crf.features import CENTRE, WINDOW, Features
from rubricate.engines.crf.settings import Settings
from rubricate.lattice.tags import is_exact, label_of, outside_id, outside_tag, packed, starts_span

_MOST_WEIGHTS = 48_000_000  # of the linear part, which bounds the memory of training
_SEGMENT = 48  # units


def training_set(task: Task, features: Features, known: Array, settings: Settings) -> tuple[TrainingSet, Array]:
    """The training set, and the key of each row of the weights, the `known` ones first. Changes `features`."""
    windows = _windows(features.item_ids, task.units.bounds)
    keys = _choose_keys(task, features, windows, known, settings.least_documents)
    items, _, own = features.to_rows(index_of(keys))
    groups = (keys & 3).astype(np.uint8)
    dropout = settings.word_dropout * (1 + 8 / (1 + np.bincount(features.item_ids)))
    word_dropout = (255 * np.minimum(1, dropout)).astype(np.uint8)
    return TrainingSet(*items.bags, items.vectors, windows, *own, groups, word_dropout, *task.gold), keys


def segments_of(task: Task) -> Array:
    """int64 [n, 2]: the first unit and the stop of each sequence, long ones cut where no labelled span is."""
    bounds, outside = task.units.bounds, ~_in_span(task)
    lengths = np.diff(bounds)
    places = 1 + np.flatnonzero(outside[:-1] & outside[1:] & np.repeat(lengths > 2 * _SEGMENT, lengths)[1:])
    cuts = np.union1d(bounds, places[np.diff(places // _SEGMENT, prepend=-1) > 0])
    segments = np.stack([cuts[:-1], cuts[1:]], axis=1)
    return segments[np.maximum.reduceat(task.gold.ids, cuts[:-1]) > 0]  # of the others nothing is known


def transition_frequencies(task: Task) -> Array:
    """log P(next label | label), where a run of outside units counts as one span of label 0 that goes on for free."""
    n_tags, n = task.gold.rows.shape[1], task.role.n_labels + 1
    tags = packed(np.where(_in_span(task), task.gold.ids - 1, outside_tag(n_tags)), n_tags // 4)
    bounds = task.units.bounds[0 if task.may_learn_dev else task.n_dev :]
    opens = np.flatnonzero(starts_span(tags))
    opens = opens[opens >= bounds[0]]
    path = np.insert(label_of(tags[opens]), opens.searchsorted(bounds), 0)
    counts = np.bincount(path[:-1] * n + path[1:], minlength=n * n).reshape(n, n) + 0.3
    counts[0, 0] = counts[0, 1:].sum()
    transitions = np.log(counts / counts.sum(axis=1, keepdims=True))
    transitions[0, 0] = 0
    return transitions


def _in_span(task: Task) -> Array:
    ids, n_tags = task.gold.ids, task.gold.rows.shape[1]
    return is_exact(ids, n_tags) & (ids != outside_id(n_tags))


def _windows(item_ids: Array, bounds: Array) -> Array:
    spaced = np.arange(len(item_ids)) + CENTRE * np.repeat(np.arange(1, len(bounds)), np.diff(bounds))
    items = np.zeros(len(item_ids) + CENTRE * len(bounds), np.int32)
    items[spaced] = item_ids
    return np.lib.stride_tricks.sliding_window_view(items, WINDOW)[spaced - CENTRE]


def _choose_keys(task: Task, features: Features, windows: Array, known: Array, least_documents: int) -> Array:
    """Features that are met twice, or once in a span, most frequent first."""
    weights = 1.0 + _in_span(task)
    weights[: 0 if task.may_learn_dev else task.dev_bounds[-1]] = 0
    n_items = len(features.items.vectors)
    item_weights = np.stack([np.bincount(column, weights, n_items) for column in windows.T], axis=1).ravel()
    keys = np.sort(np.concatenate([features.items.bags.values, features.own.values]))
    keys = keys[np.append(True, keys[1:] != keys[:-1])][:MOST_VALUES]
    index, counts = index_of(keys), np.zeros(len(keys))
    for bags, bag_weights in ((features.items.bags, item_weights), (features.own, weights)):
        _count(index, *bags, bag_weights, counts)
    bounds = task.units.bounds[0 if task.may_learn_dev else task.n_dev :]
    if task.role.unit == "line" and len(bounds) > 4 * least_documents > 4:
        n_documents = np.zeros(len(keys), np.int32)
        for start, stop in pairwise(features.own.bounds[bounds]):
            n_documents[keys.searchsorted(np.unique(features.own.values[start:stop]))] += 1
        counts[n_documents < least_documents] = 0
    counts[np.isin(keys, known)] = 0
    chosen = np.flatnonzero(counts >= 2)
    chosen = chosen[np.argsort(-np.minimum(counts[chosen], 32767).astype(np.int16), kind="stable")]
    return np.concatenate([known, keys[chosen[: _MOST_WEIGHTS // task.gold.rows.shape[1]]]])


@kernel
def _count(index: Array, values: Array, bounds: Array, weights: Array, counts: Array) -> None:
    for i in range(len(weights)):
        for j in range(bounds[i], bounds[i + 1]):
            row = find(index, values[j])
            if row >= 0:
                counts[row] += weights[i]
