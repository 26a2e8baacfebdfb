"""Hashes that are the same in every process, and a table from hashes to small numbers.

Saved models hold these hashes, so `mix` and `shorten` can never change.

The table is buckets of eight slots, a cache line each, which are searched at once: a look-up seldom takes a branch.
A key is a result of `mix`, or has at most 40 bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.arrays import address
from rubricate.compiled.lanes import prefetch
from rubricate.compiled.matrices import aligned

_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2^64 divided by the golden ratio
_VALUE = 0xFFFFFF  # a slot keeps the last 40 bits of its key above 24 bits of value + 1; an empty slot is 0
MOST_VALUES = _VALUE - 1
_SIEVE_BITS = 22
_BUCKET, _LOAD = 8, 3  # slots, and the keys in them on average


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
    """The slots of an index for that many keys."""
    return (capacity // _LOAD + 1) * _BUCKET


def empty_index(capacity: int) -> Array:
    return aligned(index_size(capacity), dtype=np.int64)


def index_of(keys: Array, values: Array | None = None) -> Array:
    """A table from each of the distinct uint32 keys to its value, or else to its position."""
    index = empty_index(len(keys))
    values = np.arange(len(keys)) if values is None else values.astype(np.int64)
    _fill(index, np.require(keys, np.uint32, ["C", "W"]), values)
    return index


def numbered(keys: Array) -> tuple[Array, Array]:
    """A number for each distinct int64 key, in order of appearance, and the first place of each."""
    return number_on(np.zeros(index_size(len(keys)), np.int64), 0, np.ascontiguousarray(keys))


def sieve_of(keys: Array) -> Array:
    """A Bloom filter of one hash for uint32 keys. It fits the processor's cache where their index does not."""
    bits = np.zeros(1 << _SIEVE_BITS, np.bool_)
    bits[keys >> 32 - _SIEVE_BITS] = True
    return np.packbits(bits, bitorder="little")


@step
def may_hold(sieve: Array, key: int) -> int:
    """0 if the key is surely not among the sieve's, and otherwise 1."""
    bit = key >> 32 - _SIEVE_BITS
    return sieve[bit >> 3] >> (bit & 7) & 1


@step
def expect_in_sieve(sieve: Array, key: int) -> None:
    prefetch(sieve, key >> 32 - _SIEVE_BITS + 3, 0)


@step
def find(index: Array, key: int) -> int:
    """The key's value, or -1."""
    return (index[_slot(index, key)] & _VALUE) - 1


@step
def expect(index: Array, key: int) -> None:
    """Say that the key will be looked for soon, so that waiting for memory overlaps other work."""
    prefetch(index, _bucket(index, key), 0)


@step
def put(index: Array, key: int, value: int) -> None:
    index[_slot(index, key)] = key << 24 | value + 1


@step
def _bucket(index: Array, key: int) -> int:
    """Its first slot, by Fibonacci hashing."""
    fraction = np.int64(np.uint64(key) * _ODD >> np.uint64(40))
    return (fraction * (len(index) >> 3) >> 24) * _BUCKET  # type: ignore[return-value]


@step
def _slot(index: Array, key: int) -> int:
    start = _bucket(index, key)
    while True:
        place = _first_fit(index, start, key << 24)
        if place < _BUCKET:
            return start + place
        start = start + _BUCKET if start + _BUCKET < len(index) else 0


@intrinsic
def _first_fit(_: Any, index: Any, start: Any, tag: Any) -> Any:
    """The first slot of a bucket that has the tag or is empty, or 8."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(64), _BUCKET)
        place = address(context, builder, index, arguments[0], [(arguments[1], start)])
        slots, wanted = builder.load(builder.bitcast(place, vector.as_pointer()), align=8, typ=vector), vector(None)
        for lane in range(_BUCKET):
            wanted = builder.insert_element(wanted, arguments[2], ir.IntType(32)(lane))
        same = builder.icmp_unsigned("<=", builder.xor(slots, wanted), vector([_VALUE] * _BUCKET))
        fits = builder.bitcast(builder.or_(same, builder.icmp_unsigned("==", slots, vector(None))), ir.IntType(_BUCKET))
        return builder.zext(builder.cttz(fits, ir.IntType(1)(0)), ir.IntType(64))

    return types.int64(index, start, types.int64), build


@kernel
def _fill(index: Array, keys: Array, values: Array) -> None:
    for i in range(len(keys)):
        expect(index, keys[min(i + 16, len(keys) - 1)])
        put(index, keys[i], values[i])


@kernel
def number_on(index: Array, n_known: int, keys: Array) -> tuple[Array, Array]:
    """As `numbered`, going on from the keys that an earlier call left in the index. Only new keys get a place."""
    numbers, fresh, count = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64), 0
    for i in range(len(keys)):
        expect(index, mix(1, keys[min(i + 16, len(keys) - 1)]))
        numbers[i] = find(index, mix(1, keys[i]))
        if numbers[i] < 0:
            numbers[i], fresh[count] = n_known + count, i
            put(index, mix(1, keys[i]), numbers[i])
            count += 1
    return numbers, fresh[:count]
