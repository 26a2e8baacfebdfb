"""One worker process: both ends of the pipe through which it is given calls and answers them."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from rubricate.errors import RubricateError

# A plain new interpreter: multiprocessing would import the caller's main script again, and start a tracker process.
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_PR_SET_PDEATHSIG = 1


class WorkerError(RubricateError):
    """A call crashed, passed a limit, or raised an error that no input should cause. The message names no file."""


class Crash(WorkerError):
    """The process died by itself."""


@dataclass(slots=True)
class _Watch:
    age: float = 0.0
    children: frozenset[int] = frozenset()


class Worker:
    """A process that runs one call at a time. `call` belongs to one thread; any other may `check` or `kill`."""

    def __init__(self, *, seconds: float, memory: int) -> None:
        self._seconds, self._memory = seconds, memory
        self._watched: _Watch | None = None
        self._verdict = ""
        # In a group of its own, so that Ctrl-C reaches the parent alone.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ONE_THREAD | dict(os.environ),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def alive(self) -> bool:
        return not self._verdict and self._process.poll() is None

    def call(self, function: Callable[[], Any], *, watched: bool = True) -> tuple[Any, int]:
        """What `function` returns or raises in the process, and how many bytes went there and back."""
        assert self._process.stdin and self._process.stdout
        request = pickle.dumps(function, pickle.HIGHEST_PROTOCOL)
        self._watched = _Watch() if watched else None
        try:
            _send(self._process.stdin, request)
            answer = _receive(self._process.stdout)
        except (EOFError, OSError):
            self.close()
            if self._verdict:
                raise WorkerError(self._verdict) from None
            raise Crash(f"the worker process crashed ({_ending(self._process.returncode)})") from None
        finally:
            self._watched = None
        value, error = pickle.loads(answer)
        if error:
            raise error
        return value, len(request) + len(answer)

    def check(self, tick: float) -> None:
        """Count `tick` seconds against the running call, and end one that is past a limit.

        Ticks are counted rather than read from a clock, so that a suspended run is not taken for a hang.
        """
        if (watch := self._watched) is None:
            return
        watch.age += tick
        if watch.age <= tick:  # most calls are over by the next tick, and need no look
            return
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            family = [process]
            if int(watch.age) > int(watch.age - tick):  # once a second: finding children means listing all processes
                family += process.children(recursive=True)
                # Each page of a scan is a new Tesseract process, which shows that a long call is not stuck.
                if (children := frozenset(child.pid for child in family[1:])) - watch.children:
                    watch.age = tick
                watch.children = children
            if sum(member.memory_info().rss for member in family) > self._memory:
                self._verdict = f"it took more than {self._memory >> 20:,} MB of memory"
            elif watch.age > self._seconds:
                self._verdict = f"it was not done after {self._seconds:g} seconds (--timeout allows more)"
            if self._verdict:
                for member in [process, *process.children(recursive=True)]:
                    member.kill()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)  # closes the pipes
        self._process.wait()


def explain(error: Exception) -> str:
    """An unforeseen error by its type and place. Its own message may quote a document, so it is left out."""
    if isinstance(error, MemoryError):
        return "there was not enough memory"
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"Rubricate met an internal error ({type(error).__name__} in {Path(place.filename).name}:{place.lineno})"


def serve() -> None:
    """The main function of a worker: answer calls until the parent is gone."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Python's notices reach the user; what native libraries print, which may quote a document, does not.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, encoding="utf-8", errors="backslashreplace")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    if sys.platform == "linux":  # holds even while native code spins with the GIL, which would block `_listen`
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # Importing Numba makes some 100,000 lasting objects, which the default threshold would go through many times.
    gc.set_threshold(50_000)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls, requests), daemon=True).start()
    with suppress(OSError):  # the parent went away in the middle of a call
        while True:
            _send(answers, _answer(requests.get()))
    os._exit(0)


def _listen(calls: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    try:
        while True:
            requests.put(_receive(calls))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None), pickle.HIGHEST_PROTOCOL)
    except (RubricateError, OSError) as error:
        return pickle.dumps((None, error))
    except Exception as error:
        return pickle.dumps((None, WorkerError(explain(error))))


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message


def _ending(code: int) -> str:
    return (signal.strsignal(-code) or f"signal {-code}").lower() if code < 0 else f"exit status {code}"
