"""Two corrections that are chosen on dev data: how eager a layer is, and what its probabilities are worth."""

import msgspec
import numpy as np

from rubricate.compiled import Array
from rubricate.engines import Task
from rubricate.engines.quality import f1, judge
from rubricate.lattice.tags import SINGLE

_EAGERNESS = np.arange(-1, 5.01, 0.5)
SURE = 1 - 1e-6  # a probability is kept this far from 0 and 1, so that it has a logit


class Calibration(msgspec.Struct, frozen=True):
    """`eagerness` is taken off the outside tag's score. A span scores sigmoid(slope * logit(p) + shift) (Platt)."""

    eagerness: float = 0.0
    slope: float = 1.0
    shift: float = 0.0

    def lean(self, scores: Array) -> Array:
        scores[:, SINGLE * scores.shape[1] // 4] -= self.eagerness
        return scores


def calibrate(task: Task, dev_scores: Array, moves: Array) -> Calibration:
    """The less dev data there is, the nearer both stay to no correction."""
    n_expected = judge(task, dev_scores, moves)[2] if task.n_dev else 0
    if not n_expected:
        return Calibration()
    curve = np.array([f1(task, Calibration(value).lean(dev_scores.copy()), moves) for value in _EAGERNESS])
    smooth = np.convolve(np.pad(curve, 1, "edge"), [0.25, 0.5, 0.25], "valid")
    eagerness = float(_EAGERNESS[np.argmax(smooth - np.abs(_EAGERNESS) * 0.5 / n_expected)])
    chances, right, _ = judge(task, Calibration(eagerness).lean(dev_scores.copy()), moves)
    return Calibration(eagerness, *_fit_logistic(chances.clip(1 - SURE, SURE), right))


def _fit_logistic(chances: Array, right: Array) -> tuple[float, float]:
    """Damped Newton steps on the log loss, with a Gaussian prior around slope 1 and shift 0."""
    x = np.stack([np.log(chances / (1 - chances)), np.ones(len(chances))], axis=1)
    usual, firmness = np.array([1.0, 0.0]), np.diag([12.0, 2.0])
    weights = np.zeros(2)
    for _ in range(40):
        p = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (p - right) + firmness @ (weights - usual)
        weights -= 0.5 * np.linalg.solve((x.T * p * (1 - p)) @ x + firmness, slope)
    return round(max(float(weights[0]), 0.05), 4), round(float(weights[1]), 4)
