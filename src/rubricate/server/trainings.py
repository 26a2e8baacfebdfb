"""Lessons that run in a process of their own, one at a time, while the server goes on answering."""

import json
import secrets
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rubricate.batch.pool import Pool
from rubricate.batch.worker import WorkerError
from rubricate.errors import RubricateError
from rubricate.server.shelf import Shelf
from rubricate.server.work.lesson import Learned, Lesson
from rubricate.server.work.uploads import Upload

_SECONDS = 3600
_KEPT = 8  # trainings whose reports stay in memory


class Training:
    """Starts at once, and puts its model on the shelf when it is done."""

    def __init__(self, shelf: Shelf, folder: Path, name: str, export: Upload, start_from: str | None) -> None:
        self.id, self.name, self.state = secrets.token_hex(8), name, "running"
        self.learned: Learned | None = None
        self.error: str | None = None
        self._steps: list[dict[str, Any]] = []
        self._scratch, self._pool = TemporaryDirectory(prefix="rubricate-"), Pool(1, seconds=_SECONDS)
        self._diary = Path(self._scratch.name, "progress.jsonl")
        lesson = Lesson(name, export, start_from, folder, self._diary)
        self._thread = threading.Thread(target=self._run, args=(lesson, shelf), daemon=True)
        self._thread.start()

    def steps(self) -> list[dict[str, Any]]:
        with suppress(OSError):  # not begun, or over
            self._steps = [json.loads(line) for line in self._diary.read_bytes().split(b"\n")[:-1]]
        return self._steps

    def stop(self) -> None:
        if self.state == "running":
            self.state = "stopped"
        self._pool.close()
        self._thread.join()

    def _run(self, lesson: Lesson, shelf: Shelf) -> None:
        with self._scratch, self._pool:
            try:
                self.learned = self._pool.submit(lesson).result()
                shelf.add(self.learned.model)
            except WorkerError as error:
                self.error = f"Training ended early: {error}."
            except (RubricateError, OSError) as error:
                self.error = str(error)
            except Exception:  # the pool was closed before the lesson began
                self.error = "Training did not begin."
            self.steps()
        if self.state == "running":
            self.state = "done" if self.learned else "failed"


class Trainings:
    def __init__(self, shelf: Shelf, folder: Path) -> None:
        self._shelf, self._folder = shelf, folder
        self.recent: list[Training] = []

    @property
    def busy(self) -> bool:
        return any(training.state == "running" for training in self.recent)

    def start(self, name: str, export: Upload, start_from: str | None) -> Training:
        training = Training(self._shelf, self._folder, name, export, start_from)
        self.recent = [training, *self.recent[: _KEPT - 1]]
        return training

    def close(self) -> None:
        for training in self.recent:
            training.stop()
