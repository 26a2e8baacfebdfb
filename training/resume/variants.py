"""Copies of a labelled résumé that differ in what a model should not lean on."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random

from rubricate.document import Document, Span
from rubricate.records.resume.kinds import HEADING
from rubricate.records.resume.sheet import SECTIONS
from training.resume.grammar import rules
from training.resume.swap import swap
from training.resume.values import Person
from training.resume.vocabulary import Vocabulary

_FIELDS = {
    "PERSON": "person",
    "ORGANIZATION": "org",
    "JOB_TITLE": "title",
    "EDUCATION_MAJOR": "major",
    "LOCATION": "place",
}
_BULLET = re.compile(r"(?m)^[•➢❖✓■●] ")


def with_other_values(document: Document, words: Vocabulary, rng: Random, share: float = 0.6) -> Document:
    """A share of the names, employers, titles and headings are others, so that their surroundings are learned."""
    person = Person(words, rng)
    studies = [span for span in document.spans if span.label == "STUDY"]

    def another(span: Span) -> str | None:
        if span.label == "ORGANIZATION" and any(study.contains(span) for study in studies):
            return person.school(higher=rng.random() < 0.8)
        if span.label == "EDUCATION_DEGREE":
            return person.bare("degree")
        if span.label in SECTIONS:
            return person.bare(span.label) if span.label in rules() and span.label != "CONTACT" else None
        field = _FIELDS.get(span.label)
        return person.plain(field) if field and not any(map(str.isdigit, span.text)) else None

    values = [span for span in document.spans if span.label not in SECTIONS] + _headings(document)
    changes = [
        (span.start, span.end, new.upper() if span.text.isupper() and len(span.text) > 5 else new)
        for span in values
        if "\n" not in span.text and rng.random() < share and (new := another(span))
    ]
    return swap(document, changes)


def _headings(document: Document) -> list[Span]:
    firsts = (
        Span.of(document.text, span.start, span.start + len(span.text.partition("\n")[0].rstrip(":- ")), span.label)
        for span in document.spans
        if span.label in SECTIONS
    )
    return [
        first
        for first in firsts
        if HEADING.fullmatch(first.text)
        and not any(first.contains(s) for s in document.spans if s.label not in SECTIONS)
    ]


def in_another_order(document: Document, rng: Random) -> Document:
    """The sections that have a heading are shuffled, and so are jobs that name their own employer."""
    starts = {heading.start for heading in _headings(document)} - {0}
    employers = [span for span in document.spans if span.label == "ORGANIZATION"]
    for section in [span for span in document.spans if span.label == "EXPERIENCE"]:
        jobs = [span for span in document.spans if span.label == "JOB" and section.contains(span)]
        document = _shuffled(document, [job for job in jobs if any(map(job.contains, employers))], rng)
    return _shuffled(document, [s for s in document.spans if s.label in SECTIONS and s.start in starts], rng)


def _shuffled(document: Document, parts: list[Span], rng: Random) -> Document:
    """The parts trade places, each with the spans in it. What holds them all keeps its extent."""
    edges = [0, *(edge for part in parts for edge in part[:2]), len(document.text)]
    pieces = list(pairwise(edges))
    pieces[1::2] = rng.sample(pieces[1::2], len(parts))
    text = "".join(document.text[start:end] for start, end in pieces)
    places = list(zip(pieces, accumulate((end - start for start, end in pieces), initial=0), strict=False))
    spans = []
    for span in document.spans:
        shift = next((new - start for (start, end), new in places if start <= span.start and span.end <= end), 0)
        spans.append(Span.of(text, span.start + shift, span.end + shift, span.label))
    return replace(document, text=text, spans=sorted(spans, key=lambda span: (span.start, -span.end)), lines=())


def as_pasted(document: Document, rng: Random) -> Document:
    """As other programs give a file's text: without type, tabs or bullets, and with blank lines here and there."""
    gap, airy = rng.choice([" ", " ", "\n", "\n\n", "    "]), rng.choice([0, 0.1, 0.3, 0.9])
    changes = [(*tab.span(), gap) for tab in re.finditer(r"(?<=\S)\t+(?=\S)", document.text)]
    changes += [(*end.span(), "\n\n" if rng.random() < airy else "\n") for end in re.finditer("\n+", document.text)]
    if rng.random() < 0.6:
        changes += [(*bullet.span(), "") for bullet in _BULLET.finditer(document.text)]
    return replace(swap(document, changes), lines=())
