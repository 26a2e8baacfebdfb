"""Dates in their common spellings. What a spelling leaves open stays open: day and month are never guessed."""

import calendar
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from rubricate.text.months import MONTHS


class Date(NamedTuple):
    """A year, a month or a day. `unsure` holds the two numbers of `03/04/2019` when their order is unknown."""

    year: int
    month: int | None = None
    day: int | None = None
    unsure: tuple[int, int] | None = None

    @property
    def iso(self) -> str:
        """`YYYY`, `YYYY-MM` or `YYYY-MM-DD`: as much as is known."""
        return "-".join([str(self.year), *(f"{part:02}" for part in (self.month, self.day) if part)])

    def readings(self) -> list["Date"]:
        """Each day that this spelling can mean: two when it is unsure, else itself."""
        if self.unsure is None:
            return [self]
        return [Date(self.year, month, day) for month, day in (self.unsure, self.unsure[::-1])]


class FoundDate(NamedTuple):
    start: int
    end: int
    date: Date


_YEAR = r"(?:1[6-9]|20)\d\d"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_ORDINAL = r"(?:\s?(?:st|nd|rd|th)|er|[º°]|-?го|-?е)?"
_NAME = r"(?<![^\W\d_])(?P<name>[^\W\d_]{3,12})"
_GAP = r"[\s.,/_'’‘`–-]{0,4}"
_BEFORE_YEAR = rf"{_GAP}(?:(?:of|del?)\s)?"
_START, _END = r"(?<!\d)", r"(?!\d)"

# Where two forms overlap, the earlier in this list wins.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_START}(?P<year>{_YEAR})\s?年\s?(?P<month>{_MONTH})\s?月(?:\s?(?P<day>{_DAY})\s?日)?",
        rf"{_START}(?P<year>{_YEAR})(?P<mark>[-/.])(?P<month>{_MONTH})(?P=mark)(?P<day>{_DAY}){_END}(?![/.]\d)",
        rf"(?<![\d/.])(?P<a>{_DAY}) ?(?P<mark>[-/.]) ?(?P<b>{_DAY}) ?(?P=mark) ?(?P<year>{_YEAR}|\d\d){_END}(?![/.]\d)",
        rf"{_NAME}\.?\s{{0,2}}(?P<day>{_DAY}){_ORDINAL}(?:\s?,\s?|\s)(?P<year>{_YEAR}){_END}",
        rf"(?:[«\"“] ?)?(?<![\d'’])(?<![^\W\d][-/])(?P<day>{_DAY}){_ORDINAL}(?: ?[»\"”])?"
        rf"[\s._/-]{{0,3}}(?:(?:day\s)?of\s|de\s)?"
        rf"{_NAME}(?:{_BEFORE_YEAR}(?P<year>{_YEAR})|(?:[-/]|\s?['’‘])(?P<short>\d\d)){_END}",
        rf"{_NAME}(?:{_BEFORE_YEAR}(?P<year>{_YEAR})|(?:\s?[-/'’‘`]\s?)(?P<short>\d\d)){_END}",
        rf"(?<![\d/.])(?P<month>{_MONTH})(?:\s?/\s?|[-.])(?P<year>{_YEAR}){_END}",
        rf"{_START}(?P<year>{_YEAR})[-/.](?P<month>0[1-9]|1[0-2]){_END}(?![/.]\d)",
        rf"(?<![\d$€£₹])(?<!\d[.,])(?P<year>{_YEAR}){_END}",
    )
]
_NUMERIC = _FORMS[2]
_WORD = re.compile(r"[^\W\d_]+")
_JOINED_NUMBERS = re.compile(r"\d\s?[-/.年]\s?\d")
_SHORT_NUMBER = re.compile(r"\d(?<!\d\d)\d?(?!\d)")


def find_dates(text: str, *, day_first: bool | None = None) -> list[FoundDate]:
    """Every date in a text, in order. `day_first` settles `03/04/2019`; `03.04.2019` has its day first by default."""
    found, taken = [], bytearray(len(text))
    for form in _forms_for(text):
        for match, date in _matches(form, text, day_first):
            start, end = match.span()
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                found.append(FoundDate(start, end, date))
    return sorted(found, key=lambda item: item.start)


def parse_date(text: str, *, day_first: bool | None = None) -> Date | None:
    """The first date in a text, or None."""
    return next((found.date for found in find_dates(text, day_first=day_first)), None)


def writes_day_first(text: str) -> bool | None:
    """The order that a text's own dates prove, as `25/03/2019` does; None when none does, or when they disagree."""
    orders = {
        int(match["a"]) > 12
        for match in _NUMERIC.finditer(text)
        if len(match["year"]) == 4 and (int(match["a"]) > 12) != (int(match["b"]) > 12)
    }
    return orders.pop() if len(orders) == 1 else None


def full_year(digits: str) -> int:
    """The year of four digits, or of two, which fall between 1950 and 2049."""
    year = int(digits)
    return year if year > 99 else year + (2000 if year < 50 else 1900)


def _forms_for(text: str) -> tuple[re.Pattern[str], ...]:
    """The forms that can match: a few cheap looks at a text rule most of them out."""
    has_name = not MONTHS.keys().isdisjoint(_WORD.findall(text.lower()))
    return _forms(has_name, bool(_JOINED_NUMBERS.search(text)), bool(_SHORT_NUMBER.search(text)))


@cache
def _forms(has_name: bool, has_joined_numbers: bool, has_short_number: bool) -> tuple[re.Pattern[str], ...]:
    def can_match(groups: Mapping[str, int]) -> bool:
        if "name" in groups:
            return has_name and (has_short_number or "day" not in groups)
        return len(groups) == 1 or (has_joined_numbers and has_short_number)

    return tuple(form for form in _FORMS if can_match(form.groupindex))


def _matches(form: re.Pattern[str], text: str, day_first: bool | None) -> Iterator[tuple[re.Match[str], Date]]:
    for match in form.finditer(text):
        if date := _read(match.groupdict(), day_first):
            yield match, date


def _read(parts: dict[str, str], day_first: bool | None) -> Date | None:
    year = full_year(parts["year"] or parts["short"])
    month, day = int(parts.get("month") or 0), int(parts.get("day") or 0)
    if "name" in parts:
        month = MONTHS.get(parts["name"].lower(), 0)
        if not month:
            return None
    if "a" in parts:
        a, b = int(parts["a"]), int(parts["b"])
        if max(a, b) > 12:
            day_first = a > 12
        elif day_first is None and parts["mark"] != "." and a != b:
            return Date(year, unsure=(a, b))
        month, day = (a, b) if day_first is False else (b, a)
    if day and (month > 12 or day > calendar.monthrange(year, month)[1]):
        return Date(year, month) if "name" in parts else None
    return Date(year, month or None, day or None)
