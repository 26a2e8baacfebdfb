"""The progress of a batch on standard error, and its closing counts."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from rubricate.cli.messages import complain, console, say, warn
from rubricate.document import Failure
from rubricate.errors import RubricateError

if TYPE_CHECKING:
    from rich.live import Live

    from rubricate.batch.extraction import Outcomes

_QUIET = 1.0  # seconds before anything is shown or counted: a short run needs neither
_LOG_EVERY = 30.0


class Progress:
    """A bar on a terminal; elsewhere a line every half minute.

    `count` gives the number of documents in all, or None. It runs in a thread of its own, so the work does not wait.
    """

    def __init__(self, count: Callable[[], int | None], *, shown: bool = True) -> None:
        self.done = self.failed = self.skipped = 0
        self._count, self._shown = count, shown
        self._total: int | None = None
        self._started = time.monotonic()
        self._first: tuple[float, int] | None = None  # when the first documents came, and how many
        self._ended = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> Self:
        if self._shown:
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        if self._shown:
            self._painter.join()

    def saw(self, outcomes: "Outcomes") -> None:
        """Count a batch, and tell of its failures and warnings."""
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                self.failed += 1
                complain(outcome.error)
            else:
                self.done += 1
                for warning in outcome.warnings:
                    warn(f"{outcome.source}: {warning}")
        self._first = self._first or (time.monotonic(), len(outcomes))

    def recalled(self, done: int, failed: int) -> None:
        """Count documents of an earlier run, which are left out of the rate."""
        self.done += done
        self.failed += failed
        self.skipped += done + failed

    def counts(self) -> str:
        """As in `1,200 done, 3 failed in 14.2 s`."""
        earlier = f" ({self.skipped:,} in an earlier run)" if self.skipped else ""
        return f"{self.done:,} done, {self.failed:,} failed{earlier} in {time.monotonic() - self._started:.1f} s"

    def status(self) -> str:
        """As in `1,200 of 65,000, 3 failed, 96 a second, 0:11:05 left`."""
        seen = self.done + self.failed
        parts = [f"{seen:,} of {max(seen, self._total):,}" if self._total else f"{seen:,} so far"]
        if self.failed:
            parts.append(f"{self.failed:,} failed")
        # The rate is taken from the first result on, so that loading the model does not lower it.
        if self._first and (since := seen - self.skipped - self._first[1]):
            rate = since / max(time.monotonic() - self._first[0], 0.001)
            parts.append(f"{rate:,.{0 if rate >= 10 else 2}f} a second")
            if self._total:
                parts.append(f"{timedelta(seconds=round(max(self._total - seen, 0) / rate))} left")
        return ", ".join(parts)

    def _paint(self) -> None:
        if self._ended.wait(_QUIET):
            return
        threading.Thread(target=self._find_total, daemon=True).start()
        if sys.stderr.isatty():
            with self._bar():
                self._ended.wait()
        while not self._ended.wait(_LOG_EVERY):
            say(self.status())

    def _find_total(self) -> None:
        with suppress(RubricateError):  # the run itself will meet it, and report it
            self._total = self._count()

    def _bar(self) -> "Live":
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        def draw() -> Table:
            line = Table.grid(padding=(0, 1))
            line.add_row(ProgressBar(self._total, self.done + self.failed, width=24), self.status())
            return line

        return Live(
            console=console(), get_renderable=draw, transient=True, redirect_stdout=False, redirect_stderr=False
        )
