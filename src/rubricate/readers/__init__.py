"""A file in, a Document out."""

import os
from collections.abc import Iterator
from pathlib import Path

from rubricate.document import Document, Failure
from rubricate.errors import ReadError
from rubricate.files import decode
from rubricate.readers.compose import ReadOptions

__all__ = ["ReadOptions", "read", "read_all"]

Source = str | os.PathLike[str] | bytes
_DEFAULTS = ReadOptions()


def read(source: Source, *, name: str | None = None, options: ReadOptions = _DEFAULTS) -> Document:
    """The document in a file or in its bytes."""
    name = name or ("<bytes>" if isinstance(source, bytes) else os.fspath(source))
    try:
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
    except OSError as error:
        raise ReadError(f"{name}: {error.strerror}.") from None
    if b"%PDF-" in data[:1024]:
        from rubricate.readers.pdf import read_pdf

        document = read_pdf(data, name, options)
    elif data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        from rubricate.readers.word import read_word

        document = read_word(data, name, options)
    else:
        document = Document(decode(data, name, options.encoding).replace("\r\n", "\n").replace("\r", "\n"))
    if not document.text.strip():
        raise ReadError(f"{name}: the file holds no text.")
    document.source = name
    return document


def read_all(
    source: Source, *, name: str | None = None, options: ReadOptions = _DEFAULTS
) -> Iterator[Document | Failure]:
    """Each document in a file."""
    try:
        yield read(source, name=name, options=options)
    except ReadError as error:
        yield Failure(name or ("<bytes>" if isinstance(source, bytes) else os.fspath(source)), str(error))
