"""Amounts of money as they are written in English, European and Indian documents."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"\d+(?:[ \u00a0\u202f'’]\d{3}(?!\d)|[.,]\d+)*|(?<![\w.])\.\d+")
_LONGEST = 60  # characters of a number; a float has no room for 400 digits, and Python prints no int of 5,000
_NEGATIVE = re.compile(r"^\D{0,5}[-−]\D{0,4}(?<! )\d|^\D{0,4}\(\D{0,4}[\d., ]+\D{0,4}\)|\d[-−]$")
_SCALE = re.compile(r"\s?([^\W\d]+)")
_SCALES = {
    word: 10**power
    for power, words in {
        3: "k thousand тис тыс",
        5: "lakh lakhs lac lacs",
        6: "m mn mln mio million millions млн",
        7: "crore crores",
        9: "bn billion billions mrd млрд",
    }.items()
    for word in words.split()
}


def parse_amount(text: str, *, point: str | None = None) -> Decimal | None:
    """The number in `$1,234.50`, `1 234,50 грн`, `(20.00)` or `Rs. 2.5 lakh`; None when there is none, or it is unsure.

    `1.234` is unsure unless `point`, the decimal mark that the document uses, is given.
    """
    match = _NUMBER.search(text)
    if match is None or len(match[0]) > _LONGEST:
        return None
    digits = re.sub(r"[^\d.,]", "", match[0])
    point = _point(digits) or point or (None if "." in digits else ".")
    if point is None:
        return None
    whole, _, fraction = digits.partition(point)
    groups = re.split(r"[.,]", whole)
    if not (fraction.isdigit() or not fraction) or (len(groups) > 1 and len(groups[-1]) != 3):
        return None
    amount = Decimal(f"{''.join(groups) or 0}.{fraction or 0}")
    if scale := _SCALE.match(text, match.end()):
        amount *= _SCALES.get(scale[1].lower(), 1)
    return -amount if _NEGATIVE.search(text.strip()) else amount


def decimal_point(texts: list[str]) -> str | None:
    """The decimal mark that some amounts prove, or None when none does or they disagree."""
    points = {_point(match[0]) for text in texts if (match := _NUMBER.search(text))} - {None}
    return points.pop() if len(points) == 1 else None


def _point(digits: str) -> str | None:
    """The decimal mark that a number's own shape proves: `1,234.5` and `1,234,567` both prove a full stop."""
    marks = re.findall(r"[.,]", digits)
    if not marks:
        return None
    last = marks[-1]
    if marks.count(last) > 1:
        return "," if last == "." else "."
    whole, _, fraction = digits.rpartition(last)
    return last if len(fraction) != 3 or len(whole) > 3 or whole in ("", "0") else None
