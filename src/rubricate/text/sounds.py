"""A phonetic key in Latin letters, under which a name is the same in the Latin, Cyrillic and Indic scripts.

Like Soundex, it keeps what spellings agree on. It drops aspiration, length, doubling and the vowel `a`, which Indic
scripts often leave unwritten: Bengaluru, ಬೆಂಗಳೂರು and ബെംഗളൂരു are all `bengluru`.

Saved models depend on these keys, so they never change.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.text.characters import character_table, code_points, lowered, spell
from rubricate.text.tokens import LONGEST_WORD

LONGEST_KEY = 24

# The nine Indic blocks run in parallel, so one row serves them all, by a letter's place in its block.
_INDIC = (
    "- n n - a a a i i u u ri l e e e  ai o o o au k k g g ng c c j j n t  t d d n t t d d n n p p b b m i "
    "r r l l l v s s s h - - - - a i  i u u ri ri e e e ai o o o au - t -  o - - - - - ai au k k g j d d p i"
)
_CYRILLIC = "a b v g d e j s i i k l m n o p r s t u p k s c s s - i - e iu i  e e d g e s i i i l n c k i u j"
_LATIN = "a b k d e p g h i j k l m n o p k r s t u v v ks i s"
_INDIC_ROW, _CYRILLIC_ROW, _LATIN_ROW = 0, 0x80, 0xB0
_ANUSVARA, _RRA, _VIRAMA = 0x02, 0x31, 0x4D
_A, _C, _E, _H, _I, _L, _M, _N, _O, _S, _T, _U, _Y, _Z = b"acehilmnostuyz"
_VOICED, _VOICELESS = tuple(b"gjdbc"), tuple(b"kstps")


def _sound_table() -> Array:
    """Up to two letters for each character, the first in the low byte."""
    table = np.zeros(0x100, np.int64)
    for row, sounds in ((_INDIC_ROW, _INDIC), (_CYRILLIC_ROW, _CYRILLIC), (_LATIN_ROW, _LATIN)):
        for i, letters in enumerate(sounds.split(), row):
            table[i] = int.from_bytes(letters.strip("-").encode(), "little")
    return table


_SOUNDS = _sound_table()


def sound_keys(words: Sequence[str]) -> list[str]:
    """The key of each word; empty for one in another script."""
    ends = np.cumsum([0, *map(len, words)])
    keys = _sound_keys(character_table(), code_points("".join(words)), ends)
    return [key.decode() for key in keys.view(f"S{LONGEST_KEY}").ravel().tolist()]


@kernel
def _sound_keys(characters: Array, codes: Array, ends: Array) -> Array:
    keys, word = np.zeros((len(ends) - 1, LONGEST_KEY), np.uint8), np.empty(LONGEST_WORD, np.int32)
    for i in range(len(keys)):
        sound(word[: spell_small(characters, codes, ends[i], ends[i + 1], word)], keys[i])
    return keys


@step
def spell_small(characters: Array, codes: Array, start: int, end: int, word: Array) -> int:
    """As `spell`, in lower case."""
    length = spell(characters, codes, start, end, word)
    for i in range(length):
        word[i] = lowered(characters, word[i])
    return length


@step
def is_indic(code: int | Array) -> Any:
    return (code >= 0x900) & (code < 0xD80)


@step
def is_tamil(code: int) -> bool:
    return 0xB80 <= code < 0xC00


@step
def voiceless(letter: int) -> int:
    """A letter of a key, with those merged that Tamil writes alike."""
    for i in range(len(_VOICED)):
        if letter == _VOICED[i]:
            return _VOICELESS[i]
    return letter


@step
def sound(word: Array, key: Array) -> int:
    """Write the key of a word that has been through `spell_small`, and return its length."""
    length, last = 0, 0  # `last` is the letter that a double would repeat
    for i in range(len(word)):
        code = word[i]
        letters = 0
        if is_indic(code):
            letters = _indic(word, i)
        elif 0x61 <= code <= 0x7A:
            letters = _latin(word, i)
        elif 0x430 <= code < 0x460:
            letters = _SOUNDS[_CYRILLIC_ROW + code - 0x430]
        while letters and length < len(key):
            letter, letters = letters & 0xFF, letters >> 8
            is_double = letter == last or (letter == _I and length > 0 and key[length - 1] == _I)
            if not is_double and (letter != _A or i == 0):
                key[length] = letter
                length += 1
            last = letter
        if 0x15 <= _place(word, i) <= 0x39 and _place(word, i + 1) != _VIRAMA:
            last = _A  # a consonant's inherent vowel
    return length


@step
def _place(word: Array, i: int) -> int:
    """A letter's place in its Indic block, or -1."""
    return word[i] & 0x7F if 0 <= i < len(word) and is_indic(word[i]) else -1


@step
def _indic(word: Array, i: int) -> int:
    place, before, after = _place(word, i), _place(word, i - 1), _place(word, i + 1)
    if place == _ANUSVARA:
        return _M if 0x2A <= after <= 0x2E or (after < 0 and word[i] >= 0xC00) else _N
    if place in (0x46, 0x47) and after in (0x3E, 0x42, 0x56, 0x57):  # the first half of o, ai or au
        return _O if after < 0x50 else 0
    if place == 0x42 and before == 0x46:
        return 0
    if place == 0x19 and after == _VIRAMA and 0x15 <= _place(word, i + 2) <= 0x19:  # ng before k, g or itself
        return _N
    if place == _RRA:  # doubled or after n, it is a t
        joined = before == _VIRAMA and _place(word, i - 2) in (0x28, _RRA)
        if joined or (after == _VIRAMA and _place(word, i + 2) == _RRA):
            return _T
    return _SOUNDS[_INDIC_ROW + place]


@step
def _latin(word: Array, i: int) -> int:
    code, before, after = word[i], word[i - 1] if i else 0, word[i + 1] if i + 1 < len(word) else 0
    if code == _C and (after == _H or after in (_E, _I, _Y)):
        return _C if after == _H else _S
    if code == _H and i and before not in (_A, _E, _I, _O, _U):
        return 0
    if code in (_E, _O) and code in (before, after):
        return _I if code == _E else _U
    if code == _Z and after == _H:  # as in Kozhikode
        return _L
    return _SOUNDS[_LATIN_ROW + code - _A]
