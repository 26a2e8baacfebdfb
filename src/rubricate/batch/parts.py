"""A folder of results that many machines write at once, on a shared disk or in object storage.

A part's name tells its number, the fingerprint of its inputs, and how many documents were done and failed, as in
`part-000012-5f0c1e9a7b3d2c40-198-2.jsonl`. It appears whole or not at all, so the names alone say what is finished,
and a part that is made twice replaces itself.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rubricate.batch.inputs import Item, batched, fingerprint, size_of
from rubricate.batch.journal import settings_digest
from rubricate.batch.objects import is_url, locate
from rubricate.errors import UsageError
from rubricate.files import replacing

_SETTINGS, _MODEL = ".settings", ".model"
_NAME = re.compile(r"part-(\d+-[0-9a-f]{16})-(\d+)-(\d+)\.\w+")
_DRAFT = re.compile(rf"\.{_NAME.pattern}\.\d+\.part")  # of `replacing`, when its process was killed
_MOST_BATCHES, _MOST_BYTES = 256, 32 << 20


class Part(NamedTuple):
    """A share of the inputs."""

    key: str
    batches: list[list[Item]]


class Written(NamedTuple):
    name: str
    done: int
    failed: int


def parts_of(items: Iterable[Item]) -> Iterator[Part]:
    """The same for a cluster of any size. Parts start small and grow, so that a short run is shared out too."""
    batches: list[list[Item]] = []
    number = size = 0
    for batch in batched(items):
        if len(batches) > min(number, _MOST_BATCHES - 1) or size >= _MOST_BYTES:
            yield _part(number, batches)
            batches, number, size = [], number + 1, 0
        batches.append(batch)
        size += sum(map(size_of, batch))
    if batches:
        yield _part(number, batches)


def _part(number: int, batches: list[list[Item]]) -> Part:
    return Part(f"{number:06}-{fingerprint(item for batch in batches for item in batch)[:16]}", batches)


@dataclass(frozen=True)
class PartFolder:
    """`settings` stands for all that shapes the results."""

    name: str
    suffix: str
    settings: str

    def begin(self, inputs: Iterable[str], model: bytes, *, resume: bool) -> dict[str, Written]:
        """Claim the folder and leave the model there. Gives the finished parts of an earlier run, by their keys."""
        from pyarrow.fs import FileType

        system, path = self._place()
        for name in inputs:
            if Path(path).is_relative_to(locate(name)[1] if is_url(name) else Path(name).resolve()):
                raise UsageError(f"{self.name}: the output would be read as a part of {name}; name another folder.")
        if system.get_file_info(path).type == FileType.File:
            raise UsageError(f"{self.name}: this is a file, and a cluster writes a folder of parts.")
        names = self._names()
        matches = [match for name in names if (match := _NAME.fullmatch(name))]
        if any(not name.startswith(".") for name in names):
            if _SETTINGS not in names:
                raise UsageError(f"{self.name}: the folder is not empty; name a new one.")
            if not self.is_claimed():
                raise UsageError(
                    f"{self.name}: its results had other inputs or options, or another model; name a new folder."
                )
            if not resume:
                raise UsageError(f"{self.name}: it holds an earlier run; add --resume to go on, or name a new folder.")
        self._put(_SETTINGS, settings_digest(self.settings))
        self._put(_MODEL, model)
        return {match[1]: Written(match[0], int(match[2]), int(match[3])) for match in matches}

    def is_claimed(self) -> bool:
        """False on a machine that has another folder under this name."""
        try:
            return self._get(_SETTINGS) == settings_digest(self.settings)
        except FileNotFoundError:
            return False

    def model(self) -> bytes:
        return self._get(_MODEL)

    def write(self, key: str, data: bytes, done: int, failed: int) -> Written:
        self._put(name := f"part-{key}-{done}-{failed}{self.suffix}", data)
        return Written(name, done, failed)

    def finish(self, kept: Collection[str]) -> None:
        """Remove the parts whose inputs have changed since, what killed workers left, and the model."""
        system, path = self._place()
        for name in self._names():
            if name not in kept and (name == _MODEL or _NAME.fullmatch(name) or _DRAFT.fullmatch(name)):
                system.delete_file(f"{path}/{name}")

    def _place(self) -> tuple[Any, str]:
        from pyarrow.fs import LocalFileSystem

        return locate(self.name) if is_url(self.name) else (LocalFileSystem(), Path(self.name).resolve().as_posix())

    def _names(self) -> list[str]:
        from pyarrow.fs import FileSelector

        system, path = self._place()
        return [found.base_name for found in system.get_file_info(FileSelector(path, allow_not_found=True))]

    def _get(self, name: str) -> bytes:
        system, path = self._place()
        with system.open_input_stream(f"{path}/{name}") as file:
            return file.read()

    def _put(self, name: str, data: bytes) -> None:
        system, path = self._place()
        path = f"{path}/{name}"
        with system.open_output_stream(path) if is_url(self.name) else replacing(path) as file:
            file.write(data)
