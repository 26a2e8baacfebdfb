"""The `education` list: one item for each degree or school."""

import re
from collections.abc import Iterator

from rubricate.document import Span
from rubricate.records.options import Record
from rubricate.records.resume.entries import Entry, read_entries
from rubricate.records.resume.periods import Period, date_value
from rubricate.records.resume.sheet import Sheet, worded

_SCHOOL = re.compile(r"school|colleg|institut|academy|polytechnic|vidy|campus|cent(?:re|er)", re.IGNORECASE)
_EXAMINER = re.compile(r"univ|board|council", re.IGNORECASE)
_ACRONYM = re.compile(r"[A-Z. ]{2,9}")
_SCORE = re.compile(
    r"\b[CS]?GPA\W{0,4}(?:of )?(\d{1,2}(?:\.\d+)?(?: ?/ ?\d+(?:\.\d+)?)?)(?!\d)"
    r"|(?<![\d.])(\d{1,2}\.\d+(?: ?/ ?\d+(?:\.\d+)?)?) ?[CS]?GPA|(?<![\d.])([3-9]\d(?:\.\d+)? ?%)"
)
_UNFINISHED = re.compile(r"expect|anticipat|pursuing|appear|in progress|ongoing|in view|candidate\b(?! of)", re.I)


def read_education(sheet: Sheet) -> Iterator[tuple[Record, Period | None]]:
    for section in sheet.all("EDUCATION"):
        heading: Span | None = None  # the last institution that stood on a line over its degrees
        labels = ("EDUCATION_DEGREE", "EDUCATION_MAJOR", "ORGANIZATION", "LOCATION")
        for entry in read_entries(sheet, section, "STUDY", *labels):
            degree, institution = entry.first("EDUCATION_DEGREE"), _institution(entry)
            if institution:
                stands_over = degree and institution.end < degree.start and not sheet.same_line(institution, degree)
                heading = institution if stands_over else None
            elif degree:
                institution = heading
            else:
                continue
            period = _period(entry)
            score = _SCORE.search(sheet.text, entry.span.start, entry.span.end)
            is_open = bool(period and period.is_open)
            item = {
                "institution": worded(institution),
                "studyType": worded(degree),
                "area": worded(entry.first("EDUCATION_MAJOR")),
                "location": worded(entry.first("LOCATION")),
                "startDate": period and period.last and date_value(sheet, period.first, entry.span.score),
                "endDate": period and date_value(sheet, period.last or period.first, entry.span.score),
                "current": is_open or bool(_UNFINISHED.search(entry.span.text, 0, 200)),
                "score": score and sheet.cut(*score.span(score.lastindex or 0), entry.span.score),
            }
            yield item, period


def _institution(entry: Entry) -> Span | None:
    """The school or college; the university or board only when none is named."""

    def rank(span: Span) -> int:
        if _EXAMINER.search(span.text):
            return 1 if "univ" in span.text.lower() else 2
        if _SCHOOL.search(span.text) and not span.text.lower().startswith(("school of", "college of", "faculty")):
            return 0
        return 2 if _ACRONYM.fullmatch(span.text) else 1

    return min(entry.all("ORGANIZATION"), key=rank, default=None)


def _period(entry: Entry) -> Period | None:
    """The first period or date; two lone dates that follow the fields are a start and an end."""
    if len(entry.periods) == 2 and not any(period.last for period in entry.periods):
        first, last = (period.first for period in entry.periods)
        if last.start - first.end < 25 and first.date and last.date and first.date.year < last.date.year:
            return Period(first, last)
    return next(iter(entry.periods), None)
