"""The corrections to an engine's scores that are chosen on dev data."""

from collections.abc import Callable

import msgspec
import numpy as np
from msgspec.structs import replace

from rubricate.compiled import Array
from rubricate.engines import Task
from rubricate.engines.quality import f1, judge
from rubricate.lattice.tags import SINGLE
from rubricate.model.echo import add_echo

SURE = 1 - 1e-6  # a probability is kept this far from 0 and 1, so that it has a logit
_EAGERNESS = np.arange(-1, 3.01, 0.25)
_ECHOES = np.arange(0, 4.01, 1.0)


class Calibration(msgspec.Struct, frozen=True):
    sharpness: float = 1.0
    """Multiplies all scores and moves."""
    eagerness: float = 0.0
    """Is taken off the outside tag's score, which trades precision for recall."""
    echo: float = 0.0
    slope: float = 1.0
    """A span of probability p scores sigmoid(slope * logit(p) + shift) (Platt 1999)."""
    shift: float = 0.0

    def adjust(self, scores: Array, table: Array, masks: Array) -> Array:
        """Change an engine's scores in place, given the token table and mask rows."""
        scores *= self.sharpness
        if self.eagerness:
            scores[:, SINGLE * scores.shape[1] // 4] -= self.eagerness
        if self.echo:
            add_echo(scores, table, masks, self.echo)
        return scores


def usual_calibration(engine: str, by_sentence: bool) -> Calibration:
    """The margin with which `crf` is trained makes its scores three times too large; and prose repeats its names."""
    return Calibration(sharpness=0.33, echo=2.0 * by_sentence) if engine == "crf" else Calibration()


def calibrate(task: Task, dev_scores: Array, moves: Array, usual: Calibration) -> tuple[Calibration, float | None]:
    """The corrections, and dev F1 with them. The less dev data there is, the nearer they stay to the usual ones."""
    n_expected = judge(task, dev_scores, moves)[2] if task.n_dev else 0
    if not n_expected:
        return usual, None

    def under(calibration: Calibration) -> tuple[Task, Array, Array]:
        scores = calibration.adjust(dev_scores.copy(), task.units.tokens.table, task.gold.rows)
        return task, scores, moves * calibration.sharpness

    def best(values: Array, start: float, make: Callable[[float], Calibration]) -> Calibration:
        curve = np.array([f1(*under(make(value))) for value in values.tolist()])
        smooth = np.convolve(np.pad(curve, 1, "edge"), [0.25, 0.5, 0.25], "valid")
        noise = 0.1 / np.sqrt(n_expected)  # about what F1 gains by chance for each unit of change
        return make(float(values[np.argmax(smooth - np.abs(values - start) * noise)]))

    slope = _fit_logistic(*judge(*under(usual))[:2])[0]
    chosen = replace(usual, sharpness=round(max(0.25, usual.sharpness * slope), 4))
    if task.role.unit == "token":
        chosen = best(_ECHOES, usual.echo, lambda value: replace(chosen, echo=value))
        # Not for lines: over a long section even a little would outweigh its heading.
        chosen = best(_EAGERNESS, usual.eagerness, lambda value: replace(chosen, eagerness=value))
    slope, shift = _fit_logistic(*judge(*under(chosen))[:2])
    return replace(chosen, slope=slope, shift=shift), f1(*under(chosen))


def _fit_logistic(chances: Array, right: Array) -> tuple[float, float]:
    """Damped Newton steps on the log loss, with a Gaussian prior around slope 1 and shift 0."""
    chances = chances.clip(1 - SURE, SURE)
    x = np.stack([np.log(chances / (1 - chances)), np.ones(len(chances))], axis=1)
    usual, firmness = np.array([1.0, 0.0]), np.diag([12.0, 2.0])
    weights = np.zeros(2)
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (p - right) + firmness @ (weights - usual)
        weights -= 0.5 * np.linalg.solve((x.T * p * (1 - p)) @ x + firmness, slope)
    return round(max(float(weights[0]), 0.05), 4), round(float(weights[1]), 4)
