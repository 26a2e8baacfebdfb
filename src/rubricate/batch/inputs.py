"""From the INPUT of a command to a stream of items, and from items to batches that are worth a call to a worker."""

import hashlib
import io
import os
import re
import stat
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from rubricate.batch import objects
from rubricate.corpus import STREAM_SUFFIXES, read_unlabelled
from rubricate.corpus.sources import BLOCK, JSON_SUFFIXES, is_json, opened
from rubricate.document import Document, Failure
from rubricate.errors import CorpusError, ReadError, UsageError
from rubricate.extras import require
from rubricate.readers import Member, ReadOptions, is_litter, limits, unpack

STANDARD_INPUT = "-"
_PARQUET = ".parquet"
_JSON_LINES = re.compile(rb'(?:\xef\xbb\xbf)?\{ ?"(?:source|id|text)": ?')
# A batch is up to 0.2 s of work: enough to hide the cost of a call, and little enough to keep all workers busy.
_BATCH_BYTES, _BATCH_ITEMS = 64_000, 256
_MOST_BULK = 8  # bytes of a PDF that count as one of text


class File(NamedTuple):
    """A file on disk or in object storage, which a worker will read. `changed` is in nanoseconds."""

    source: str
    size: int
    changed: int


Item = File | Member | Document | Failure
StreamReader = Callable[..., Iterator[Item]]  # as `read_unlabelled`, and always given an open `file`


def find_items(
    inputs: Iterable[str],
    options: ReadOptions,
    *,
    skip: Collection[os.stat_result] = (),
    read_stream: StreamReader = read_unlabelled,
) -> Iterator[Item]:
    """Everything that the inputs name, lazily and always in the same order. `skip` has files of our own in a folder."""
    for found in _files(inputs, skip):
        if isinstance(found, str):
            yield from _piped(found, options, read_stream)
        elif isinstance(found, File) and _is_stream(found.source):
            yield from _streamed(found.source, options, read_stream)
        elif isinstance(found, File) and found.source.lower().endswith(".zip"):
            yield from members_of(found, options)  # here, so that they go to all workers
        else:
            yield found


def members_of(file: File, options: ReadOptions) -> Iterator[Member | Failure]:
    """What `unpack` finds in a file, wherever that is kept."""
    if not objects.is_url(file.source):
        return unpack(file.source, options=options)
    try:
        limits.FILE.check(file.size, file.source)
        with objects.opened(file.source) as stream:
            return unpack(stream.read(), name=file.source, options=options)
    except ReadError as error:
        return iter([Failure(file.source, str(error))])


def count_items(inputs: Iterable[str], *, skip: Collection[os.stat_result] = ()) -> int | None:
    """About how many documents there are, at a glance; None where an input can be read only once."""
    total = 0
    for found in _files(inputs, skip):
        if isinstance(found, str):
            return None
        total += _count(found) if isinstance(found, File) else 1
    return total


def protect(inputs: Iterable[str], output: Path) -> None:
    """Refuse an output file that the inputs hold, under whatever name."""
    if not output.is_file():
        return
    target = output.stat()
    for found in _files(inputs, ()):
        name = found if isinstance(found, str) else found.source
        with suppress(OSError, RuntimeError):  # the latter is for links in a circle
            if _same(target, _status(name)) if target.st_ino else output.resolve() == Path(name).resolve():
                raise UsageError(f"{output}: the output would overwrite an input; name another file, or remove it.")


def batched(items: Iterable[Item]) -> Iterator[list[Item]]:
    """A PDF or a DOCX is mostly fonts and pictures, and counts for less once every worker has had work."""
    batch: list[Item] = []
    load = 0
    for number, item in enumerate(items):
        batch.append(item)
        is_bulky = isinstance(item, File) and item.source.lower().endswith((".pdf", ".docx"))
        load += size_of(item) // (min(1 + number // 16, _MOST_BULK) if is_bulky else 1)
        if load >= _BATCH_BYTES or len(batch) == _BATCH_ITEMS:
            yield batch
            batch, load = [], 0
    if batch:
        yield batch


def fingerprint(batch: Iterable[Item]) -> str:
    """Changes whenever the batch's results could: with a text, or with a file's name, size or time."""
    digest = hashlib.blake2b(digest_size=12)
    for item in batch:
        if isinstance(item, Member):
            digest.update(item.data)
            item = item._replace(data=b"")
        digest.update(repr(item).encode("utf-8", "surrogatepass"))
    return digest.hexdigest()


def _status(name: str) -> os.stat_result:
    return os.fstat(0) if name == STANDARD_INPUT else Path(name).stat()


def _same(one: os.stat_result, other: os.stat_result) -> bool:
    """Some network and cloud drives give every file the number 0."""
    return one.st_ino != 0 and os.path.samestat(one, other)


def size_of(item: Item) -> int:
    if isinstance(item, Document):
        return len(item.text)
    return item.size if isinstance(item, File) else len(item[1])


