"""`rubricate text`."""

import sys
from itertools import chain, islice
from typing import Annotated

import typer

from rubricate.cli.documents import Reading
from rubricate.cli.options import Encoding, Language, Password
from rubricate.output.printable import printable


def text(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Files, folders, or - for standard input.")],
    password: Password = None,
    language: Language = "eng",
    encoding: Encoding = None,
) -> None:
    """Print a file's text as it was read."""
    from rubricate.readers import ReadOptions

    reading = Reading(files, ReadOptions(password, language, encoding))
    documents = iter(reading)
    first = list(islice(documents, 2))
    for document in chain(first, documents):
        # Into a file or a pipe go the very characters that the offsets of spans count.
        shown = printable(document.text) if sys.stdout.isatty() else document.text
        if len(files) > 1 or len(first) > 1:
            shown = f"==> {printable(document.source)} <==\n{shown}\n"
        sys.stdout.buffer.write(f"{shown}\n".encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
    raise typer.Exit(int(reading.failed))
