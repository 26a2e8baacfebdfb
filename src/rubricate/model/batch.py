"""Gathering texts into batches, which are tagged together."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rubricate.document import Document, Span

Text = str | Sequence[str] | Document
Found = tuple[Iterable[list[Span]], Iterable[list[Span]]]
"""The spans of each text of a batch, and the runners-up of each."""

PLAIN = Document("")
"""Stands for the document of any plain text. Thousands of real ones would keep the garbage collector busy."""

_SIZE = 30_000  # characters
_GAP = 16  # characters that a text counts for besides its own


class Batch(NamedTuple):
    texts: list[str]
    documents: list[Document]
    """What else is known of each text."""

    @classmethod
    def of(cls, document: Document) -> "Batch":
        return cls([document.text], [document])

    def is_full(self) -> bool:
        return sum(map(len, self.texts)) + _GAP * len(self.texts) >= _SIZE

    def is_large(self) -> bool:
        return bool(self.texts) and len(self.texts[-1]) > 4 * _SIZE


def document_of(text: Text) -> Document:
    if isinstance(text, str):
        return Document(text)
    if isinstance(text, Document):
        return text
    if isinstance(text, bytes | os.PathLike):
        raise TypeError("tag takes a text or a list of tokens; for a file, call extract.")
    joined = " ".join(text)
    if joined.count(" ") >= len(text) or "\n" in joined:
        joined = " ".join(token.replace(" ", "\u00a0").replace("\n", "\u00a0") for token in text)
    return Document(joined, tokenised=True)


def batches_of(source: Iterable[Text]) -> Iterator[Batch]:
    """If the source fails, the texts before the failure still come out."""
    texts, documents, size = [], [], 0
    try:
        for given in source:
            if isinstance(given, str):
                text, document = given, PLAIN
            else:
                document = document_of(given)
                text = document.text
            texts.append(text)
            documents.append(document)
            size += len(text) + _GAP
            if size >= _SIZE:
                yield Batch(texts, documents)
                texts, documents, size = [], [], 0
    except Exception:
        yield Batch(texts, documents)
        raise
    yield Batch(texts, documents)
