"""One pass over the characters of each line: what it counts, and its bags of words and signs."""

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.hashing import mix
from rubricate.text.characters import CASELESS, DIGIT, IDEOGRAPH, LOWER, MARK, SYMBOL, UPPER, kind_of, lowered, spell
from rubricate.text.tokens import END, FLAGS, FOLDED, LONGEST_WORD, SHAPE, START, WIDE

# Columns of the counts. A word is a token that starts with a letter, and its stem is its first letters in lower case.
(
    N_WORDS,
    N_CAPITALISED,
    N_LETTERS,
    N_UPPER,
    N_DIGITS,
    N_SYMBOLS,
    N_CELLS,
    N_YEARS,
    N_TINY,  # tokens of one letter
    SCRIPT,  # the Unicode block, in steps of 128, of most words
    LETTERS,  # a hash of all the letters, so that "S K I L L S:" is "Skills"
    FIRST_STEM,
    SECOND_STEM,
    LAST_STEM,
    FIRST_KIND,  # of the first word's first letter
    FIRST_ENDING,  # the first word's last two letters
    CAPTION,  # the stem before the first colon or wide gap
    NUMBER,  # 1 + the number that opens the line, after one symbol at most
    N_COUNTS,
) = range(19)

# Bags, each without repeats.
WORDS, STEMS, SHAPES, SIGNS, PAIRS = range(5)
BAG_SIZE = 20
STEM_LENGTH = 5


@kernel
def count_lines(characters: Array, codes: Array, table: Array, first: Array, n_bags: int) -> tuple[Array, Array]:
    """Counts [n_lines + 1, N_COUNTS] and bags [n_lines + 1, n_bags, 1 + BAG_SIZE], a bag's size before its items.

    The last row, all zeros, is the line that is not there.
    """
    counts = np.zeros((len(first), N_COUNTS), np.int64)
    bags = np.zeros((len(first), n_bags, 1 + BAG_SIZE), np.int32)
    word = np.empty(LONGEST_WORD, np.int32)
    for line in range(len(first) - 1):
        _count_line(characters, codes, table[first[line] : first[line + 1]], word, counts[line], bags[line])
    return counts, bags


@step
def _count_line(characters: Array, codes: Array, tokens: Array, word: Array, counts: Array, bags: Array) -> None:
    lead, previous = 0, 0
    for i in range(len(tokens)):
        length = spell(characters, codes, tokens[i, START], tokens[i, END], word)
        if length == 0:
            continue
        kind, stem, number = kind_of(characters, word[0]), 1, 0
        for j in range(length):
            own, code = kind_of(characters, word[j]), lowered(characters, word[j])
            if own == DIGIT:
                counts[N_DIGITS] += 1
                number = min(10 * number + (code & 15), 99999)
            elif own == SYMBOL:
                counts[N_SYMBOLS] += 1
                _put(bags[SIGNS], code)
            elif own != MARK:
                counts[N_LETTERS] += 1
                counts[N_UPPER] += own == UPPER
                counts[LETTERS] = mix(counts[LETTERS], code)
                if own != IDEOGRAPH and _tells_language(code):
                    _put(bags[SIGNS], code)
            stem = mix(stem, code) if j < STEM_LENGTH else stem
        is_cell = i > 0 and tokens[i, FLAGS] & WIDE != 0
        counts[N_CELLS] += is_cell
        if (is_cell or word[0] == 0x3A) and not counts[CAPTION] and counts[N_WORDS] <= 4:
            counts[CAPTION] = counts[LAST_STEM]
        _put(bags[SHAPES], tokens[i, SHAPE])
        if kind == DIGIT:
            counts[N_YEARS] += length == 4 and 1900 <= number < 2100
            if i == 0 or (i == 1 and counts[N_WORDS] == 0 and counts[NUMBER] == 0):
                counts[NUMBER] = 1 + number
        elif kind in (UPPER, LOWER, CASELESS, IDEOGRAPH):
            counts[N_WORDS] += 1
            counts[N_CAPITALISED] += kind == UPPER
            counts[N_TINY] += length == 1 and kind != IDEOGRAPH
            if counts[N_WORDS] == 1:
                counts[FIRST_STEM], counts[FIRST_KIND] = stem, kind
                counts[FIRST_ENDING] = mix(word[max(length - 2, 0)], word[length - 1])
            elif counts[N_WORDS] == 2:
                counts[SECOND_STEM] = stem
            counts[LAST_STEM] = stem
            block = 1 + (word[0] >> 7 if word[0] >= 0x370 else 0)
            if lead == 0:  # Boyer and Moore's majority vote
                counts[SCRIPT] = block
            lead += 1 if block == counts[SCRIPT] else -1
            _put(bags[WORDS], tokens[i, FOLDED])
            _put(bags[STEMS], stem)
        if kind != SYMBOL:
            stem = tokens[i, SHAPE] if kind == DIGIT else stem
            if previous:
                _put(bags[PAIRS], mix(previous, stem))
            previous = stem


@step
def _tells_language(code: int) -> bool:
    """The basic letters of the Latin and Cyrillic alphabets are the same in all their languages."""
    return code > 0x7F and not 0x430 <= code <= 0x449


@step
def _put(bag: Array, value: int) -> None:
    item = np.int32(value)
    for i in range(1, bag[0] + 1):
        if bag[i] == item:
            return
    if bag[0] < BAG_SIZE:
        bag[0] += 1
        bag[bag[0]] = item
