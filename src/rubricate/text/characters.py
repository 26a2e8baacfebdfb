"""What kind each character is, and how it is spelled inside features.

The table is shipped (training/characters.py makes it) and not taken from `unicodedata`, so that a model gives the same
result under every version of Python.
"""

import functools
from pathlib import Path

import numpy as np

from rubricate.compiled import Array, step

# Kinds. An ideograph is a letter of a script that puts no spaces between words. A mark belongs to the character
# before it: combining marks, joiners, variation selectors and the soft hyphen.
SPACE, BREAK, SYMBOL, IDEOGRAPH, MARK, DIGIT, UPPER, LOWER, CASELESS = range(9)

# Columns. The spelling of a character is the CASED column of the LENGTH rows from SPELLING on.
KIND, LOWERED, UPPERED, SPELLING, LENGTH, CASED = range(6)

N_LISTED = 0x20000
TABLE = Path(__file__).parents[1] / "builtin" / "characters.npz"


@functools.cache
def character_table() -> Array:
    """A row for each code point of the first two planes, then the rows of longer spellings."""
    with np.load(TABLE) as stored:
        differences = stored["differences"].T
    return np.cumsum(differences, axis=0, out=np.empty(differences.shape, np.int32))


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


@step
def kind_of(table: Array, code: int) -> int:
    if code < N_LISTED:
        return table[code, KIND]
    return IDEOGRAPH if code < 0x40000 else MARK if 0xE0000 <= code < 0xF0000 else SYMBOL


@step
def lowered(table: Array, code: int) -> int:
    return table[code, LOWERED] if code < N_LISTED else code


@step
def uppered(table: Array, code: int) -> int:
    return table[code, UPPERED] if code < N_LISTED else code


@step
def spell(table: Array, codes: Array, start: int, end: int, out: Array) -> int:
    """Write the one spelling that all variants of a word share, as much as fits, and return its length."""
    length, has_cyrillic = 0, False
    for i in range(start, end):
        code = codes[i]
        has_cyrillic |= 0x400 <= code < 0x500
        if length + 4 > len(out):
            break
        if code < 128 or code >= N_LISTED:
            out[length] = code
            length += 1
        else:
            for row in range(table[code, SPELLING], table[code, SPELLING] + table[code, LENGTH]):
                out[length] = table[row, CASED]
                length += 1
    if has_cyrillic:  # Ukrainian is often typed with a Latin i
        for i in range(length):
            if out[i] == 0x69 or out[i] == 0x49:
                out[i] = 0x456 if out[i] == 0x69 else 0x406
    return length
