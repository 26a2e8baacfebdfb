"""Invented résumés, written as DOCX or PDF and read back, so that the model learns from what the readers give."""

from collections.abc import Iterator
from itertools import count
from random import Random

from rubricate.document import Document
from rubricate.readers import read
from training.resume.carry import carry_labels
from training.resume.docx import write_docx
from training.resume.pdf import FONTS, write_pdf
from training.resume.sections import write_resume
from training.resume.values import Person
from training.resume.vocabulary import Vocabulary
from training.resume.writer import Writer


def invent(words: Vocabulary, seed: int) -> Document | None:
    """One labelled résumé; None when its labels could not be found in the text as read."""
    rng = Random(seed)
    writer = Writer(Person(words, rng))
    blocks = write_resume(writer)
    if writer.chance(0.5 if writer.homemade else 0.8):
        name, data = "pdf", write_pdf(blocks, rng.choice(list(FONTS)), rng.randint(36, 80), rng.uniform(1.15, 1.5))
    else:
        name, data = "docx", write_docx(blocks)
    document = read(data, name=f"invented-{seed}.{name}")
    spans = carry_labels(blocks, document)
    if spans is None:
        return None
    document.spans, document.id = spans, document.source
    return document


def invent_many(words: Vocabulary, first_seed: int = 0) -> Iterator[Document]:
    return filter(None, (invent(words, seed) for seed in count(first_seed)))
