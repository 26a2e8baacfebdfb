import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from rubricate.compiled import kernel
from rubricate.compiled.hashing import find, index_of, mix, numbered
from rubricate.compiled.lanes import exp, load, store
from rubricate.compiled.matrices import add_product, aligned, on_cache_line, sum_rows


@numba.njit
def exponentials(values):
    for row in range(len(values)):
        store(values, row, 0, exp(load(values, row, 0)))


@numba.njit
def affine(out, table, rows, left, right):
    for i in range(len(rows)):
        sum_rows(out, i, 0, table, rows[i], 0.5)
    add_product(out, left, right)


@numba.njit
def look_up(index, keys):
    return [find(index, key) for key in keys], mix(mix(7, 142), -5)


def test_exp():
    values = np.linspace(-80, 0, 4000, dtype=np.float32).reshape(-1, 8)
    expected = np.exp(values.astype(float))
    exponentials(values)
    assert values == pytest.approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize("n", [1, 4, 7])
def test_sums_and_products_agree_with_numpy(n):
    random = np.random.default_rng(n)
    table, rows = random.integers(-127, 128, (9, 64), np.int8), random.integers(0, 12, (n, 5))
    left, right = random.normal(size=(n, 11)).astype("f"), random.normal(size=(11, 64)).astype("f")
    affine(out := np.empty((n, 64), "f"), table, rows, left, right)
    assert out == pytest.approx(np.pad(table, ((0, 3), (0, 0)))[rows].sum(axis=1) / 2 + left @ right, abs=1e-3)


def test_an_array_is_copied_unless_kernels_can_take_it_as_it_is():
    room = aligned(4, 32)
    room[:] = np.arange(128).reshape(4, 32)
    assert on_cache_line(room) is room
    for array in (room[:, :16], room.ravel()[1:], np.frombuffer(room.data.toreadonly(), "f")):
        copy = on_cache_line(array)
        assert copy is not array and on_cache_line(copy) is copy and np.array_equal(copy, array)


def test_the_index_finds_its_keys_and_no_others_and_the_hash_is_as_defined():
    def by_hand(state, value):
        product = (state ^ value) * 0x9E3779B97F4A7C15 % 2**64
        return product ^ product >> 32

    keys = np.random.default_rng(0).choice(2**32, 20_000, replace=False).astype(np.uint32)
    places, hashed = look_up(index_of(keys[:10_000]), keys)
    assert places == [*range(10_000), *[-1] * 10_000]
    assert hashed % 2**64 == by_hand(by_hand(7, 142), -5)


def test_an_index_keeps_the_values_that_it_is_given():
    keys, values = np.array([7, 2**32 - 1, 0], np.uint32), np.array([65535, 0, 3], np.uint16)
    assert look_up(index_of(keys, values), np.array([0, 1, 7, 2**32 - 1], np.uint32))[0] == [3, -1, 65535, 0]


def test_keys_are_numbered_as_they_appear_even_if_only_their_high_bits_differ():
    numbers, firsts = numbered(np.array([5, 5 + 2**50, 5, -1, 5 + 2**50]))
    assert (numbers.tolist(), firsts.tolist()) == ([0, 1, 0, 2, 1], [0, 1, 3])


def test_only_the_first_run_compiles_and_says_so(tmp_path):
    script = "import numpy; from rubricate.compiled.hashing import index_of; index_of(numpy.arange(3))"
    script += "; import sys; print('numba.np.linalg' in sys.modules)"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True) for _ in range(2)]
    assert [(run.returncode, b"Compiling" in run.stderr) for run in runs] == [(0, True), (0, False)]
    assert [run.stdout.strip() for run in runs] == [b"True", b"False"]  # the second leaves the compiler unloaded
    assert list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize("damage", [lambda data: data[:100], lambda data: data[:900] + bytes(900) + data[1800:]])
def test_a_damaged_kernel_is_compiled_again_and_kept(tmp_path, monkeypatch, damage):
    def double(number):
        return 2 * number

    def loads():
        compiled = kernel(double)
        assert compiled(21) == 42
        return bool(compiled.stats.cache_hits)

    monkeypatch.setattr("rubricate.compiled.cache._folder_of", lambda _: tmp_path)
    assert [loads(), loads()] == [False, True]
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(damage(stored.read_bytes()))
    assert [loads(), loads()] == [False, True]
