"""Reading, tagging and rendering in the workers, so that the parent only passes names in and bytes out.

with model_pool("resume") as pool:
    work = Extraction("resume", render)
    for batch, outcomes in run(pool, work, batched(find_items(["cvs"], work.options))): ...
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rubricate.batch.inputs import File, Item, batched, find_items, members_of
from rubricate.batch.pool import SECONDS, Pool
from rubricate.batch.worker import Crash, WorkerError
from rubricate.document import Document, Failure
from rubricate.model.parts import parts_of
from rubricate.model.result import Result
from rubricate.output.formats import About
from rubricate.readers import Member, ReadOptions, read_member

if TYPE_CHECKING:
    from rubricate import Model


class Done(NamedTuple):
    """A document that went through, and what was made of it."""

    source: str
    value: Any
    warnings: Sequence[str] = ()


Outcomes = list[Done | Failure]


@dataclass(frozen=True)
class Reading:
    """Work for `run` that gives each Document as it was read."""

    options: ReadOptions = field(default_factory=ReadOptions)

    def __call__(self, batch: Sequence[Item]) -> Outcomes:
        return [
            found if isinstance(found, Failure) else Done(found.source, found, found.warnings)
            for found in _read(batch, self.options)
        ]


@dataclass(frozen=True)
class Extraction:
    """Work for `run` that gives what `render`, which must pickle, makes of each Result.

    Warnings are passed on only if `warns`, because they need the record, which some formats do not.
    """

    model: str
    render: Callable[[Result], Any]
    options: ReadOptions = field(default_factory=ReadOptions)
    as_of: date | None = None
    warns: bool = False

    def __call__(self, batch: Sequence[Item]) -> Outcomes:
        return [outcome for own in self.by_item(batch) for outcome in own]

    def by_item(self, batch: Sequence[Item]) -> list[Outcomes]:
        """Each item's outcomes. All are tagged together, which is faster."""
        model = loaded(self.model)
        found = [list(self._parts(item, model.kind)) for item in batch]
        documents = [part for parts in found for part in parts if isinstance(part, Document)]
        results = model.tag_many(documents, as_of=self.as_of, threads=1)  # each core has a worker
        return [[part if isinstance(part, Failure) else self._done(next(results)) for part in parts] for parts in found]

    def _parts(self, item: Item, kind: str) -> Iterator[Document | Failure]:
        for own in _read([item], self.options):
            yield from parts_of(own, kind) if isinstance(own, Document) and own is not item else [own]

    def _done(self, result: Result) -> Done:
        return Done(result.source, self.render(result), result.warnings if self.warns else ())


def model_pool(*models: str, jobs: int | None = None, seconds: float = SECONDS) -> Pool:
    """A pool whose workers have these models ready. They load any other when a call first names it."""
    return Pool(jobs, load=partial(_load, models), warm=partial(_warm, models), seconds=seconds)


@lru_cache(maxsize=8)
def loaded(name: str) -> "Model":
    """This process's copy of a model."""
    from rubricate import load

    return load(name)


def describe(name: str) -> About:
    """To be called in a worker, which saves the parent from loading the model."""
    return About.of(loaded(name))


def run(
    pool: Pool, work: Callable[[Sequence[Item]], Outcomes], batches: Iterable[list[Item]]
) -> Iterator[tuple[list[Item], Outcomes]]:
    """Each batch with its outcomes, in order. An archive gives several outcomes; every item gives at least one."""
    for batch, future in pool.map(work, batches):
        error = future.exception()
        # Only a try of each item alone shows which was at fault. A crash gets a second try in any case: an earlier
        # file may have spoiled the process, or somebody killed it.
        if isinstance(error, Crash) or (isinstance(error, WorkerError) and len(batch) > 1):
            alone = [pool.submit(work, [item]) for item in batch]
            yield batch, [outcome for pair in zip(batch, alone, strict=True) for outcome in _outcomes(*pair)]
        else:
            yield batch, _outcomes(batch[0], future)


def read_documents(
    inputs: Iterable[str], options: ReadOptions, *, jobs: int | None = None
) -> Iterator[Document | Failure]:
    """The documents of files, folders and `-`, in order, read in a pool of their own."""
    with Pool(jobs) as pool:
        for _, outcomes in run(pool, Reading(options), batched(find_items(inputs, options))):
            yield from (outcome.value if isinstance(outcome, Done) else outcome for outcome in outcomes)


def _outcomes(item: Item, future: Future[Outcomes]) -> Outcomes:
    try:
        return future.result()
    except WorkerError as error:
        place = f"{item.source}, id {item.id}" if isinstance(item, Document) and item.id is not None else item.source
        return [Failure(item.source, f"{place}: {error}.")]


def _read(batch: Iterable[Item], options: ReadOptions) -> Iterator[Document | Failure]:
    for item in batch:
        for found in members_of(item, options) if isinstance(item, File) else [item]:
            yield read_member(found, options) if isinstance(found, Member) else found


def _load(models: Iterable[str]) -> None:
    for name in models:
        loaded(name)


def _warm(models: Iterable[str]) -> None:
    for name in models:
        loaded(name).warm()
