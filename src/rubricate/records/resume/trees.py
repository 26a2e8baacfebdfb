"""Gradient-boosted decision trees (Friedman 2001), kept as arrays."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from rubricate.compiled import Array, kernel

FILE = Path(__file__).parents[2] / "builtin" / "resume_trees.npz"


class Trees:
    """Complete binary trees in heap order: node i sends a row to 2i + 2 if its feature is over the threshold."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.names: list[str] = arrays["names"].tolist()
        self._values_of = itemgetter(*self.names)
        self.features = arrays["features"]  # [n_trees, n_leaves - 1]
        self.thresholds = arrays["thresholds"]  # the same
        self.leaves = arrays["leaves"]  # [n_trees, n_leaves], in log-odds

    def probabilities(self, groups: Sequence[Sequence[Mapping[str, float]]]) -> list[list[float]]:
        """For each group, those of its rows. One pass serves all, since fetching the trees takes longest."""
        values = chain.from_iterable(self._values_of(row) for rows in groups for row in rows)
        table = np.fromiter(values, np.float32).reshape(-1, len(self.names))
        found = iter(_run(table, self.features, self.thresholds, self.leaves).tolist())
        return [list(islice(found, len(rows))) for rows in groups]


@kernel
def _run(table: Array, features: Array, thresholds: Array, leaves: Array) -> Array:
    n_inner, odds = features.shape[1], np.zeros(len(table), np.float64)
    for tree in range(len(features)):
        for row in range(len(table)):
            node = 0
            while node < n_inner:
                node = 2 * node + 1 + (table[row, features[tree, node]] > thresholds[tree, node])
            odds[row] += leaves[tree, node - n_inner]
    for row in range(len(table)):
        odds[row] = 1 / (1 + np.exp(-odds[row]))
    return odds


@cache
def shipped_trees(name: str) -> Trees:
    with np.load(FILE) as stored:
        return Trees({key: stored[f"{name}/{key}"] for key in ("names", "features", "thresholds", "leaves")})
