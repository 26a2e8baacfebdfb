"""Invented résumés, written as DOCX or PDF and read back, so that the model learns from what the readers give."""

from collections.abc import Iterator
from itertools import count
from random import Random

from rubricate.document import Document
from rubricate.readers import read
from training.resume.blocks import Block
from training.resume.carry import carry_labels
from training.resume.docx import write_docx
from training.resume.pdf import FONTS, write_pdf
from training.resume.sections import write_resume
from training.resume.values import Person
from training.resume.vocabulary import Vocabulary
from training.resume.writer import Writer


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
