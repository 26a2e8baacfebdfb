"""Font sizes and weights as CSS writes them, and OpenDocument after it."""

import re

_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,16})(pt|px|rem|em|%)")


def font_size(value: str, inherited: float | None) -> float | None:
    """A size in points."""
    if not (match := _LENGTH.match(value)):
        return inherited
    around = inherited or 12
    unit = {"pt": 1, "px": 0.75, "rem": 12, "em": around, "%": around / 100}[match[2]]
    return min(round(float(match[1]) * unit, 1), 1000)


def is_bold(value: str, inherited: bool) -> bool:
    if value in ("", "inherit"):
        return inherited
    return value.startswith(("bold", "6", "7", "8", "9"))
