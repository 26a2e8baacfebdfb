"""`rubricate search`."""

from typing import Annotated

import typer

from rubricate.cli.hits import AsJson, DatabaseFile, Limit, existing, print_hits

Query = Annotated[
    list[str],
    typer.Argument(
        metavar="QUERY",
        help="""In quotes, as in 'python "machine learning" title:engineer degree>=master experience>=5 -java'.""",
        show_default=False,
    ),
]


def search(query: Query, db: DatabaseFile, limit: Limit = 20, as_json: AsJson = False) -> None:
    """Find documents by words, phrases, fields and comparisons."""
    with existing(db) as database:
        print_hits(database.search(" ".join(query), limit or None), as_json)
