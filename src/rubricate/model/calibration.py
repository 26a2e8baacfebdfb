"""Calibration on dev data: temperature scaling, a recall bias, label consistency and Platt scaling."""

from collections.abc import Callable
from functools import partial

import msgspec
import numpy as np
from msgspec.structs import replace

from rubricate.compiled import Array
from rubricate.engines import Role, Task
from rubricate.engines.quality import count_due, f1, judge
from rubricate.lattice.tags import outside_tag
from rubricate.model.consistency import add_consistency

SURE = 1 - 1e-6  # a probability is kept this far from 0 and 1, so that it has a logit
_RECALL_BIASES = np.arange(-1, 3.01, 0.25)
_CONSISTENCIES = np.arange(0, 4.01, 1.0)


class Calibration(msgspec.Struct, frozen=True):
    inverse_temperature: float = msgspec.field(default=1.0, name="sharpness")
    """Multiplies all scores and transitions."""
    recall_bias: float = msgspec.field(default=0.0, name="eagerness")
    """Is taken off the outside tag's score, which trades precision for recall."""
    consistency: float = msgspec.field(default=0.0, name="echo")
    """The weight of label consistency within a document."""
    slope: float = 1.0
    """A span of probability p scores sigmoid(slope * logit(p) + shift) (Platt 1999)."""
    shift: float = 0.0

    def adjust(self, scores: Array, table: Array, masks: Array) -> Array:
        """Change an engine's scores in place, given the token table and mask rows."""
        scores *= self.inverse_temperature
        if self.recall_bias:
            scores[:, outside_tag(scores.shape[1])] -= self.recall_bias
        if self.consistency:
            add_consistency(scores, table, masks, self.consistency)
        return scores


def usual_calibration(engine: str, role: Role) -> Calibration:
    """The margin with which `crf` is trained makes its scores three times too large; and prose repeats its names."""
    if engine != "crf":
        return Calibration()
    if role.reads_documents:
        return Calibration(inverse_temperature=0.4)
    return Calibration(inverse_temperature=0.33, consistency=2.0 if role.by_sentence else 0.0)


def dev_f1(task: Task, dev_scores: Array, transitions: Array, calibration: Calibration) -> float | None:
    """None where the dev data has no span."""
    if not count_due(task):
        return None
    return f1(task, *_under(task, dev_scores, transitions, calibration))


def calibrate(task: Task, dev_scores: Array, transitions: Array, usual: Calibration) -> Calibration:
    """The less dev data there is, the nearer it stays to the usual one. On documents a reranker does its work."""
    n_expected = count_due(task)
    if not n_expected or task.role.reads_documents:
        return usual
    under = partial(_under, task, dev_scores, transitions)

    def best(values: Array, start: float, make: Callable[[float], Calibration]) -> Calibration:
        curve = np.array([f1(task, *under(make(value))) for value in values.tolist()])
        smooth = np.convolve(np.pad(curve, 1, "edge"), [0.25, 0.5, 0.25], "valid")
        noise = 0.1 / np.sqrt(n_expected)  # about what F1 gains by chance for each unit of change
        return make(float(values[np.argmax(smooth - np.abs(values - start) * noise)]))

    slope = _fit_logistic(*judge(task, *under(usual)))[0]
    chosen = replace(usual, inverse_temperature=round(max(0.25, usual.inverse_temperature * slope), 4))
    if task.role.unit == "token":
        chosen = best(_CONSISTENCIES, usual.consistency, lambda value: replace(chosen, consistency=value))
        # Not for lines: over a long section even a little would outweigh its heading.
        chosen = best(_RECALL_BIASES, usual.recall_bias, lambda value: replace(chosen, recall_bias=value))
    slope, shift = _fit_logistic(*judge(task, *under(chosen)))
    return replace(chosen, slope=slope, shift=shift)


def _under(task: Task, scores: Array, transitions: Array, calibration: Calibration) -> tuple[Array, Array]:
    adjusted = calibration.adjust(scores.copy(), task.units.tokens.table, task.gold.rows)
    return adjusted, transitions * calibration.inverse_temperature


def _fit_logistic(probabilities: Array, right: Array) -> tuple[float, float]:
    """Damped Newton steps on the log loss, with a Gaussian prior around slope 1 and shift 0."""
    probabilities = probabilities.clip(1 - SURE, SURE)
    x = np.stack([np.log(probabilities / (1 - probabilities)), np.ones(len(probabilities))], axis=1)
    usual, prior_precision = np.array([1.0, 0.0]), np.diag([12.0, 2.0])
    weights = np.zeros(2)
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        gradient = x.T @ (p - right) + prior_precision @ (weights - usual)
        weights -= 0.5 * np.linalg.solve((x.T * p * (1 - p)) @ x + prior_precision, gradient)
    return round(max(float(weights[0]), 0.05), 4), round(float(weights[1]), 4)
