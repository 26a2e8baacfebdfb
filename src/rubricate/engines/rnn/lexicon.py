"""What the network is told of each distinct word: its given vectors, its number and its letters."""

from typing import NamedTuple

import numpy as np

from rubricate.compiled import Array, kernel
from rubricate.text.characters import character_table, spell
from rubricate.text.tokens import END, FOLDED, FORM, LONGEST_WORD, START, Tokens
from rubricate.text.vectors import Vectors

N_LETTERS = 16  # of a longer word, the first and the last eight


class Lexicon(NamedTuple):
    tables: list[Vectors]
    words: Array
    """The sorted hashes of the words that have a row of their own."""
    letters: Array
    """The sorted code points that have one; 0 is the blank before a short word."""

    def describe(self, tokens: Tokens) -> tuple[dict[str, Array], Array]:
        """The inputs for each distinct word, and each token's word."""
        first, word_of = distinct_words(tokens)
        given = [table.look_up(tokens, first)[0] for table in self.tables]
        return {
            "given": np.hstack([np.empty((len(first), 0), np.float32), *given]),
            "words": _rows(self.words, tokens.table[first, FOLDED]),
            "letters": _rows(self.letters, letters_of(tokens, first)),
        }, word_of


def distinct_words(tokens: Tokens) -> tuple[Array, Array]:
    """The first token of each word, and each token's word."""
    return np.unique(tokens.table[:, FORM], return_index=True, return_inverse=True)[1:]


def letters_of(tokens: Tokens, chosen: Array) -> Array:
    """int64 [n, N_LETTERS]. Every word has the same width, so that its vector does not depend on its company."""
    return _letters(character_table(), tokens.codes, tokens.table, chosen)


def _rows(known: Array, keys: Array) -> Array:
    """Row 0 is for all that are not known."""
    places = known.searchsorted(keys, "right")
    return places * (np.append(0, known)[places] == keys)


@kernel
def _letters(characters: Array, codes: Array, table: Array, chosen: Array) -> Array:
    letters, word = np.zeros((len(chosen), N_LETTERS), np.int64), np.empty(LONGEST_WORD, np.int32)
    for i in range(len(chosen)):
        length = spell(characters, codes, table[chosen[i], START], table[chosen[i], END], word)
        for j in range(max(0, N_LETTERS - length), N_LETTERS):
            letters[i, j] = word[j if length > N_LETTERS and 2 * j < N_LETTERS else length - N_LETTERS + j]
    return letters
