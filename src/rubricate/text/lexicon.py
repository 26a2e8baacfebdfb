"""What is known of a word as a name, in any script that has a sound key.

A small classifier guesses from its sound and its vector whether it names a person, a place or an organisation. Lists
of names are matched by stem, since Indic and Slavic languages join case endings to the word.
"""

from collections.abc import Mapping

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.hashing import expect, find, index_of, mix, shorten
from rubricate.compiled.lanes import LANES, load, load_wide, maximum, prefetch, spread, store, total
from rubricate.compiled.matrices import add_product, on_cache_line
from rubricate.text.characters import character_table, spell
from rubricate.text.sounds import LONGEST_KEY, is_indic, is_tamil, sound, spell_small, voiceless
from rubricate.text.tokens import CAPITAL, END, FLAGS, FOLDED, LONGEST_WORD, SHAPE, START, Tokens

N_CLASSES = 4  # no name, person, place, organisation
N_LISTS = 5
N_ROWS = 1 << 18  # of the classifier's table of hashed features
WEIGHT_STEP = 1 / 32  # of its int8 weights
N_HIDDEN = 32
SHORTEST_STEM = 3
PLAIN_STEMS, TAMIL_STEMS = 21, 22  # the first state of a listed stem's hash

# What a look-up tells of a word. LEVELS are four, from 0 to 6: how likely it is to be a name at all, and of each
# class. STEMS are one for each list: the length of the longest stem that is in it, or 0. SHORT_STEM and LONG_STEM are
# hashes of the first four and six letters of an Indic word's key, and N_LETTERS counts the Latin letters that it opens
# by spelling out, after which REST are left.
KEY_LENGTH, INDIC, LIKELIEST, SHORT_STEM, LONG_STEM, N_LETTERS, REST, LEVELS = range(8)
STEMS = LEVELS + N_CLASSES
N_COLUMNS = STEMS + N_LISTS

_MOST_CLUES = 32
_THRESHOLDS = (0.02, 0.07, 0.2, 0.45, 0.75, 0.93)
_LETTER_NAMES = (
    "e bi si di i ep ji ec eic ic ai je ke el em en o pi kiu ar r es ti iu vi dbliu eks jed sed"  # as sound keys
)
_LETTER_CODES = np.array([int.from_bytes(name.encode()) for name in _LETTER_NAMES.split()])
_N_PLACES = 109  # the least that gives each code a remainder of its own
_LETTERS = np.zeros(_N_PLACES, np.int64)
_LETTERS[_LETTER_CODES % _N_PLACES] = _LETTER_CODES
_BLOCK = 16  # words
_OPENING = 4  # room for the spelling of a word's first character that has one


class Lexicon:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        inner, outer = on_cache_line(arrays["inner"]), arrays["outer"].T.copy()
        self._classifier = arrays["table"], inner, outer, arrays["bias"][None]
        self._index = index_of(arrays["keys"], arrays["lists"])

    def look_up(self, tokens: Tokens, chosen: Array, vectors: Array, capitalised: bool) -> Array:
        """int64 [n, N_COLUMNS], given the shipped vectors of the chosen tokens.

        Only Indic words are looked up, and `capitalised` ones if asked. The others have all zeros.
        """
        arrays = *self._classifier, self._index, tokens.codes, tokens.table
        return _look_up(character_table(), *arrays, chosen, vectors, capitalised)


def clues_of(tokens: Tokens, chosen: Array) -> Array:
    """The rows of the classifier's table for each of the chosen tokens, filled up with -1."""
    return _clues_of(character_table(), tokens.codes, tokens.table, chosen)


@kernel
def stem_keys(first_state: int, stems: Array) -> Array:
    """The stored hashes of stems, which are rows of letters filled up with 0."""
    keys = np.empty(len(stems), np.uint32)
    for i in range(len(stems)):
        state = first_state
        for letter in stems[i]:
            if letter:
                state = mix(state, voiceless(letter) if first_state == TAMIL_STEMS else letter)
        keys[i] = shorten(state)
    return keys


@kernel
def _clues_of(characters: Array, codes: Array, table: Array, chosen: Array) -> Array:
    rows = np.full((len(chosen), _MOST_CLUES), -1, np.int64)
    word, key = np.empty(LONGEST_WORD, np.int32), np.empty(LONGEST_KEY, np.uint8)
    for i in range(len(chosen)):
        token = table[chosen[i]]
        size = sound(word[: spell_small(characters, codes, token[START], token[END], word)], key)
        if size:
            _clues(token, word[0], key[:size], rows[i])
    return rows


