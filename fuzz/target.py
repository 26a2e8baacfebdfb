"""What a target is. Its input is a set of named files, which libFuzzer keeps as one string of bytes."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from fuzz import TARGETS
from rubricate.errors import RubricateError

Files = Mapping[str, bytes]
FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures" / "format1"
_HEADING = re.compile(rb"\n==> (.+) <==\n")


class Target(NamedTuple):
    check: Callable[[Files], None]
    """Gives the files to Rubricate and asserts what must hold of the result."""
    seeds: Sequence[Files]
    """Good inputs, which Rubricate must accept."""
    words: Sequence[str]
    """What means something in the format, for mutations to put in."""

    def run(self, files: Files) -> None:
        """Whatever this raises is a finding. Names become paths, so only those of the seeds are taken."""
        if any(list(files) == list(seed) for seed in self.seeds):
            with suppress(RubricateError):
                self.check(files)


def load_target(name: str, folder: Path) -> Target:
    """`folder` is an empty one for the target to work in."""
    return getattr(import_module(f"fuzz.{TARGETS[name][0]}"), name)(folder)


def pack(files: Files) -> bytes:
    return b"".join(b"\n==> %s <==\n%s" % (name.encode(), data) for name, data in files.items())


def unpack(data: bytes) -> dict[str, bytes]:
    parts = _HEADING.split(data)
    return {name.decode(errors="replace"): content for name, content in zip(parts[1::2], parts[2::2], strict=True)}


def save(files: Files, folder: Path) -> list[Path]:
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return [folder / name for name in files]


def json_lines(*values: object) -> bytes:
    return "\n".join(json.dumps(value, ensure_ascii=False) for value in values).encode(errors="backslashreplace")
