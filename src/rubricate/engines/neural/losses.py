"""Minus the log-probability of the right tags, by the shared lattice or token by token."""

from typing import Any

import numpy as np
import torch

from rubricate.compiled import Array
from rubricate.lattice import likelihood, prepare
from rubricate.lattice.tags import BEGIN, END, INSIDE, Mask


class _Likelihood(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, scores: torch.Tensor, moves: torch.Tensor, bounds: Array, gold: Mask) -> torch.Tensor:
        value, *slopes = likelihood(scores.numpy(force=True), bounds, gold, prepare(moves.numpy(force=True)))
        context.save_for_backward(*(torch.from_numpy(slope).to(scores) for slope in slopes))
        return scores.new_tensor(value)

    @staticmethod
    def backward(context: Any, slope: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, None, None]:
        by_scores, by_moves = context.saved_tensors
        return slope * by_scores, slope * by_moves, None, None


def crf_loss(scores: torch.Tensor, moves: torch.Tensor, lengths: Array, gold: Mask) -> torch.Tensor:
    """A window may cut a span, and no path starts or ends inside one; so the tag at such an edge is left open."""
    bounds, ids, n_tags = np.append(0, lengths.cumsum()), gold.ids.copy(), scores.shape[1]
    for edge, planes in ((bounds[:-1], (INSIDE, END)), (bounds[1:] - 1, (BEGIN, INSIDE))):
        ids[edge[np.isin((ids[edge] - 1) // (n_tags // 4), planes)]] = 0
    return _Likelihood.apply(scores.contiguous(), moves, bounds, Mask(gold.rows, ids))


def softmax_loss(scores: torch.Tensor, gold: Mask) -> torch.Tensor:
    every, right = (torch.from_numpy(rows).to(scores) for rows in (gold.rows[0], gold.rows[gold.ids]))
    return ((scores + every).logsumexp(1) - (scores + right).logsumexp(1)).sum()
