"""The `work` list: one item for each position, each with its employer."""

import re
from collections.abc import Iterator

from rubricate.document import Span
from rubricate.records.options import Record
from rubricate.records.resume.entries import Entry, read_entries, unclaimed
from rubricate.records.resume.kinds import HEADING
from rubricate.records.resume.periods import Period, date_value, find_periods
from rubricate.records.resume.sheet import GUESS, Sheet, paragraphs, worded

_CLIENT = re.compile(r"\b(?:client|customer|project|deputed)\b[^,\t|]{0,12}$", re.IGNORECASE)
_UNIT = re.compile(r"(?:department|dept|division|faculty|school) of", re.IGNORECASE)
_DUTIES = re.compile(
    r"(?:\w+ ){0,2}(?:(?:roles?|duties) (?:and|&) )?"
    r"(?:responsibilit\w+|duties|profile|description|achievements|accomplishments|highlights|result areas)"
    r"(?: ?:[- ]*|\W*$)",
    re.IGNORECASE,
)


def read_work(sheet: Sheet) -> Iterator[tuple[Record, Period | None]]:
    for section in sheet.all("EXPERIENCE"):
        entries = read_entries(sheet, section, "JOB", "JOB_TITLE", "ORGANIZATION", "LOCATION")
        for entry in entries:
            _complete(sheet, entry)
        heading: Entry | None = None  # the last entry whose employer stands over its roles
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            title, employer = entry.first("JOB_TITLE"), _employer(sheet, entry)
            place = entry.first("LOCATION")
            if employer:
                heading = entry if title is None or employer.start < title.start else None
                if not title and not entry.descriptions and following and not following.first("ORGANIZATION"):
                    continue
            elif title and heading:
                employer, place = _employer(sheet, heading), place or heading.first("LOCATION")
            elif not title:
                continue
            period = _period(sheet, entry, title)
            item = {
                "name": worded(employer),
                "position": worded(title),
                "location": worded(place),
                "startDate": period and date_value(sheet, period.first, entry.span.score),
                "endDate": period and date_value(sheet, period.last, entry.span.score),
                "current": period and period.is_open,
                "highlights": [line for part in entry.descriptions for line in _highlights(sheet, part)],
            }
            yield item, period


def is_bare_list_of_jobs(sheet: Sheet) -> bool:
    """Whether a short text without headings, in which no job was found, has several titles with a period each."""
    n_titles = len(sheet.all("JOB_TITLE"))
    if n_titles < 2 or len(sheet.sections) > 1 or sheet.all("JOB") or len(sheet.text) > 500:
        return False
    return sum(period.last is not None for period in find_periods(sheet, sheet.cut(0, len(sheet.text)))) >= n_titles


def as_one_job(sheet: Sheet, spans: list[Span]) -> list[Span]:
    """The whole text as a job, to be split at its titles. A name of one word there is more likely the employer's."""
    fields = [span for span in spans if span not in sheet.sections and (span.label != "PERSON" or " " in span.text)]
    return [*(Span.of(sheet.text, 0, len(sheet.text), label, GUESS) for label in ("EXPERIENCE", "JOB")), *fields]


def _complete(sheet: Sheet, entry: Entry) -> None:
    """Give a dated job that has only a title, or only an employer, the other from what else its heading holds."""
    titles, names = entry.all("JOB_TITLE"), entry.all("ORGANIZATION")
    if bool(titles) == bool(names) or not entry.periods:
        return
    found, missing = (titles, "ORGANIZATION") if titles else (names, "JOB_TITLE")
    if spare := unclaimed(sheet, entry) or (_line_above(sheet, entry) if titles else []):
        entry.fields.append(spare[0]._replace(label=missing))
    elif len(found) == 2 and (doubted := min(found, key=lambda span: span.score)).score < 0.8:
        entry.fields[entry.fields.index(doubted)] = doubted._replace(label=missing, score=round(1 - doubted.score, 4))


def _line_above(sheet: Sheet, entry: Entry) -> list[Span]:
    """The cells of the line over a job, when that is in the same section but is neither its heading nor a job."""
    line = sheet.before(max(entry.span.start - 1, 0))
    start = entry.span.start - 1 - len(line)
    if not line or sheet.section_at(start) != "EXPERIENCE" or sheet.at(start, "JOB") or HEADING.fullmatch(line):
        return []
    section = sheet.at(start, "EXPERIENCE")
    is_heading = start > 0 and section is not None and section.start == start
    return [] if is_heading else unclaimed(sheet, Entry(sheet.cut(start, start + len(line))))


def _employer(sheet: Sheet, entry: Entry) -> Span | None:
    """The first organisation that is neither named as a client nor a part of the next one."""
    names = entry.all("ORGANIZATION")
    return min(
        names, key=lambda n: (bool(_CLIENT.search(sheet.before(n.start))), bool(_UNIT.match(n.text))), default=None
    )


def _period(sheet: Sheet, entry: Entry, title: Span | None) -> Period | None:
    """The role's own period, where the employer's whole period is given too."""
    ranges = [period for period in entry.periods if period.last]
    if not ranges:
        alone = sorted(entry.periods, key=lambda period: period.first.date.iso if period.first.date else "")
        return Period(alone[0].first, alone[1].first) if len(alone) == 2 else next(iter(entry.periods), None)
    if title is None:
        return ranges[0]
    return min(ranges, key=lambda p: (not sheet.same_line(title, sheet.cut(p.start, p.end)), p.start < title.start))


def _highlights(sheet: Sheet, description: Span) -> Iterator[Span | None]:
    for paragraph in paragraphs(sheet, sheet.lines(description)):
        caption = _DUTIES.match(paragraph.text)
        yield worded(paragraph, paragraph.text[caption.end() :]) if caption else paragraph
