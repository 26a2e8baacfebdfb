"""`rubricate text`."""

import sys
from itertools import chain, islice
from typing import Annotated

import typer

from rubricate.cli.messages import complain, warn
from rubricate.cli.options import Encoding, Language, Password
from rubricate.output.printable import printable


def text(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Files, folders, or - for standard input.")],
    password: Password = None,
    language: Language = "eng",
    encoding: Encoding = None,
) -> None:
    """Print a file's text as it was read."""
    from rubricate.batch.extraction import read_documents
    from rubricate.document import Failure
    from rubricate.readers import ReadOptions

    documents = read_documents(files, ReadOptions(password, language, encoding))
    first = list(islice(documents, 2))
    failed = False
    for document in chain(first, documents):
        if isinstance(document, Failure):
            failed = True
            complain(document.error)
            continue
        for warning in document.warnings:
            warn(f"{document.source}: {warning}")
        # Into a file or a pipe go the very characters that the offsets of spans count.
        shown = printable(document.text) if sys.stdout.isatty() else document.text
        if len(first) > 1:
            shown = f"==> {printable(document.source)} <==\n{shown}\n"
        sys.stdout.buffer.write(f"{shown}\n".encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
    raise typer.Exit(int(failed))