@kernel
def _look_up(
    characters: Array,
    weights: Array,
    inner: Array,
    outer: Array,
    bias: Array,
    index: Array,
    codes: Array,
    table: Array,
    chosen: Array,
    vectors: Array,
    capitalised: bool,
) -> Array:
    """scores = Σ weights[clue] + relu(vector @ inner + bias[:N_HIDDEN]) @ outer + bias[N_HIDDEN:]"""
    found, wanted, n_wanted = np.zeros((len(chosen), N_COLUMNS), np.int64), np.empty(len(chosen), np.int64), 0
    word, key = np.empty(LONGEST_WORD, np.int32), np.empty(LONGEST_KEY, np.uint8)
    for i in range(len(chosen)):
        token = table[chosen[i]]
        length = spell(characters, codes, token[START], token[END], word[:_OPENING])
        if (length and is_indic(word[0])) or (capitalised and token[FLAGS] & CAPITAL):
            wanted[n_wanted] = i
            n_wanted += 1
    inputs, hidden = np.empty((_BLOCK, vectors.shape[1]), np.float32), np.empty((_BLOCK, N_HIDDEN), np.float32)
    rows, stems = np.empty((_BLOCK, _MOST_CLUES), np.int64), np.empty((_BLOCK, LONGEST_KEY), np.int64)
    counts, scores = np.empty((_BLOCK, 2), np.int64), np.empty(N_CLASSES, np.float32)
    for first in range(0, n_wanted, _BLOCK):  # a block's memory is asked for, and then used
        block = wanted[first : min(first + _BLOCK, n_wanted)]
        for n, i in enumerate(block):
            token = table[chosen[i]]
            size = sound(word[: spell_small(characters, codes, token[START], token[END], word)], key)
            found[i, KEY_LENGTH], counts[n, 0] = size, _clues(token, word[0], key[:size], rows[n])
            for row in rows[n, : counts[n, 0]]:
                prefetch(weights, row, 0)
            counts[n, 1] = size if word[0] >= 0x400 else 0  # Latin words have the exact lists beside the vectors
            _note_stems(index, is_tamil(word[0]), key[: counts[n, 1]], stems[n])
            if size and is_indic(word[0]):
                found[i, INDIC] = 1
                _note_sounds(key[:size], found[i])
            for at in range(0, vectors.shape[1], LANES):
                store(inputs, n, at, load(vectors, i, at))
            store(hidden, n, 0, load_wide(bias, 0, 0))
        add_product(hidden, inputs[: len(block)], inner)
        for n, i in enumerate(block):
            if found[i, KEY_LENGTH]:
                _match_stems(index, stems[n, : counts[n, 1]], found[i])
                _classify(weights, rows[n, : counts[n, 0]], hidden[n : n + 1], outer, bias, scores)
                _note_levels(scores, found[i])
    return found


@step
def _classify(weights: Array, rows: Array, hidden: Array, outer: Array, bias: Array, scores: Array) -> None:
    """`outer` has a row for each class."""
    for j in range(N_CLASSES):
        summed, steps = spread(0.0), 0
        for at in range(0, N_HIDDEN, LANES):
            summed += maximum(load(hidden, 0, at), 0.0) * load(outer, j, at)
        for row in rows:
            steps += weights[row, j]
        scores[j] = bias[0, N_HIDDEN + j] + total(summed) + WEIGHT_STEP * steps


@step
def _clues(token: Array, initial: int, key: Array, rows: Array) -> int:
    """Write the classifier's rows for a word, and count them. Stems and inner runs are shared between scripts."""
    script = initial >> 7
    rows[0], rows[1] = mix(mix(1, script), token[SHAPE]), mix(mix(2, script), len(key))
    rows[2] = mix(3, token[FOLDED])
    count, stem, ending, run = 3, 4, mix(mix(5, script), token[SHAPE]), 0
    for i in range(min(len(key), 16)):
        stem, ending, run = mix(stem, key[i]), mix(ending, key[len(key) - 1 - i]), (run << 8 | key[i]) & 0xFFFFFFFF
        if 1 < i < 10:
            rows[count] = stem
            count += 1
        if i < 5:
            rows[count] = ending
            count += 1
        if i > 3:
            rows[count] = mix(6, run)
            count += 1
    rows[count] = mix(stem, 0)
    for i in range(count + 1):
        rows[i] = shorten(rows[i]) & (N_ROWS - 1)
    return count + 1


@step
def _note_levels(scores: Array, found: Array) -> None:
    """Softmax, and each probability's place among the thresholds."""
    mass, likeliest = np.float32(0), 1
    for j in range(N_CLASSES - 1, -1, -1):
        scores[j] = np.exp(min(scores[j] - scores[0], np.float32(30)))
        mass += scores[j]
    for j in range(N_CLASSES):
        probability = scores[j] / mass if j else 1 - 1 / mass
        for threshold in _THRESHOLDS:
            found[LEVELS + j] += probability > threshold
        if j and scores[j] > scores[likeliest]:
            likeliest = j
    found[LIKELIEST] = likeliest


@step
def _note_stems(index: Array, in_tamil: bool, key: Array, stems: Array) -> None:
    """Tamil has one letter for k and g, and so on, so each name is listed a second time as Tamil would have it."""
    state = TAMIL_STEMS if in_tamil else PLAIN_STEMS
    for i in range(len(key)):
        state = mix(state, voiceless(key[i]) if in_tamil else key[i])
        stems[i] = shorten(state)
        if i >= SHORTEST_STEM - 1:
            expect(index, stems[i])


@step
def _match_stems(index: Array, stems: Array, found: Array) -> None:
    for size in range(SHORTEST_STEM, len(stems) + 1):
        lists = max(find(index, stems[size - 1]), 0)
        for number in range(N_LISTS):
            found[STEMS + number] = size if lists >> number & 1 else found[STEMS + number]


@step
def _note_sounds(key: Array, found: Array) -> None:
    state = 1
    for i in range(min(len(key), 6)):
        state = mix(state, key[i])
        if i == 3:
            found[SHORT_STEM] = state
        elif i == 5:
            found[LONG_STEM] = state
    start, size = 0, _letter_at(key)
    while size:
        found[N_LETTERS] += 1
        start += size
        size = _letter_at(key[start:])
    found[REST] = len(key) - start


@step
def _letter_at(key: Array) -> int:
    """The length of the longest name of a Latin letter with which a key starts, or 0."""
    longest = opening = 0
    for i in range(min(len(key), 5)):
        opening = opening << 8 | key[i]
        if _LETTERS[opening % _N_PLACES] == opening:
            longest = i + 1
    return longest
