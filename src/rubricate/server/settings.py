"""How a server is set up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from rubricate.batch.pool import SECONDS
from rubricate.readers import ReadOptions
from rubricate.readers.limits import MB


@dataclass(frozen=True)
class Settings:
    """The options of `rubricate serve`. With no `models`, the built-in ones are served."""

    models: Sequence[str] = ()
    taught: Path = field(default_factory=lambda: user_data_path("rubricate", appauthor=False) / "models")
    db: Path | None = None
    folder: Path | None = None
    token: str | None = field(default=None, repr=False)
    upload: int = 50 * MB
    """The most bytes in the body of a request."""
    jobs: int | None = None
    seconds: float = SECONDS
    reading: ReadOptions = field(default_factory=ReadOptions)
