"""Timing one call."""

import time
from collections.abc import Callable


def seconds_of(
    call: Callable[..., object], *arguments: object, clock: Callable[[], float] = time.process_time
) -> float:
    """By default in CPU time, which a busy machine disturbs less."""
    started = clock()
    call(*arguments)
    return clock() - started
