"""The features of the phrase that a token stands in: the run of words between tabs, line ends and punctuation.

In headings, lists and forms an entity is mostly a whole phrase, and is told by a word outside the token's window:
the last word of "Assistant Area Sales Manager", the caption before a colon, the "at" before a long name.
"""

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.hashing import mix
from rubricate.engines.crf.features import TEXT, add, magnitude
from rubricate.engines.crf.templates import Template
from rubricate.text.tokens import CAPITAL, END, FLAGS, FOLDED, NEW_LINE, SHAPE, SPACED, START, WIDE

MOST_KEYS = 20  # of one token
_LONGEST = 12  # tokens; a longer phrase is prose
_SEPARATORS = tuple(map(ord, ',;:|()[]<>•·–—“”"@'))

# Columns. Of a token: its phrase's first token and stop; what parts it from the token before; the last token of the
# phrase before and the first of the phrase after, or -1; the word before its line's latest colon, or -1.
_FIRST, _STOP, CUT, _BEFORE, _AFTER, _CAPTION = range(6)
_JOINED, _MARK, _SPACES, _TAB, _LINE = range(5)


@kernel
def find_phrases(codes: Array, table: Array) -> Array:
    """int32 [n_tokens, 6]. A separator is a phrase by itself, and is no phrase's neighbour."""
    n = len(table)
    phrases, separates = np.empty((n, 6), np.int32), np.empty(n, np.bool_)
    before = caption = -1
    for i in range(n):
        code, flags = codes[table[i, START]], table[i, FLAGS]
        spaced = flags & SPACED != 0 or i + 1 == n or table[i + 1, FLAGS] & SPACED != 0
        separates[i] = code in _SEPARATORS or (spaced and code in (0x2D, 0x2F))
        cut = _LINE if flags & NEW_LINE else _MARK if separates[i] or separates[i - 1] else _JOINED
        if flags & WIDE and cut != _LINE:
            width = table[i, START] - table[i - 1, END]
            cut = _TAB if width > 5 or codes[table[i, START] - 1] == 0x09 else _SPACES if width > 2 else cut
        if cut != _JOINED and i and not separates[i - 1]:
            before = i - 1
        caption = -1 if cut == _LINE else before if code == 0x3A else caption
        phrases[i, _FIRST] = i if cut != _JOINED else phrases[i - 1, _FIRST]
        phrases[i, CUT], phrases[i, _BEFORE], phrases[i, _CAPTION] = cut, before, caption
    stop, after = n, -1
    for i in range(n - 1, -1, -1):
        phrases[i, _STOP], phrases[i, _AFTER] = stop, after
        if phrases[i, CUT] != _JOINED:
            stop, after = i, after if separates[i] else i
    return phrases


@step
def add_phrase(
    values: Array, count: int, table: Array, phrases: Array, matches: Array, i: int, start: int, stop: int
) -> int:
    """The features of token i of a sequence that runs from `start` to `stop`."""
    first, last = max(phrases[i, _FIRST], start), min(phrases[i, _STOP], stop) - 1
    cut, next_cut = phrases[i, CUT], phrases[i + 1, CUT] if i + 1 < stop else _LINE
    if cut == _TAB or next_cut == _TAB:
        count = add(values, count, TEXT, Template.TABS, int(cut == _TAB) | int(next_cut == _TAB) << 1)
        count = add(values, count, TEXT, Template.TABS_AND_SHAPE, mix(table[i, SHAPE], cut << 4 | next_cut))
    count = add(values, count, TEXT, Template.CUTS, cut << 4 | next_cut)
    if table[i, FLAGS] & CAPITAL:
        count = _add_run(values, count, table[first : last + 1], i - first)
    if phrases[i, _CAPTION] >= start:
        caption = phrases[i, _CAPTION]
        count = add(values, count, TEXT, Template.CAPTION, mix(table[caption, FOLDED], phrases[i, _BEFORE] == caption))
    if last - first >= _LONGEST:
        return count
    count = add(values, count, TEXT, Template.PHRASE_FIRST_WORD, table[first, FOLDED])
    count = add(values, count, TEXT, Template.PHRASE_LAST_WORD, table[last, FOLDED])
    count = add(values, count, TEXT, Template.PLACE_IN_PHRASE, magnitude(i - first) << 8 | magnitude(last - i))
    count = add(
        values,
        count,
        TEXT,
        Template.PHRASE_OPENING,
        mix(_edge(table, phrases, first, first - 1, start, stop), table[first, SHAPE]),
    )
    count = add(
        values,
        count,
        TEXT,
        Template.PHRASE_CLOSING,
        mix(_edge(table, phrases, last + 1, last + 1, start, stop), table[last, SHAPE]),
    )
    before, after = phrases[i, _BEFORE], phrases[i, _AFTER]
    has_before, has_after = before >= start, 0 <= after < stop
    end_of_next = min(phrases[after, _STOP], stop) - 1 if has_after else last
    if has_before:
        count = add(values, count, TEXT, Template.PHRASE_BEFORE, table[before, FOLDED])
    if has_after:
        count = add(values, count, TEXT, Template.PHRASE_AFTER, table[end_of_next, FOLDED])
    if len(matches):
        whole = matches[first, 3] if first == last else matches[first, 0] & matches[last, 2]
        count = add(values, count, TEXT, Template.PHRASE_GAZETTEERS, whole)
        count = add(values, count, TEXT, Template.PHRASE_END_GAZETTEERS, _ending(matches, last))
        if has_before:
            count = add(values, count, TEXT, Template.PHRASE_BEFORE_GAZETTEERS, _ending(matches, before))
        if has_after:
            count = add(values, count, TEXT, Template.PHRASE_AFTER_GAZETTEERS, _ending(matches, end_of_next))
    return count


@step
def _edge(table: Array, phrases: Array, at: int, beyond: int, start: int, stop: int) -> int:
    """What ends a phrase before token `at`: a kind of gap, or the separator `beyond` it."""
    if not start <= beyond < stop:
        return _LINE
    return table[beyond, FOLDED] if phrases[at, CUT] == _MARK else int(phrases[at, CUT])


@step
def _ending(matches: Array, i: int) -> int:
    """The lists with a phrase that ends at a token."""
    return matches[i, 2] | matches[i, 3]


@step
def _add_run(values: Array, count: int, phrase: Array, i: int) -> int:
    """The words around a run of capitalised ones, and the run's last. A lone sign, as in "R&D", is in the run."""
    left = right = i
    while left > 0 and i - left < _LONGEST and _in_run(phrase[left - 1]):
        left -= 1
    while right + 1 < len(phrase) and right - i < _LONGEST and _in_run(phrase[right + 1]):
        right += 1
    if left > 0:
        count = add(values, count, TEXT, Template.BEFORE_CAPITALS, phrase[left - 1, FOLDED])
    if right + 1 < len(phrase):
        count = add(values, count, TEXT, Template.AFTER_CAPITALS, phrase[right + 1, FOLDED])
        count = add(values, count, TEXT, Template.PHRASE_LAST_WORD, phrase[right, FOLDED])
    return count


@step
def _in_run(token: Array) -> bool:
    return token[FLAGS] & CAPITAL != 0 or token[END] - token[START] == 1
