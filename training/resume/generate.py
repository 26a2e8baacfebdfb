"""Invented résumés, written as DOCX or PDF and read back, so that the model learns from what the readers give."""

from collections.abc import Iterator
from itertools import count
from random import Random

from rubricate.document import Document, Span
from rubricate.readers import read
from training.resume.blocks import Block
from training.resume.carry import carry_labels
from training.resume.docx import write_docx
from training.resume.pdf import FONTS, write_pdf
from training.resume.sections import write_resume
from training.resume.swap import swap
from training.resume.values import Person
from training.resume.vocabulary import Vocabulary
from training.resume.writer import Writer

_FIELDS = {
    "PERSON": "person",
    "ORGANIZATION": "org",
    "JOB_TITLE": "title",
    "EDUCATION_MAJOR": "major",
    "LOCATION": "place",
}


def read_back(blocks: list[Block], name: str, rng: Random, pdf_share: float) -> Document | None:
    """The blocks as a labelled document; None when their labels could not be found in the text as read."""
    if rng.random() < pdf_share:
        name += ".pdf"
        data = write_pdf(blocks, rng.choice(list(FONTS)), rng.randint(36, 80), rng.uniform(1.15, 1.5))
    else:
        name += ".docx"
        data = write_docx(blocks)
    document = read(data, name=name)
    spans = carry_labels(blocks, document)
    if spans is None:
        return None
    document.spans, document.id = spans, name
    return document


def invent(words: Vocabulary, seed: int) -> Document | None:
    writer = Writer(Person(words, Random(seed)))
    return read_back(write_resume(writer), f"invented-{seed}", writer.rng, 0.5 if writer.homemade else 0.8)


def invent_many(words: Vocabulary) -> Iterator[Document]:
    return filter(None, (invent(words, seed) for seed in count()))


def vary(document: Document, words: Vocabulary, rng: Random, share: float = 0.6) -> Document:
    """A copy in which a share of the names, employers, titles and the like are others, so that context is learned."""
    person = Person(words, rng)
    studies = [span for span in document.spans if span.label == "STUDY"]

    def another(span: Span) -> str | None:
        if span.label == "ORGANIZATION" and any(study.contains(span) for study in studies):
            return person.school(higher=rng.random() < 0.8)
        if span.label == "EDUCATION_DEGREE":
            return person.bare("degree")
        field = _FIELDS.get(span.label)
        return person.plain(field) if field and not any(map(str.isdigit, span.text)) else None

    changes = [
        (span.start, span.end, new.upper() if span.text.isupper() and len(span.text) > 6 else new)
        for span in document.spans
        if "\n" not in span.text and rng.random() < share and (new := another(span))
    ]
    return swap(document, changes)
