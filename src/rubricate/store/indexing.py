"""A run of `index`: skip what is unchanged, read the rest in the pool, and commit before telling of it."""

import hashlib
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

import rubricate
from rubricate.batch.destination import Watcher
from rubricate.batch.extraction import Done, Extraction, Outcomes, model_pool, run
from rubricate.batch.inputs import STANDARD_INPUT, Item, batched, find_items
from rubricate.batch.inputs import File as OnDisk
from rubricate.batch.objects import is_url
from rubricate.batch.pool import SECONDS, Pool
from rubricate.document import Document, Failure
from rubricate.output.printable import printable
from rubricate.readers import Member, ReadOptions
from rubricate.store.blocklist import LEFT_OUT
from rubricate.store.entry import Entry, digest_of, prepare, unpack_result
from rubricate.store.file import File, one
from rubricate.store.loading import is_extracted, load_line, read_stream
from rubricate.store.scrubbing import scrub_after
from rubricate.store.writing import changing

# FTS5 is fastest with much in one transaction, and a user wants to see progress.
_COMMIT_SECONDS, _COMMIT_BYTES = 1.0, 8 << 20


@dataclass
class Tally:
    """How many documents were new, read again, skipped as unchanged, left out as forgotten, and unreadable.

    `empty` are those of the added and updated whose record is empty. `kept` gave an empty record too, and so keep the
    one that they had.
    """

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    forgotten: int = 0
    failed: int = 0
    empty: int = 0
    kept: int = 0


class _Origin(NamedTuple):
    """`name` is the same for an item in every run, and `stamp` changes whenever its result could."""

    name: str
    stamp: str
    is_known: bool
    changed: datetime | None


@dataclass(frozen=True)
class _Work:
    """Gives a Done for each item, whose value is the item's own outcomes; a message may hold several documents."""

    extraction: Extraction | None

    def __call__(self, batch: Sequence[Item]) -> Outcomes:
        unread = [item for item in batch if not isinstance(item, Failure) and not is_extracted(item)]
        extracted = iter(self.extraction.by_item(unread) if self.extraction and unread else ())
        outcomes: Outcomes = []
        for item in batch:
            own: Outcomes
            if isinstance(item, Failure):
                own = [item]
            elif is_extracted(item):
                own = [load_line(item)]
            elif not self.extraction:
                own = [
                    Failure(
                        item.source,
                        f"{item.source}: this needs --model; only the .jsonl or .parquet of `extract` does not.",
                    )
                ]
            else:
                own = next(extracted)
            outcomes.append(Done(item.source, own))
        return outcomes


