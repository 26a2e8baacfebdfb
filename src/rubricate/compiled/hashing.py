"""Hashes that are the same in every process, and a table from hashes to row numbers.

Saved models hold these hashes, so `mix` and `shorten` can never change.
"""

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.lanes import prefetch

_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2^64 divided by the golden ratio
_VALUE = 0xFFFFFF  # a slot keeps 40 bits of the hash above 24 bits of value + 1; an empty slot is 0
MOST_VALUES = _VALUE - 1


@step
def mix(state: int, value: int) -> int:
    """The 64-bit hash of whatever gave `state`, followed by `value`."""
    product = (
        np.uint64(state) ^ np.uint64(value)
    ) * _ODD  # unsigned, since LLVM takes a signed product not to overflow
    return np.int64(product ^ (product >> np.uint64(32)))  # type: ignore[return-value]


@step
def shorten(state: int) -> int:
    """The 32 bits of a hash that are stored."""
    return (state >> 32) & 0xFFFFFFFF


@step
def index_size(capacity: int) -> int:
    """The slots of an index for that many keys: a power of two, with most of them left empty."""
    size = 1
    while size <= 5 * capacity // 2:
        size *= 2
    return size


def empty_index(capacity: int) -> Array:
    return np.zeros(index_size(capacity), np.int64)


def index_of(keys: Array) -> Array:
    """A table from each of the distinct uint32 keys to its position."""
    index = empty_index(len(keys))
    _fill(index, np.require(keys, np.uint32, ["C", "W"]))
    return index


@step
def find(index: Array, key: int) -> int:
    """The key's value, or -1."""
    return (index[_slot(index, mix(1, key))] & _VALUE) - 1


@step
def expect(index: Array, key: int) -> None:
    """Say that the key will be looked for soon, so that waiting for memory overlaps other work."""
    prefetch(index, mix(1, key) & (len(index) - 1), 0)


@step
def put(index: Array, key: int, value: int) -> None:
    hashed = mix(1, key)
    index[_slot(index, hashed)] = (hashed & ~_VALUE) | (value + 1)


@step
def _slot(index: Array, hashed: int) -> int:
    last = len(index) - 1
    slot = hashed & last
    while (index[slot] != 0) & ((index[slot] ^ hashed) & ~_VALUE != 0):  # one branch, which is seldom taken
        slot = (slot + 1) & last
    return slot


@kernel
def _fill(index: Array, keys: Array) -> None:
    for i in range(len(keys)):
        expect(index, keys[min(i + 16, len(keys) - 1)])
        put(index, keys[i], i)
