"""The level of education that the name of a qualification shows."""

import re

from rubricate.records.options import Record

LEVELS = ("secondary", "diploma", "bachelor", "master", "doctorate")
"""From lowest to highest."""

# Tried in order, on a name in lower case without its full stops: `Post Graduate Diploma` is not a plain diploma.
_NAMES = [
    (level, re.compile(rf"\b(?:{pattern})"))
    for level, pattern in (
        ("doctorate", r"ph ?d\b|doctor|d ?phil|(?:ed|psy|pharm|eng|sc|j|m) ?d\b|d(?:ba|ds|vm|np|sc)\b|candidate of"),
        (
            "secondary",
            r"^(?!bach|master|[bm] ?[aes]).*?\bsecondary|high ?school"
            r"|matric|school (?:leaving|cert)|baccalaur[eé]at\b|intermediate"
            r"|international bacc|(?:ib|h ?s|ged|regents|equivalency) diploma",
        ),
        ("master", r"master|magist|post ?-?grad|pg ?d?[a-z]{0,3}\b|e?mba|ll ?m\b|dipl-"),
        ("bachelor", r"bach|baccalaureate|under ?grad|graduat(?:ion|e$)|licen[cs]i|ll ?b\b|mb ?(?:bs|chb)|ug\b|amie"),
        ("diploma", r"diploma|associate|polytechnic|foundation degree|(?:hn[dc]|o?nd|nce|iti|dae|btec|aas?|as|gnm)\b"),
        ("master", r"m ?(?:a|s|sc|e|eng|tech|com|ca|ed|phil|pharm?|arch|fa|ph|pa|sw|sn|res|acc|des|ms|cs|hrm)\b"),
        (
            "bachelor",
            r"b ?(?:s?[a-z]|s[a-z]{2}|[bcfh][ams]|eng|tech|com+|ed|pharm?|arch|ds|pt|[ah]ms|des|bus|it)\b|ab\b",
        ),
        (
            "secondary",
            r"(?:10|12|x|xii)(?: ?th)?\b|[sh]s?s?l?c\b|hse\b|puc?\b|pre[- ]?university|plus two|tenth|twelfth|ged\b"
            r"|i?gcs?e|[ao]\W{0,2}levels?|(?:advanced|ordinary) level|abitur|kcse|waec|w?a?ssce|neco|f ?sc\b|spm\b"
            r"|highers|inter\b|[ci][bc]se|isc\b",
        ),
    )
]
_HIGH_SCHOOL = re.compile(r"\b(?:(?:high|secondary|grammar|prep\w*) ?school|senior high|high$|h ?s\b)")
_TERTIARY = re.compile(r"univ|polytechnic|institut|post.?secondary")


def degree_level(name: str) -> str | None:
    """One of LEVELS, or None when the name does not show it."""
    name = name.lower().replace(".", "")
    return next((level for level, pattern in _NAMES if pattern.search(name)), None)


def study_level(study: Record) -> str | None:
    """The level of an item of `education`. What a high school calls a diploma is its leaving certificate."""
    name, school = study.get("studyType", ""), study.get("institution", "").lower().replace(".", "")
    level = degree_level(name)
    is_from_school = _HIGH_SCHOOL.search(school) and not _TERTIARY.search(school)
    return "secondary" if level == "diploma" and "diploma" in name.lower() and is_from_school else level
