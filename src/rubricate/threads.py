"""Using several cores in one process, which pays since kernels release the interpreter lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_threads(
    function: Callable[[Item], Output], items: Iterable[Item], n_threads: int, is_large: Callable[[Item], bool]
) -> Iterator[Output]:
    """As `map`, reading only a few items ahead. A large item is worked on alone, so that memory does not multiply.

    If `items` fails, the outputs before the failure still come out.
    """
    pending: deque[Future[Output]] = deque()
    source = iter(items)
    with ThreadPoolExecutor(n_threads) as threads:
        while True:
            try:
                item = next(source)
            except Exception as end:
                while pending:
                    yield pending.popleft().result()
                if isinstance(end, StopIteration):
                    return
                raise
            pending.append(threads.submit(function, item))
            while len(pending) > (0 if is_large(item) else 2 * n_threads) or (pending and pending[0].done()):
                yield pending.popleft().result()
