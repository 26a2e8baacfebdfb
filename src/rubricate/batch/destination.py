"""Running a batch into standard output or a file, in one of the formats."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Protocol

from rubricate.batch.extraction import Done, Extraction, Outcomes, run
from rubricate.batch.inputs import Item, fingerprint
from rubricate.batch.journal import Journal
from rubricate.batch.pool import Pool
from rubricate.document import Failure
from rubricate.files import replacing
from rubricate.output.formats import About, Format


class Watcher(Protocol):
    """Is told of the run as it goes."""

    def saw(self, outcomes: Outcomes) -> None: ...

    def recalled(self, done: int, failed: int) -> None: ...


@dataclass(frozen=True)
class Export:
    """One run of `extract`."""

    pool: Pool
    work: Extraction
    format: Format
    about: About
    watcher: Watcher

    def to_stream(self, batches: Iterable[list[Item]], file: BinaryIO) -> None:
        pieces = (self._pieces(outcomes) for _, outcomes in run(self.pool, self.work, batches))
        if self.format.join:
            self.format.join(self.about, chain.from_iterable(pieces), file)
            return
        for step in pieces:
            file.write(b"".join(step))
            file.flush()

    def to_file(self, batches: Iterable[list[Item]], output: Path, settings: str, *, resume: bool) -> bool:
        """Write `output` once all is done. False if every input failed and a file of that name was left as it is."""
        batches, any_done = iter(batches), False
        with Journal(output, settings, resume=resume) as journal:
            for batch in batches if resume else ():
                if not (step := journal.recall(fingerprint(batch))):
                    batches = chain([batch], batches)
                    break
                any_done |= step.failed < len(step.lengths)
                self.watcher.recalled(len(step.lengths) - step.failed, step.failed)
            for batch, outcomes in run(self.pool, self.work, batches):
                failed = sum(isinstance(outcome, Failure) for outcome in outcomes)
                any_done |= failed < len(outcomes)
                journal.add(fingerprint(batch), self._pieces(outcomes), failed)
            if output.exists() and not any_done:
                journal.discard()
                return False
            for path, content in self.format.beside(self.about, output).items():
                with replacing(path) as file:
                    file.write(content)
            journal.finish(partial(self.format.join, self.about) if self.format.join else None)
        return True

    def _pieces(self, outcomes: Outcomes) -> list[bytes]:
        self.watcher.saw(outcomes)
        return [outcome.value if isinstance(outcome, Done) else self.format.failure(outcome) for outcome in outcomes]
