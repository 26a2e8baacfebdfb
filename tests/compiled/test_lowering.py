import itertools
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rubricate.compiled import kernel


@kernel
def views(cube, i, start, stop):
    return cube[start:stop], cube[i, :stop], cube[start:, i], cube[-1, :, start:stop], cube[i, -2, -1]


@kernel
def walk(start, stop, step):
    count = total = 0
    for number in range(start, stop, step):
        count, total = count + 1, 3 * total + number + (number in (-2, 1, 4))
    return count, total


@pytest.mark.parametrize("strided", [False, True])
def test_indexing_agrees_with_numpy(strided):
    cube = np.arange(3 * 4 * 10).reshape(3, 4, 10)
    cube = cube[:, :, ::2] if strided else cube
    for given in itertools.product([0, 2], [-9, -1, 0, 2, 9], [-9, -1, 0, 2, 9]):
        for found, expected in zip(views(cube, *given), views.py_func(cube, *given), strict=True):
            np.testing.assert_array_equal(found, expected, strict=True)


def test_ranges_and_membership_agree_with_python():
    for given in itertools.product([-3, 0, 5], [-3, 0, 5], [-2, -1, 1, 3]):
        assert walk(*given) == walk.py_func(*given)


@pytest.mark.parametrize("index", [-1, 3])
def test_with_bounds_checks_a_negative_variable_is_as_wrong_as_one_past_the_end(index):
    script = f"import numpy; from test_lowering import views; views(numpy.ones((3, 3, 3)), {index}, 0, 1)"
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": str(Path(__file__).parent)}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert "IndexError: an index is out of bounds at test_lowering.py" in run.stderr
