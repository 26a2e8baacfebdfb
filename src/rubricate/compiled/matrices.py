"""Products of small matrices.

A BLAS would start threads of its own, and rounds a row differently according to the rows beside it; here a document
gets the same scores alone and in a batch.
"""

import math
from typing import Any

import numpy as np
from llvmlite.binding import get_host_cpu_features

from rubricate.compiled import Array, stage, step
from rubricate.compiled.lanes import WIDE, load_if_any, load_wide, prefetch, store, zeros

_AT_ONCE = 4 if get_host_cpu_features().get("avx512f") else 2  # rows of a product whose sums fit the registers


def aligned(*shape: int, dtype: Any = np.float32) -> Array:
    """Zeros that start on a cache line, so that no load of lanes straddles two and a short row lies in few."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    skip = -room.ctypes.data % 64
    return room[skip : skip + size].view(dtype).reshape(shape)


def on_cache_line(array: Array) -> Array:
    """The array if it is as `aligned` makes them, and otherwise a copy that is."""
    if array.flags.writeable and array.flags.c_contiguous and not array.ctypes.data % 64:
        return array
    copy = aligned(*array.shape, dtype=array.dtype)
    copy[...] = array
    return copy


@stage
def add_product(out: Array, left: Array, right: Array) -> None:
    """out[:n, :m] += left[n, k] @ right[k, m], where m is a multiple of 32, in blocks that stay in registers."""
    last = left.shape[0] - 1
    for at in range(0, right.shape[1], WIDE):
        for a in range(0, last + 1, _AT_ONCE):
            b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)  # a short block repeats its last row
            w, x, y, z = load_wide(out, a, at), load_wide(out, b, at), load_wide(out, c, at), load_wide(out, d, at)
            for k in range(left.shape[1]):
                row = load_wide(right, k, at)
                w, x = w + row * left[a, k], x + row * left[b, k]
                y, z = y + row * left[c, k], z + row * left[d, k]
            store(out, a, at, w)
            store(out, b, at, x)
            if _AT_ONCE == 4:
                store(out, c, at, y)
                store(out, d, at, z)


@step
def fetch_rows(matrix: Array, rows: Array) -> None:
    """Say that these rows will be summed soon."""
    for offset in range(0, matrix.strides[0], 64):
        for row in rows:
            prefetch(matrix, min(row, len(matrix)), offset)


@step
def sum_rows(out: Array, row: int, column: int, matrix: Array, rows: Array, scale: float) -> None:
    """out[row, column:] = scale * the sum of those `rows` that the matrix has. Its width is a multiple of 32."""
    for at in range(0, matrix.shape[1], WIDE):
        summed = zeros(matrix)
        for source in rows:
            summed += load_if_any(matrix, source, at)
        store(out, row, column + at, summed * scale)
