"""The labelled data that a command is given: marked-up files, or documents with a table of answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rubricate.corpus import Corpus
    from rubricate.readers import ReadOptions

Answers = Annotated[
    Path | None, typer.Option(metavar="TABLE", help="A CSV or XLSX file with a row of values for each document.")
]


def read_labelled(
    names: Sequence[str | Path], table: Path | None, column: str | None, options: "ReadOptions", **more: bool
) -> tuple["Corpus", bool]:
    """The corpus, and whether any document could not be read. `more` is for `read_corpus`."""
    from rubricate.cli.documents import Reading
    from rubricate.corpus.reading import files_under, read_corpus

    if not table:
        return read_corpus(names, column=column, encoding=options.encoding, **more), False
    from rubricate.corpus.answers import read_answers

    files = [path for name in map(Path, names) for path in (files_under(name) if name.is_dir() else [name])]
    reading = Reading([str(path) for path in files if path.resolve() != table.resolve()], options)  # it may lie there
    return read_answers(list(reading), table, encoding=options.encoding), reading.failed
