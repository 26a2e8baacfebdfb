"""`rubricate search`."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from rubricate.cli.hits import AsJson, DatabaseFile, Limit, existing, print_hits
from rubricate.errors import UsageError

Query = Annotated[
    list[str],
    typer.Argument(
        metavar="QUERY",
        help="""In quotes, as in 'python "machine learning" title:engineer degree>=master experience>=5 -java'.""",
        show_default=False,
    ),
]


class Command(TyperCommand):
    """Takes `-php` for a part of the query, where the parser would see the options -p, -h and -p."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = {name: own for own in self.get_params(ctx) for name in own.opts if name.startswith("-")}
        marked = list(args)
        for index, word in enumerate(args[: args.index("--")] if "--" in args else args):
            is_value = index and not getattr(options.get(args[index - 1]), "is_flag", True)
            if is_value or word in options or not word.startswith("-") or word.startswith("--"):
                continue
            if f"-{word.partition('=')[0]}" in options:
                raise UsageError(f"Write -{word} for the option, or 'NOT {word[1:]}' to leave the word out.")
            marked[index] = f" {word}"
        return super().parse_args(ctx, marked)


def search(query: Query, db: DatabaseFile, limit: Limit = 20, as_json: AsJson = False) -> None:
    """Find documents by words, phrases, fields and comparisons."""
    with existing(db) as database:
        print_hits(database.search(" ".join(query), limit or None), as_json)
