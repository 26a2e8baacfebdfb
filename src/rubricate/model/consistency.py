"""Label consistency: a capitalised token's scores gain the mean label distribution of its word elsewhere."""

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.hashing import find, index_size, mix, put
from rubricate.compiled.lanes import LANES, exp, largest, load, maximum, spread, store, total
from rubricate.lattice.tags import FORBIDDEN
from rubricate.text.tokens import CAPITAL, FLAGS, FOLDED, NEW_TEXT


@kernel
def add_consistency(scores: Array, table: Array, exists: Array, strength: float) -> None:
    """For each capitalised token: scores[label] += strength * the label's mean share at the word's other places.

    A share is the softmax of that place's own scores, summed over the label's tags. `exists` is a mask with one row.
    """
    n, width = len(scores), scores.shape[1] // 4
    index, words, counts = np.zeros(index_size(n), np.int64), np.empty(n, np.int64), np.zeros(n, np.int64)
    _number_names(table[:n], index, words, counts)
    shares, sums = np.empty((n, width), np.float32), np.zeros((n, width), np.float32)
    for i in range(n):
        if words[i] >= 0 and counts[words[i]] > 1:
            _label_distribution(scores, i, exists, shares)
            for at in range(0, width, LANES):
                store(sums, words[i], at, load(sums, words[i], at) + load(shares, i, at))
    for i in range(n):
        if table[i, FLAGS] & CAPITAL and counts[words[i]] > 1:
            weight = strength / (counts[words[i]] - 0.5)  # one other place counts for less than many
            for at in range(0, width, LANES):
                bonus = (load(sums, words[i], at) - load(shares, i, at)) * weight
                for tag in range(at, 4 * width, width):
                    store(scores, i, tag, load(scores, i, tag) + bonus)


@step
def _number_names(table: Array, index: Array, words: Array, counts: Array) -> None:
    """Number the words that are capitalised somewhere in their text, and count their places; others get -1."""
    n_words = 0
    for numbering in (True, False):
        text = 0
        for i in range(len(table)):
            text += table[i, FLAGS] & NEW_TEXT
            key = mix(table[i, FOLDED], text)
            if not numbering:
                words[i] = find(index, key)
                counts[max(words[i], 0)] += words[i] >= 0
            elif table[i, FLAGS] & CAPITAL and find(index, key) < 0:
                put(index, key, n_words)
                n_words += 1


@step
def _label_distribution(scores: Array, i: int, exists: Array, shares: Array) -> None:
    width, best = shares.shape[1], spread(FORBIDDEN)
    for at in range(0, 4 * width, LANES):
        best = maximum(best, load(scores, i, at) + load(exists, 0, at))
    peak, mass = largest(best), 0.0
    for at in range(0, width, LANES):
        summed = spread(0.0)
        for tag in range(at, 4 * width, width):
            summed += exp(maximum(load(scores, i, tag) + load(exists, 0, tag) - peak, -40.0))
        store(shares, i, at, summed)
        mass += total(summed)
    for at in range(0, width, LANES):
        store(shares, i, at, load(shares, i, at) / mass)
