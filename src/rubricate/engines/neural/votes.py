"""Letting a word's other mentions in its document vote on its label: "Vrane" after "Mrs Zephira Vrane"."""

import numpy as np

from rubricate.compiled import Array
from rubricate.engines import Task
from rubricate.engines.neural.cues import kin_of
from rubricate.engines.quality import f1
from rubricate.lattice import marginals, prepare
from rubricate.lattice.tags import Mask, allowing
from rubricate.text.tokens import Tokens

_WEIGHTS = (0.0, 1.0, 2.0, 3.0, 4.0, 6.0)


def votes_on(scores: Array, tokens: Tokens, bounds: Array, moves: Array) -> Array:
    """For each tag, the mean probability of its label at the other mentions. `scores` may stop early."""
    width, kin = scores.shape[1] // 4, kin_of(tokens)[: len(scores)]
    anything = Mask(allowing(range(1, len(moves)), width)[None], np.zeros(len(scores), np.int32))
    chances = marginals(scores, bounds, anything, prepare(moves)).reshape(-1, 4, width).sum(axis=1)
    n_others, votes = np.maximum(np.bincount(kin)[kin] - 1, 1), np.zeros_like(chances)
    for label in range(1, len(moves)):
        votes[:, label] = (np.bincount(kin, chances[:, label])[kin] - chances[:, label]) / n_others
    return np.tile(votes, 4)


def weigh_votes(task: Task, dev_scores: Array, moves: Array) -> tuple[float, Array]:
    """The weight that does best on the dev data, and the dev scores with it."""
    votes = votes_on(dev_scores, task.units.tokens, task.dev_bounds, moves)
    weight = max(_WEIGHTS, key=lambda weight: f1(task, dev_scores + weight * votes, moves))
    return weight, dev_scores + weight * votes
