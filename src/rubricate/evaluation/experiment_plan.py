"""The file that describes an experiment: a list of configs, or an object with the data, seeds and a grid too."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from rubricate.errors import UsageError
from rubricate.model.config import Config, check_keys, config_in, convert, read_json

MOST_RUNS = 1000
_LONGEST_NAME = 200  # bytes, of the 255 that a file's name may have
Paths = str | list[str]


class _Written(msgspec.Struct):
    configs: Annotated[list[str | dict[str, Any]], msgspec.Meta(min_length=1)] = msgspec.field(
        default_factory=lambda: [{}]
    )
    base: dict[str, Any] = {}
    grid: dict[str, Annotated[list[Any], msgspec.Meta(min_length=1)]] = {}
    seeds: Annotated[list[Annotated[int, msgspec.Meta(ge=0)]], msgspec.Meta(min_length=1)] = msgspec.field(
        default_factory=lambda: [0]
    )
    train: Paths = []
    dev: Paths = []
    test: Paths = []
    unlabelled: Paths = []


class Plan(NamedTuple):
    configs: list[Config]
    """Each has a name that no other has, and that can be a file's."""
    seeds: list[int]
    data: dict[str, list[str]]
    """The paths under train, dev, test and unlabelled."""


def read_plan(path: Path, vectors: str | None = None) -> Plan:
    """Every config is checked here, before anything is trained. `vectors` goes to those that ask for a file."""
    given = read_json(path, list[Any] | dict[str, Any], "an experiment is a JSON list of configs, or an object")
    given, place = {"configs": given} if isinstance(given, list) else given, f"{path}: the experiment"
    check_keys(given, _Written.__struct_fields__, place)
    written, configs = convert(given, _Written, place), dict[str, Config]()
    for name, config in _configs(written, path):
        stem = re.sub(r"[^\w=.,+-]+", "-", name).strip(".-")[:100]
        stem = stem.encode()[:_LONGEST_NAME].decode(errors="ignore") or "config"
        if stem.casefold() in configs:
            raise UsageError(f"{place} has two configs named {stem!r}; give each a 'name' of its own.")
        if (len(configs) + 1) * len(written.seeds) > MOST_RUNS:
            raise UsageError(f"{place} has more than {MOST_RUNS:,} runs.")
        wants_file = "file" in config.embeddings and not config.vectors
        if wants_file and not vectors:
            raise UsageError(f"{place}'s {stem!r} needs a file of word vectors; name it with --vectors.")
        configs[stem.casefold()] = msgspec.structs.replace(
            config, name=stem, vectors=vectors if wants_file else config.vectors
        )
    parts = {part: getattr(written, part) for part in ("train", "dev", "test", "unlabelled")}
    data = {
        part: [str(path.parent / name) for name in ([names] if isinstance(names, str) else names)]
        for part, names in parts.items()
    }
    return Plan(list(configs.values()), written.seeds, data)


def _configs(written: _Written, path: Path) -> Iterator[tuple[str, Config]]:
    """Each config over the base, with each point of the grid over that."""
    for number, entry in enumerate(written.configs, 1):
        home = path.parent / entry if isinstance(entry, str) else path
        own = read_json(home, dict[str, Any], "a config is one JSON object") if isinstance(entry, str) else entry
        unnamed = home.stem if isinstance(entry, str) else f"config-{number}"
        for values in product(*written.grid.values()):
            point = dict(zip(written.grid, values, strict=True))
            config = config_in(home.parent, written.base | own | point, f"{path}: config {number}")
            names = [config.name or unnamed] if config.name or len(written.configs) > 1 or not point else []
            yield ",".join([*names, *(f"{key}={value}" for key, value in point.items())]), config
