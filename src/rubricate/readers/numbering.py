"""The numbers of automatic lists, which a file describes but does not store."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rubricate.readers.symbols import BULLET

_ALPHABETS = {"a": "abcdefghijklmnopqrstuvwxyz", "а": "абвгдежзиклмнопрстуфхцчшщыэюя"}
_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


class Level(NamedTuple):
    """How a list marks its items at one depth.

    In `pattern`, %1 stands for the number at the outermost level, %2 for the next, and so on.
    `style` is how the level writes one: 1, 01, a, A, i, I, Cyrillic а or А, or nothing.
    """

    pattern: str = BULLET
    style: str = "1"
    start: int = 1


def next_marker(levels: Mapping[int, Level], counts: dict[int, int], depth: int) -> str:
    """Count an item at `depth`, from 0, in `counts`, which restarts the deeper levels, and give its marker."""
    level = levels.get(depth, Level())
    counts[depth] = counts.get(depth, level.start - 1) + 1
    for deeper in [other for other in counts if other > depth]:
        del counts[deeper]

    def number(match: re.Match[str]) -> str:
        shown = levels.get(index := int(match[1]) - 1, Level())
        return spell(counts.setdefault(index, shown.start), shown.style)

    return re.sub(r"%([1-9])", number, level.pattern[:100]).strip()


def spell(number: int, style: str) -> str:
    """A number in the style of a Level."""
    kind = style.lower()
    if kind in _ALPHABETS and 0 < number < 500:
        rounds, letter = divmod(number - 1, len(_ALPHABETS[kind]))
        text = _ALPHABETS[kind][letter] * (rounds + 1)
    elif kind == "i" and 0 < number < 4000:
        text = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    else:
        text = str(number).zfill(2 if style == "01" else 1) if style else ""
    return text.upper() if style.isupper() else text


def whole(text: str | None, default: int) -> int:
    """An attribute that ought to be a whole number."""
    return int(text) if text and len(text) < 12 and text.removeprefix("-").isdecimal() else default
