"""The facts inside the short sections and the abstracts. Each function takes a section without its caption."""

import re
from itertools import chain, pairwise
from typing import Any

from rubricate.records.thesis.people import name_case
from rubricate.records.thesis.wording import DASHES, trimmed
from rubricate.text.dates import find_dates

# 01.04.07 (to 2021), 2.3.1 (Russia since) or 104 (Ukraine's PhD).
_SPECIALITY = re.compile(r"(?<![\d.])(?:\d\d?\.\s?\d\d?\.\s?\d\d?|\d{3})(?!\d)")
_SPECIALITY_CAPTION = re.compile(r"\s(?:(?:і|та|и)\s*|спец[іи]альн\w+:?\s*)$", re.IGNORECASE)
_DEGREE = re.compile(r"\b(кандидат|доктор)а?\b(.*)", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_AUTHORITY = re.compile(
    r"міністерств|министерств|федеральное\sагентств|(?:(?:національна|российская|українська)\s)?академ[іи]я\s(?:\w+\s)?наук",
    re.IGNORECASE,
)
_AUTHORITY_GOES_ON = re.compile(r"(?:.*\s)?(?:україни|федерации)$", re.IGNORECASE)
_COUNCIL = re.compile(
    r"(?:ради|совета)\s(?:[^\d.]{0,120}?\s)??(?:№\s?)?"
    r"(?P<code>(?:(?P<kind>Д[ФМС]?|КМ?|СРД|[DK])[\s.-]{0,2}|[А-ЯІ][А-ЯІа-я]{1,8}\.)?(?P<number>\d{2,3}(?:\.\s?\d{1,3}){1,3}))",
)
_VENUE = re.compile(
    r"[\s,]*(?:созданного\s)?(?:на\sбазе|при|в|у)?\s(?P<name>.{5,300}?)"
    r"[\s,]*(?:расположенн\w+\s)?(?:за\sадресою|по\sадресу|\(?\d{5,6}\b|$)"
)
_KEY_WORDS = re.compile(rf"(?:ключ\w+\s+слова|key[\s-]*words)\s*[:.{DASHES}]*", re.IGNORECASE)
_MANUSCRIPT = re.compile(r"(?:рукопис[ьуи]?|manuscript)\.?$", re.IGNORECASE)
_IMPRINT_END = re.compile(r"(?:19|20)\d\d(?:\s?[рг])?\.?$")


def read_specialities(text: str) -> list[dict[str, str]]:
    codes = list(_SPECIALITY.finditer(text))
    ends = [code.start() for code in codes[1:]] + [len(text)] * bool(codes)
    specialities = []
    for code, end in zip(codes, ends, strict=True):
        name = trimmed(_SPECIALITY_CAPTION.sub("", text[code.end() : end]))
        specialities.append({"code": code[0].replace(" ", "")} | ({"name": name} if name else {}))
    return specialities


def read_degree(text: str) -> str | None:
    """`кандидата технічних наук` as `кандидат технічних наук`."""
    match = _DEGREE.search(text)
    return trimmed(match[1] + match[2]).lower() if match else None


def read_city_and_year(text: str) -> dict[str, Any]:
    year = _YEAR.search(text)
    city = re.sub(r"^[мг]\.\s?", "", trimmed(re.split(r"\d", text)[0]))
    return {"city": name_case(city), "year": int(year[0]) if year else None}


def read_letterhead(lines: list[str]) -> dict[str, str]:
    """The ministry or academy of sciences, and the institution under it."""
    n_above = 0
    for previous, line in pairwise(["", *lines]):
        wrapped = n_above and not _AUTHORITY_GOES_ON.match(previous) and _AUTHORITY_GOES_ON.match(line)
        if not (_AUTHORITY.match(line) or (wrapped and len(line.split()) <= 4)):
            break
        n_above += 1
    return {"authority": trimmed(" ".join(lines[:n_above])), "main": trimmed(" ".join(lines[n_above:]))}


def read_defence(text: str) -> dict[str, Any]:
    council = _COUNCIL.search(text)
    venue = _VENUE.match(text, council.end()) if council else None
    return {
        "date": read_date(re.split(r"засіданн|заседани", text)[0]),
        "council": _council_code(council) if council else None,
        "institution": trimmed(venue["name"]) if venue else None,
    }


def read_date(text: str) -> str | None:
    """As much of a date as a form with blanks has filled in, as in `«_03_»__квітня__20_20__р.`."""
    text = re.sub(r"(?<=\d)_+(?=\d)|(?<=\b20)\s(?=\d\d\s?[рг])", "", text)
    dates = find_dates(" ".join(re.sub(r"[_«»“”„\"]", " ", text).split()), day_first=True)
    return next((found.date.iso for found in dates if found.date.year >= 1900), None)


def read_abstract(lines: list[str]) -> dict[str, Any]:
    """An abstract opens with a citation of the thesis, and closes with its key words."""
    n_cited = _citation_length(lines)
    citation = " ".join(lines[:n_cited])
    text, *key_words = _KEY_WORDS.split(" ".join(lines[n_cited:]))
    listed = key_words[-1] if key_words else ""
    items = re.findall(r"(?:\([^()]*\)|[^;])+" if ";" in listed else r"(?:\([^()]*\)|[^,])+", listed)
    return {"citation": citation, "text": text.strip(), "keywords": [word for word in map(trimmed, items) if word]}


def _citation_length(lines: list[str]) -> int:
    """In lines. The full form names the speciality and ends in the year; the short one ends in "Рукопис"."""
    heads = [" ".join(lines[:n]) for n in range(1, min(len(lines), 13))]
    full = (n for n, head in enumerate(heads, 1) if _IMPRINT_END.search(head[-10:]) and _SPECIALITY.search(head))
    short = (n for n, head in enumerate(heads, 1) if _MANUSCRIPT.search(head[-12:]))
    return next((n for n in chain(full, short) if len(heads[n - 1]) < 900), 0)


def _council_code(match: re.Match[str]) -> str:
    number = match["number"].replace(" ", "")
    return f"{match['kind']} {number}" if match["kind"] else match["code"]