class Indexing:
    def __init__(self, file: File, options: ReadOptions, watcher: Watcher | None, readmit: bool) -> None:
        self._file, self._options, self._watcher, self._readmit = file, options, watcher, readmit
        self._tally = Tally()
        self._origins: deque[_Origin] = deque()  # of the items that are with the workers
        self._waiting: list[tuple[_Origin, Outcomes]] = []
        self._failures: set[tuple[str, str]] = set()

    def run(
        self,
        inputs: Sequence[str],
        model: str | None,
        as_of: date | None,
        pool: Pool | None,
        jobs: int | None,
        seconds: float = SECONDS,
    ) -> Tally:
        with nullcontext(pool) if pool else model_pool(*filter(None, [model]), jobs=jobs, seconds=seconds) as workers:
            digest = model and workers.submit(_digest, model).result()
            reader = repr((rubricate.__version__, digest, self._options.language, self._options.encoding, as_of))
            work = _Work(Extraction(model, prepare, self._options, as_of) if model else None)
            since, size = time.monotonic(), 0
            for _, outcomes in run(workers, work, batched(self._due(inputs, reader))):
                for outcome in outcomes:
                    own = outcome.value if isinstance(outcome, Done) else [outcome]
                    self._waiting.append((self._origins.popleft(), own))
                    size += sum(len(done.value.packed_result) for done in own if isinstance(done, Done))
                if time.monotonic() - since > _COMMIT_SECONDS or size > _COMMIT_BYTES:
                    self._commit()
                    since, size = time.monotonic(), 0
            self._commit()
        self._drop_old_failures(inputs)
        scrub_after(self._file, "the files are indexed")
        return self._tally

    def _due(self, inputs: Iterable[str], reader: str) -> Iterator[Item]:
        """The items that are new or have changed."""
        path = self._file.path
        ours = [own.stat() for own in (path, Path(f"{path}-wal"), Path(f"{path}-shm")) if own.exists()]
        ids: set[int] = set()
        for item in find_items(inputs, self._options, skip=ours, read_stream=read_stream):
            name, state, changed = _identify(item)
            if isinstance(item, Document) and item.id is not None:  # two lines with one id are two documents
                if hash(name) in ids:
                    name += f"#{state}"
                ids.add(hash(name))
            stamp = _hash((state if is_extracted(item) else state + reader).encode())
            with self._file.connection() as connection:
                known = one(connection, "SELECT stamp FROM sources WHERE origin = ?", name)
                count = known == stamp and one(connection, "SELECT count(*) FROM sources WHERE origin = ?", name)
            if count:
                self._tally.unchanged += count
                if self._watcher:
                    self._watcher.recalled(count, 0)
            else:
                self._origins.append(_Origin(name, stamp, known is not None, changed))
                yield item

    def _commit(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        left_out: set[bytes] = set()
        with changing(self._file) as writer:
            for origin, outcomes in waiting:
                entries: list[Entry] = [outcome.value for outcome in outcomes if isinstance(outcome, Done)]
                for failure in (outcome for outcome in outcomes if isinstance(outcome, Failure)):
                    self._tally.failed += 1
                    if not failure.error.endswith(": there is no such file."):
                        failure = Failure(*map(printable, failure))
                        self._failures.add((_absolute(failure.source), failure.error))
                        writer.fail(_absolute(failure.source), failure)
                if self._readmit:
                    for entry in entries:
                        writer.blocklist.readmit(entry)
                # A file that has gone bad keeps its last good reading; one that failed in part is read again.
                stamp = origin.stamp if len(entries) == len(outcomes) else ""
                numbers = writer.put(origin.name, stamp, entries, origin.changed) if entries else []
                taken = [entry for entry, number in zip(entries, numbers, strict=True) if number]
                left_out |= {entry.digest for entry in entries} - {entry.digest for entry in taken}
                kept = sum(entry.digest in writer.kept for entry in taken)
                stored = len(taken) - kept
                self._tally.kept += kept
                self._tally.empty += sum(entry.is_empty for entry in taken) - kept
                self._tally.forgotten += numbers.count(None)
                if origin.is_known:
                    self._tally.updated += stored
                else:
                    self._tally.added += stored
        if self._watcher:
            self._watcher.saw([_told(own, writer.kept, left_out) for _, outcomes in waiting for own in outcomes])

    def _drop_old_failures(self, inputs: Iterable[str]) -> None:
        """Whatever these inputs hold has been tried again, so only this run's failures stand."""
        roots = {_absolute(name) for name in inputs}
        with self._file.reading() as connection:
            listed = connection.execute("SELECT path, error FROM failures").fetchall()
        mended = [
            (path, error)
            for path, error in listed
            if (path, error) not in self._failures and not roots.isdisjoint([path, *map(str, Path(path).parents)])
        ]
        if mended:
            with self._file.writing() as connection:
                connection.executemany("DELETE FROM failures WHERE path = ? AND error = ?", mended)


def _told(outcome: Done | Failure, kept: set[bytes], left_out: set[bytes]) -> Done | Failure:
    """An outcome with the reason why it was left out, or why its record is empty."""
    if isinstance(outcome, Failure):
        return outcome
    if (entry := outcome.value).digest in left_out:
        return outcome._replace(warnings=[f"It is {LEFT_OUT}."])
    if not entry.is_empty:
        return outcome
    reasons = unpack_result(entry.packed_result, entry.kind).warnings or ["Nothing was found, so its record is empty."]
    if entry.digest in kept:
        reasons.append("The earlier record is kept.")
    return outcome._replace(warnings=[" ".join(reasons)])


def _identify(item: Item) -> tuple[str, str, datetime | None]:
    """The item's origin, its state, and when it last changed."""
    source = item.meta["file"] if isinstance(item, Document) else item.source
    name = _absolute(source)
    if isinstance(item, OnDisk):
        return name, f"{item.size} {item.changed}", datetime.fromtimestamp(max(item.changed, 0) / 1e9)
    if isinstance(item, Failure):
        return f"{name}#failed", "", None
    state = _hash(item.data) if isinstance(item, Member) else digest_of(item.text).hex()
    if is_extracted(item):  # its source was a path on another day or machine, so it replaces no other text
        return state, state, None
    if source.partition("/")[0] == STANDARD_INPUT:  # every pipe has this name
        return state, state, None
    if isinstance(item, Member):
        return name, state, None
    return f"{name}#{state if item.id is None else printable(str(item.id))}", state, None


def _absolute(source: str) -> str:
    path = str(Path(source)) if is_url(source) else os.path.abspath(source)  # noqa: PTH100 (follows no links)
    return path.encode(errors="backslashreplace").decode()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _digest(model: str) -> str:
    from rubricate.batch.extraction import loaded

    return loaded(model).digest
