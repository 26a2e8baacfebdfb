"""Each word's share of a network's sums, worked out when the word is first met."""

import threading
from collections.abc import Callable

import numpy as np

from rubricate.compiled import Array, kernel
from rubricate.compiled.hashing import empty_index, number_on
from rubricate.engines.crf.features import WINDOW, Items
from rubricate.engines.crf.network import Network
from rubricate.text.tokens import FORM

LONGEST_BATCH = 1 << 15  # tokens
_BYTES = 48 << 20


class WordCache:
    """Threads share it, and none waits for another's words: each works out those of its own that are not yet filled."""

    def __init__(self, network: Network) -> None:
        self._network, self._lock = network, threading.Lock()
        self._capacity = _BYTES // (WINDOW * network.bias.size * 2)
        self._n_words = 0

    def look_up(self, table: Array, describe: Callable[[Array], Items]) -> tuple[Array, Array] | None:
        """The shares and each token's row of them, or None if they cannot all fit.

        `describe` is given a token of each word that must be worked out.
        """
        with self._lock:
            rows = self._number(table)
            shares, filled = self._shares, self._filled
        if rows is None:
            return None
        wanted, tokens = _unfilled(rows, filled)
        if len(wanted):
            self._network.embed(describe(tokens), shares, wanted)
            filled[wanted] = True
        return shares, rows

    def _number(self, table: Array) -> Array | None:
        """A cache that is full, or was interrupted here, starts again in new arrays: a thread may read the old."""
        n_known, self._n_words = self._n_words, 0
        if not n_known:
            self._index = empty_index(self._capacity + LONGEST_BATCH)
            self._shares, self._filled = self._network.empty_shares(self._capacity), np.zeros(self._capacity, np.bool_)
        rows, fresh = number_on(self._index, n_known or 1, table[:, FORM].copy())
        n_words = (n_known or 1) + len(fresh)
        if n_words > self._capacity:
            return self._number(table) if n_known else None
        self._n_words = n_words
        return rows


@kernel
def _unfilled(rows: Array, filled: Array) -> tuple[Array, Array]:
    """Each row that is needed and not filled, and its first token. Row 0, past a sequence's ends, has the token -1."""
    wanted, tokens = np.zeros(len(rows) + 1, np.int64), np.empty(len(rows) + 1, np.int64)
    listed, count = np.zeros(len(filled), np.bool_), int(not filled[0])
    tokens[0] = -1
    for i in range(len(rows)):
        if not (filled[rows[i]] or listed[rows[i]]):
            wanted[count], tokens[count], listed[rows[i]] = rows[i], i, True
            count += 1
    return wanted[:count], tokens[:count]
