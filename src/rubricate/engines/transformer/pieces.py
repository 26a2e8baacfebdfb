"""Words as an encoder's pieces, in windows that fit it."""

from typing import NamedTuple
from unicodedata import normalize

import msgspec
import numpy as np

from rubricate.compiled import Array
from rubricate.engines.neural.windows import START, STOP, units_in, windows_of
from rubricate.extras import require
from rubricate.text import tokens as columns
from rubricate.text.tokens import LONGEST_WORD, Tokens

MOST_PIECES = 12  # of one word


class Framing(msgspec.Struct, frozen=True):
    """The marks around a window, the piece for an unknown word, and the pieces that a window holds and shares."""

    opening: list[int]
    closing: list[int]
    unknown: int
    room: int
    overlap: int


class Pieces(NamedTuple):
    """The pieces of all tokens of a batch. A window stays in one document, and may hold many sentences."""

    framing: Framing
    ids: Array
    before: Array
    """int64 [n_tokens + 1]: the number of pieces before each token."""
    windows: Array

    def inputs(self, windows: Array) -> dict[str, Array]:
        """`pieces` and `present` are [n_windows, longest]. `ends` [2, n_tokens] has tokens' first and last cells."""
        framing, starts, stops = self.framing, self.before[windows[:, START]], self.before[windows[:, STOP]]
        lengths = stops - starts + len(framing.opening) + len(framing.closing)
        pieces = np.full((len(windows), lengths.max()), framing.unknown)
        for row, start, stop, length in zip(pieces, starts, stops, lengths, strict=True):
            row[:length] = [*framing.opening, *self.ids[start:stop].tolist(), *framing.closing]
        tokens = units_in(windows[:, START], windows[:, STOP])
        shift = np.arange(len(windows)) * pieces.shape[1] + len(framing.opening) - starts
        ends = np.stack([self.before[tokens], self.before[tokens + 1] - 1])
        return {
            "pieces": pieces,
            "present": (np.arange(pieces.shape[1]) < lengths[:, None]).astype(np.int64),
            "ends": ends + np.repeat(shift, windows[:, STOP] - windows[:, START]),
        }


class Splitter:
    def __init__(self, stored: Array, framing: Framing) -> None:
        """`stored` is the bytes of a tokenizer.json."""
        require("onnx", "A transformer model", "tokenizers")
        from tokenizers import Tokenizer

        self.stored, self.framing = stored, framing
        try:
            self._tokenizer = Tokenizer.from_buffer(stored.tobytes())
        except Exception as error:  # it raises no narrower kind
            raise ValueError("its tokenizer cannot be read") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def split(self, tokens: Tokens) -> Pieces:
        text, numbers = tokens.codes.tobytes().decode("utf-32-le", "replace"), dict[str, int]()
        places = tokens.table[:, [columns.START, columns.END]].tolist()
        word_of = np.array([numbers.setdefault(text[start:end], len(numbers)) for start, end in places])
        words = [self._pieces(normalize("NFC", word[:LONGEST_WORD])) for word in numbers]
        stops = np.cumsum([len(word) for word in words])
        starts = np.append(0, stops[:-1])[word_of]
        ids = np.concatenate(words)[units_in(starts, stops[word_of])]
        before = np.append(0, np.cumsum(stops[word_of] - starts))
        windows = windows_of(tokens.texts[:, 1], before, self.framing.room, self.framing.overlap)
        return Pieces(self.framing, ids, before, windows)

    def _pieces(self, word: str) -> list[int]:
        """A cased vocabulary cuts a word of a headline into letters, so it is tried as a Capitalised one too."""
        forms = [word, word.title()] if word.isupper() else [word]
        cuts = [self._tokenizer.encode([form], is_pretokenized=True, add_special_tokens=False).ids for form in forms]
        return min(cuts, key=len)[:MOST_PIECES] or [self.framing.unknown]
