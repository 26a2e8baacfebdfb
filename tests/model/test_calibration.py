import numpy as np
import pytest

from rubricate.engines import Knowledge, Role, Task, Units
from rubricate.lattice import decode, prepare
from rubricate.lattice.tags import SINGLE, Mask, exact_rows
from rubricate.model.calibration import Calibration, calibrate
from rubricate.model.layer import Layer, Outline
from rubricate.text.tokens import cut

OUTSIDE, FIRST, SECOND = (SINGLE * 8 + label for label in range(3))


def test_scores_of_an_engine_that_is_too_sure_become_true_shares():
    random, n = np.random.default_rng(0), 20_000
    logits = random.normal(0, 2, n)
    right = random.random(n) < 1 / (1 + np.exp(-logits))
    scores = np.full((n, 32), -200, np.float32)
    scores[:, OUTSIDE], scores[:, FIRST] = 0, 3 * logits
    units = Units.of([], cut(["w\n" * n], [True]), np.empty((0, n), np.int32), "token", True)
    gold = Mask(exact_rows(1), np.where(right, 1 + FIRST, 1 + OUTSIDE).astype(np.int32))
    task = Task(Role("token", True, 1, Knowledge()), units, gold, n, False, 0, print)

    class Fixed:
        transitions = np.zeros((2, 2))

        def score(self, _):
            return scores.copy()

    layer = Layer(
        Outline(("A",), "token", True, "crf", calibration=calibrate(task, scores, Fixed.transitions, Calibration())),
        Fixed(),
    )
    spans, probabilities = layer.find(units, *layer.score(units))
    told = layer.locate(units, spans, probabilities)[1]
    for low in (0.6, 0.75, 0.9):
        near = (low <= told) & (told < low + 0.1)
        assert right[spans[near, 0]].mean() == pytest.approx(told[near].mean(), abs=0.035)


def test_a_name_hears_its_other_places_in_its_own_text_only():
    tokens = cut(["Voss Voss VOSS", "Voss"], [False, False])
    scores = np.full((4, 32), -20, np.float32)
    scores[:2, FIRST], scores[2:, FIRST], scores[2:, SECOND] = 9, 0, 1
    Calibration(consistency=3).adjust(scores, tokens.table, exact_rows(2))
    spans, _ = decode(scores, np.arange(5), Mask(exact_rows(2), np.zeros(4, np.int32)), prepare(np.zeros((3, 3))))
    assert spans[:, 2].tolist() == [1, 1, 1, 2]
