"""Getting ready to train: the documents to learn from, those to stop on, and the user's own knowledge."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from rubricate.document import Document
from rubricate.engines import Knowledge
from rubricate.errors import UsageError
from rubricate.files import decode
from rubricate.model.config import Config
from rubricate.text.gazetteer import Gazetteer
from rubricate.text.style import Style
from rubricate.text.vector_files import table_from_file

_DEV_SHARE = 0.1
_ENOUGH_DEV = 120_000  # characters
_FEWEST_TO_SPLIT = 8  # documents


def hold_out(documents: Sequence[Document], seed: int) -> tuple[list[Document], list[Document]]:
    """Documents to learn from and to stop on. Copies of one text, and documents of one `group`, stay together."""
    groups: dict[str, list[Document]] = {}
    for document in documents:
        groups.setdefault(str(document.meta.get("group", document.text)), []).append(document)
    order = random.Random(seed).sample(list(groups.values()), len(groups))
    n_held, size = 0, 0
    while len(order) >= _FEWEST_TO_SPLIT and n_held < _DEV_SHARE * len(order) and (size < _ENOUGH_DEV or n_held < 20):
        size += sum(len(document.text) for document in order[n_held])
        n_held += 1
    return [d for group in order[n_held:] for d in group], [d for group in order[:n_held] for d in group]


def keep_labels(documents: Sequence[Document], labels: Collection[str]) -> list[Document]:
    return [replace(d, spans=[span for span in d.spans if span.label in labels]) for d in documents]


def gather_knowledge(config: Config, style: Style) -> Knowledge:
    lists = [_phrases(value) if isinstance(value, str) else value for _, value in sorted(config.gazetteers.items())]
    return Knowledge(
        Gazetteer.of(lists, style) if lists else None, table_from_file(config.vectors) if config.vectors else None
    )


def _phrases(path: str) -> list[str]:
    phrases = [line for line in decode(Path(path).read_bytes(), path).splitlines() if line.strip()]
    if not phrases:
        raise UsageError(f"{path}: the gazetteer is empty; it takes one phrase on each line.")
    return phrases
