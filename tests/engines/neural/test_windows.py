import numpy as np
import pytest

from rubricate.engines.neural.windows import answers, by_length, grid_of, shuffled, units_in, windows_of


@pytest.mark.parametrize(("room", "overlap"), [(28, 0), (28, 8), (28, 500), (64, 17)])
def test_windows_fit_and_answer_for_each_unit_once_with_context(room, overlap):
    random = np.random.default_rng(0)
    bounds = np.append(0, np.cumsum([0, 1, 300, 0, 5, 29, 28, 90]))
    before = np.append(0, random.integers(1, 13, bounds[-1]).cumsum())
    windows = windows_of(bounds, before, room, overlap)
    start, stop, first, last = windows.T
    assert (before[stop] - before[start]).max() <= room
    assert (bounds.searchsorted(start, "right") == bounds.searchsorted(stop - 1, "right")).all()
    answered, places = answers(windows)
    assert answered.tolist() == units_in(start, stop)[places].tolist() == list(range(bounds[-1]))
    assert ((start < first).any() and (last < stop).any()) == bool(overlap)


def test_batches_hold_every_window_once():
    bounds = np.append(0, np.random.default_rng(0).integers(1, 60, 200).cumsum())
    windows = windows_of(bounds, np.arange(bounds[-1] + 1), 64, 0)
    for batches in (by_length(windows, 50), shuffled(windows, 7, np.random.default_rng(0))):
        assert sorted(np.vstack(batches).tolist()) == windows.tolist()
    assert all(len(b) * (b[:, 1] - b[:, 0]).max() <= 200 for b in by_length(windows, 200))


def test_the_grid_pads_both_directions_at_the_end():
    found = grid_of(np.array([3, 1]))
    assert found["grid"].transpose(0, 2, 1).tolist() == [[[0, 1, 2], [3, 3, 3]], [[2, 1, 0], [3, 3, 3]]]
    assert [grid.ravel()[cells].tolist() for grid, cells in zip(*found.values(), strict=True)] == [[0, 1, 2, 3]] * 2
