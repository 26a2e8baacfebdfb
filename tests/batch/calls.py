"""What the tests of the pool have its workers do."""

import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path

from rubricate.batch.extraction import Done
from rubricate.errors import ReadError


def crash():
    ctypes.string_at(0)


def hang():
    time.sleep(600)


def hoard():
    held = b"x" * 200_000_000
    time.sleep(600)
    return held


def refuse():
    raise ReadError("cv.pdf: the file is damaged.")


def slip():
    return {}["Asha Rao"]


def chatter():
    os.write(1, b"noise")
    os.write(2, b"noise")
    return "answer"


def slow_pid(seconds):
    time.sleep(seconds)
    return os.getpid()


def await_or_fill(item):
    """Wait for a path to exist, or give that many bytes."""
    while isinstance(item, Path) and not item.exists():
        time.sleep(0.01)
    return None if isinstance(item, Path) else bytes(item)


def scan(pages):
    for _ in range(pages):
        subprocess.run([sys.executable, "-S", "-c", "import time; time.sleep(0.8)"], check=True)
    return pages


def log_warming(path):
    for word in ("begin", "end"):
        with Path(path).open("a") as file:
            file.write(f"{word}\n")
        time.sleep(0.1)


def obey(batch):
    """Each document's text names the function to call for it."""
    return [Done(document.source, globals()[document.text]()) for document in batch]
