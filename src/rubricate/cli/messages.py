"""What the commands say on standard error. A message may quote users' text, so none is read as markup."""

import sys
from functools import cache
from typing import TYPE_CHECKING

from rubricate.output.printable import printable

if TYPE_CHECKING:
    from rich.console import Console


@cache
def console() -> "Console":
    """Standard error as Rich draws it; a message printed here appears above a progress bar."""
    from rich.console import Console

    return Console(stderr=True, markup=False, highlight=False, emoji=False)


def say(message: str, style: str | None = None) -> None:
    """A note for the user, kept out of the results."""
    if sys.stderr.isatty():
        console().print(printable(message), style=style, soft_wrap=True)
    else:
        print(printable(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    say(message, "yellow")


def complain(message: str) -> None:
    say(message, "red")
