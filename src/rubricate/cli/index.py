"""`rubricate index`."""

from functools import partial
from typing import Annotated

import typer

from rubricate.batch.pool import SECONDS
from rubricate.cli.hits import DatabaseFile, existing
from rubricate.cli.messages import say, warn
from rubricate.cli.options import AsOf, Encoding, Jobs, Language, Password, Timeout
from rubricate.cli.progress import Progress
from rubricate.errors import UsageError
from rubricate.output.printable import printable

Inputs = Annotated[
    list[str] | None,
    typer.Argument(metavar="INPUT", help="Files, folders, the JSON Lines of `extract`, or -.", show_default=False),
]
ModelName = Annotated[
    str | None,
    typer.Option("--model", "-m", metavar="NAME|FILE", help="As for `extract`, whose own output needs no model."),
]
Failures = Annotated[bool, typer.Option("--failures", help="List the files that could not be read, and why.")]
Readmit = Annotated[bool, typer.Option("--readmit", help="Add the files of people who were forgotten, too.")]


def index(
    db: DatabaseFile,
    inputs: Inputs = None,
    model: ModelName = None,
    jobs: Jobs = None,
    failures: Failures = False,
    readmit: Readmit = False,
    as_of: AsOf = None,
    password: Password = None,
    language: Language = "eng",
    encoding: Encoding = None,
    timeout: Timeout = SECONDS,
) -> None:
    """Add documents to a database, and read again those that have changed."""
    from rubricate.batch.inputs import count_items
    from rubricate.readers import ReadOptions
    from rubricate.store import Database

    if not inputs and not failures:
        raise UsageError("Name the files or folders to index, or ask for the list of --failures.")
    failed = 0
    with Database(db) if inputs else existing(db) as database:
        if inputs:
            options, day = ReadOptions(password, language, encoding), as_of and as_of.date()
            with Progress(partial(count_items, inputs)) as progress:
                tally = database.index(
                    inputs,
                    model,
                    options=options,
                    as_of=day,
                    readmit=readmit,
                    jobs=jobs,
                    seconds=timeout,
                    watcher=progress,
                )
            failed, counts = tally.failed, database.counts()
            say(
                f"{tally.added:,} added, {tally.updated:,} read again, {tally.unchanged:,} unchanged,"
                f" {failed:,} failed. {db} holds {counts['documents']:,} distinct documents"
                + f" of {counts['candidates']:,} candidates" * (counts["candidates"] < counts["documents"])
                + "."
            )
            if tally.empty:
                warn(f"{tally.empty:,} gave an empty record; such a document is found only by its words.")
            if tally.kept:
                warn(f"{tally.kept:,} kept the earlier record, because the new one is empty; is --model right?")
            if tally.forgotten:
                say(f"{tally.forgotten:,} left out, because their people were forgotten; --readmit adds them.")
        for failure in database.failures() if failures else ():
            print(printable(failure.error))
    raise typer.Exit(int(failed > 0))
