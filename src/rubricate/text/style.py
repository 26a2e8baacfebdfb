"""How a corpus cut its tokens, so that a model that learned from it is given raw text cut the same way."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from rubricate.compiled import Array, kernel, step
from rubricate.compiled.hashing import index_of, mix, shorten
from rubricate.text.characters import DIGIT, LOWER, SPACE, code_points

# Conventions: every character is a token; n't and 're come off; "J." and "U.S." keep their dot.
BY_CHARACTER, CLITICS, INITIALS = 1, 2, 3
# Families of conventions: a symbol joins what stands beside it ("mid-2019", "@name"); a word keeps its dot ("Corp.").
JOINS, DOTTED = 4, 5

_SAMPLE = 600_000  # characters of a corpus that are enough to tell its habits


class Style:
    """A set of conventions, as uint32 keys. With none, text is cut at every symbol."""

    def __init__(self, keys: Iterable[int] = ()) -> None:
        self.keys = np.array(sorted(set(keys)), np.uint32)

    @cached_property
    def index(self) -> Array:
        return index_of(self.keys)


PLAIN = Style()


@step
def convention(family: int, before: int, symbol: int, after: int) -> int:
    """The key for a symbol between two kinds of character, of which only spaces, digits and letters differ."""
    left = 0 if before == SPACE else 1 if before == DIGIT else 2
    return family << 28 | left << 24 | (after == DIGIT) << 23 | symbol


def learn_style(texts: list[str]) -> Style:
    """The conventions of texts whose tokens stand between spaces."""
    stride = sum(map(len, texts)) // _SAMPLE + 1
    text = " " + " \n ".join(" \n ".join(texts[::stride]).split("\n")) + " "
    words = Counter(text.split(" "))
    if sum(count for word, count in words.items() if len(word) > 1) < 0.01 * words.total():
        return Style([BY_CHARACTER])
    keys = _joins(text, words)
    if words["n't"]:
        keys.append(CLITICS)
    ends = Counter(before[::-1].lower() for before in re.findall(r"\. (\S+)", text[::-1]))
    dotted = [word[:-1].lower() for word in words if word[-1:] == "." and word[:-1].isalpha()]
    dotted = [word for word in dotted if ends[word] <= words[f"{word}."] + words[f"{word.title()}."]]
    if dotted:
        keys += [INITIALS, *(_dotted_key(code_points(word)) for word in dotted)]
    return Style(keys)


def _joins(text: str, words: Counter[str]) -> list[int]:
    """A symbol joins its neighbours when the corpus has it inside tokens at least a third as often as between them."""

    def key(before: str, symbol: str, after: str) -> int:
        left, right = (DIGIT if side.isdigit() else LOWER if side else SPACE for side in (before, after))
        return convention(JOINS, left, ord(symbol), right)

    inside: Counter[int] = Counter()
    for word, count in words.items():
        if len(word) > 1 and not word.isalnum():
            for match in re.finditer(r"(?<=[^\x00-/:-@])[-./,:&+_](?=[^\W_])|^[@#](?=[^\W\d])", word):
                at = match.start()
                inside[key(word[at - 1] if at else "", word[at], word[at + 1])] += count
    between = Counter(
        key(text[match.start() - 1], match[1], match[2]) for match in re.finditer(r" ([-./,:&+_]) (?=([^\W_]))", text)
    )
    return [joined for joined, count in inside.items() if count >= max(3, between[joined] / 3)]


@kernel
def _dotted_key(codes: Array) -> int:
    state = DOTTED
    for code in codes:
        state = mix(state, code)
    return shorten(state)