def _files(inputs: Iterable[str], skip: Collection[os.stat_result]) -> Iterator[File | Failure | str]:
    """Each regular file; a pipe or a device that is named outright, as its name."""
    redirected = []  # reading our own output as it grows would never end
    for descriptor in (1, 2):
        with suppress(OSError):
            redirected += [status for status in [os.fstat(descriptor)] if stat.S_ISREG(status.st_mode)]
    skip = [*skip, *redirected]
    for name in inputs:
        with suppress(OSError):
            if any(_same(_status(name), other) for other in redirected):
                raise UsageError(f"{name}: the output is being written to this input.")
        if name == STANDARD_INPUT:
            yield name
        elif objects.is_url(name):
            yield from _listed(name)
        else:
            yield from _walk(name, skip, ())


def _listed(url: str) -> Iterable[File | Failure]:
    try:
        return map(File._make, objects.listing(url))
    except ReadError as error:
        return [Failure(url, str(error))]


def _walk(
    path: str, skip: Collection[os.stat_result], above: Sequence[os.stat_result]
) -> Iterator[File | Failure | str]:
    try:
        status = os.stat(path)  # noqa: PTH116 (Path would respell the name that the user gave)
        names = sorted(os.listdir(path)) if stat.S_ISDIR(status.st_mode) else None  # noqa: PTH208
    except FileNotFoundError:
        yield Failure(path, f"{path}: there is no such file.")
        return
    except OSError as error:
        yield Failure(path, f"{path}: {error.strerror}.")
        return
    if above and any(_same(status, other) for other in (*skip, *above)):  # ours, or a link back up
        return
    if names is not None:
        is_empty = True
        for name in filterfalse(is_litter, names):
            for found in _walk(os.path.join(path, name), skip, (*above, status)):  # noqa: PTH118
                is_empty = False
                yield found
        if is_empty and not above:
            yield Failure(path, f"{path}: the folder holds no files.")
    elif stat.S_ISREG(status.st_mode):
        yield File(path, status.st_size, status.st_mtime_ns)
    else:
        yield Failure(path, f"{path}: this is a pipe or a device, not a file.") if above else path


def _count(file: File) -> int:
    name, path = file.source.lower(), Path(file.source)
    with suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):  # the run itself will tell of these
        if name.endswith(".zip"):
            with zipfile.ZipFile(path) as archive:
                return sum(not (entry.is_dir() or is_litter(entry.filename)) for entry in archive.infolist())
        if name.endswith(STREAM_SUFFIXES):
            with path.open("rb") as lines:
                if name.endswith(JSON_SUFFIXES):
                    return sum(not line.isspace() for line in lines)
                breaks = Counter(line.isspace() for line in lines if line.isspace() or line.startswith(b"-DOCSTART-"))
                return breaks[False] or breaks[True]  # documents where they are marked, else sentences
    return 1


def _opened(name: str) -> AbstractContextManager[BinaryIO]:
    return objects.opened(name) if objects.is_url(name) else opened(Path(name))


def _is_stream(name: str) -> bool:
    """By its extension; but `extract` also writes JSON Lines under names that say less."""
    if Path(name).suffix.lower() not in (".json", ""):
        return name.lower().endswith((*STREAM_SUFFIXES, _PARQUET))
    try:
        with _opened(name) as file:
            return bool(_JSON_LINES.match(file.read(64)))
    except (CorpusError, ReadError):  # its reader will tell of this
        return False


def _streamed(name: str, options: ReadOptions, read_stream: StreamReader) -> Iterator[Item]:
    """The documents of a file that has one in each line or row."""
    try:
        with _opened(name) as file:
            if name.lower().endswith(_PARQUET):
                require("cluster", "Reading Parquet", "pyarrow")
                from rubricate.output.parquet import read_lines

                yield from read_stream(name, encoding="utf-8", file=joined(read_lines(file, name)))
            else:
                yield from read_stream(name, encoding=options.encoding, file=joined((), file))
    except (CorpusError, ReadError) as error:
        yield Failure(name, str(error))


def _piped(name: str, options: ReadOptions, read_stream: StreamReader) -> Iterator[Item]:
    """JSON Lines if the stream begins like them, and otherwise one file."""
    try:
        with open(0 if name == STANDARD_INPUT else name, "rb", closefd=name != STANDARD_INPUT) as pipe:
            head = pipe.read(1024)
            stream = joined([head], pipe)
            start = head.replace(b"\0", b"").decode("ascii", "ignore")  # the same in UTF-8 and UTF-16
            if is_json(start, Path(name)) or name.lower().endswith(STREAM_SUFFIXES):
                yield from read_stream(name, encoding=options.encoding, file=stream)
            else:
                yield from unpack(stream.read(limits.FILE.most + 1), name=name, options=options)
    except OSError as error:
        yield Failure(name, f"{name}: {error.strerror}.")


def joined(pieces: Iterable[bytes], rest: BinaryIO | None = None) -> BinaryIO:
    """A stream of these bytes and then of `rest`: such as a pipe, with what was already taken from it put back."""
    return io.BufferedReader(_Joined(chain(pieces, iter(partial(rest.read, BLOCK), b"") if rest else ())))


class _Joined(io.RawIOBase):
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces, self._piece = filter(None, pieces), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._piece or memoryview(next(self._pieces, b""))
        data, self._piece = piece[: len(buffer)], piece[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)
