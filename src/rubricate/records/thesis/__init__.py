"""The record of a thesis abstract: each section's text, and the facts in it."""

from collections import defaultdict
from typing import Any

from rubricate.document import Document, Span
from rubricate.records.options import Record, RecordOptions
from rubricate.records.thesis import facts
from rubricate.records.thesis.captions import CAPTIONS, without_caption
from rubricate.records.thesis.people import family_first, read_people
from rubricate.records.thesis.publications import list_start, read_publications
from rubricate.records.thesis.wording import Wording, trimmed

ABSTRACTS = {"ABSTRACT_UK": "uk", "ABSTRACT_RU": "ru", "ABSTRACT_EN": "en"}
# In these a line that is only a number is no page number.
NUMERIC = {"UDK", "SPEC", "CITY_YEAR", "DEFENSE", "SENT"}
# Other documents have a speciality, a supervisor or a summary too, but hardly these.
DISTINCTIVE = {"DEGREE", "WORK_ORG", "OPPONENTS", "LEAD_ORG", "DEFENSE", "LIBRARY", "SENT"}
NEEDED = {"author": "author", "title": "title", "specialities": "speciality", "degree": "degree", "year": "year"}


def assemble_thesis(document: Document, spans: list[Span], options: RecordOptions) -> tuple[Record, list[str]]:
    """The record and its warnings. What the document does not state is left out."""
    captioned = _sections(document, spans)
    if not _is_thesis(captioned):
        return {}, ["This does not look like a Ukrainian or Russian thesis abstract, so its record is empty."]
    lines = defaultdict(list, {label: _body(label, text) for label, text in captioned.items()})
    text = defaultdict(str, {label: " ".join(section) for label, section in lines.items()})
    sections = dict(text)
    found = {
        "language": _language(" ".join(captioned.get(label, "") for label in DISTINCTIVE)),
        "author": family_first(trimmed(text["AUTHOR"])),
        "title": trimmed(text["TITLE"]),
        "udc": trimmed(text["UDK"]).replace(": ", ":"),
        "specialities": facts.read_specialities(text["SPEC"]),
        "degree": facts.read_degree(text["DEGREE"]),
        **facts.read_city_and_year(text["CITY_YEAR"]),
        "institutions": facts.read_letterhead(lines["MAIN_ORG"])
        | {"work": trimmed(text["WORK_ORG"]), "leading": trimmed(text["LEAD_ORG"])},
        "supervisors": read_people("\n".join(lines["SUPERVISOR"])),
        "opponents": read_people("\n".join(lines["OPPONENTS"])),
        "defence": facts.read_defence(text["DEFENSE"]),
        "sent": facts.read_date(text["SENT"]),
        "publications": read_publications(lines["PUBLICATIONS"]),
        "abstracts": [
            {"language": ABSTRACTS[label]} | facts.read_abstract(lines[label])
            for label in captioned
            if label in ABSTRACTS
        ],
        "sections": sections,
    }
    record = _filled(found)
    missing = [name for key, name in NEEDED.items() if key not in record]
    return record, [f"Not found on the title page: {', '.join(missing)}."] if missing else []


def _sections(document: Document, spans: list[Span]) -> dict[str, str]:
    """The tidied lines of each label's likeliest span, in the document's order. Publications may be several lists."""
    wording, by_label = Wording(document.text), defaultdict(list)
    for span in spans:
        by_label[span.label].append(span)
    sections = {}
    for label, found in by_label.items():
        kept = found if label == "PUBLICATIONS" else [max(found, key=lambda span: span.score)]
        sections[label] = "\n".join(wording.lines("\n".join(span.text for span in kept), paged=label not in NUMERIC))
    return sections


def _is_thesis(sections: dict[str, str]) -> bool:
    captioned = {label for label in DISTINCTIVE & sections.keys() if CAPTIONS[label].match(sections[label])}
    return len(captioned) >= 2 or ("DEGREE" in captioned and {"TITLE", "SPEC"} <= sections.keys())


def _body(label: str, section: str) -> list[str]:
    lines = without_caption(label, section).splitlines()
    return lines[list_start(lines) :] if label == "PUBLICATIONS" else lines


def _language(text: str) -> str:
    """By the letters that only one of the two alphabets has."""
    ukrainian, russian = (sum(map(text.lower().count, letters)) for letters in ("іїєґ", "ыэёъ"))
    return "uk" if ukrainian > russian else "ru"


def _filled(value: Any) -> Any:
    """A record without its empty values."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _filled(item))}
    return [_filled(item) for item in value] if isinstance(value, list) else value
