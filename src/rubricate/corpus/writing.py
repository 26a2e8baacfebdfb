"""A corpus written in the format of an annotation tool."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rubricate.corpus import label_studio
from rubricate.corpus.brat import brat_config, to_brat
from rubricate.corpus.conll_rows import conll_file
from rubricate.corpus.fields import is_unlabelled, to_fields
from rubricate.corpus.reading import read_corpus
from rubricate.corpus.report import Corpus, Repair
from rubricate.document import Document
from rubricate.errors import CorpusError, RubricateError, UsageError
from rubricate.files import replacing

_SUFFIXES = {"label-studio": ".json", "jsonl": ".jsonl", "conll": ".conll", "brat": None}
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # names that Windows gives to no file


def choose_format(name: str | None, output: Path | None) -> str:
    """The format that was asked for, by name or by the output's extension."""
    name = name or next((name for name, suffix in _SUFFIXES.items() if output and suffix == output.suffix), None)
    if name is None or name not in _SUFFIXES:
        raise UsageError(f"Choose a --format from {', '.join(_SUFFIXES)}.")
    if name == "brat" and (output is None or output.is_file()):
        raise UsageError("brat is a folder of files: name the folder with --output.")
    if name != "brat" and output and output.is_dir():
        raise UsageError(f"{output} is a folder, but {name} is written as one file.")
    return name


def render(corpus: Corpus, format: str) -> Iterable[str]:
    """The corpus as the text of one file, in pieces. Its report counts what the format cannot hold."""
    documents, report = corpus
    if format == "label-studio":
        return ["[\n", ",\n".join(_json(label_studio.to_task(document)) for document in documents), "\n]\n"]
    if format == "jsonl":
        return (f"{_json(_to_record(document))}\n" for document in documents)
    # Among labelled documents, one that nobody has labelled would read as having no spans.
    labelled = [document for document in documents if not is_unlabelled(document)]
    for document in filter(is_unlabelled, documents) if labelled else ():
        report.count(Repair.UNLABELLED, document.source)
    _count_losses(corpus)
    return conll_file(labelled or documents)


def write_corpus(corpus: Corpus, format: str, output: Path, labels: Sequence[str]) -> None:
    """Write a file, or a folder for brat, and beside it the tool's config that offers `labels`."""
    if not labels_of(corpus.documents) and _has_spans(output):
        raise UsageError(f"{output}: this file has labels, and these documents have none; name another, or remove it.")
    if format == "brat":
        _count_losses(corpus)
        _write_brat(corpus.documents, labels, output)
    else:
        _write(render(corpus, format), output)
    if format == "label-studio" and output.is_file():
        _write([label_studio.label_config(labels)], label_studio.config_path(output))


def labels_of(documents: Iterable[Document], first: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys([*first, *sorted({span.label for document in documents for span in document.spans})]))


def _has_spans(path: Path) -> bool:
    try:
        return path.is_file() and bool(labels_of(read_corpus(path, widen=False).documents))
    except RubricateError:
        return False


def _count_losses(corpus: Corpus) -> None:
    """What CoNLL and brat have no way to say."""
    for document in corpus.documents:
        corpus.report.count(
            Repair.RENAMED, document.source, sum(len(span.label.split()) > 1 for span in document.spans)
        )
        if not is_unlabelled(document) and (document.marked is not None or document.unknown):
            corpus.report.count(Repair.PARTIAL, document.source)


def _to_record(document: Document) -> dict[str, Any]:
    record = to_fields(document)
    if not is_unlabelled(document):
        record["spans"] = [
            {"start": span.start, "end": span.end, "label": span.label, "text": span.text} for span in document.spans
        ]
    return record


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _write(parts: Iterable[str], output: Path) -> None:
    with replacing(output) as file:
        for part in parts:
            file.write(part.encode(errors="backslashreplace"))


def _write_brat(documents: Sequence[Document], labels: Sequence[str], folder: Path) -> None:
    """brat saves people's work into these same files, so none that differs is written over."""
    files = {folder / "annotation.conf": brat_config(labels)}
    for name, document in zip(_file_names(documents), documents, strict=True):
        files[folder / f"{name}.txt"] = document.text
        files[folder / f"{name}.ann"] = to_brat(document)
    for path, text in files.items():
        if path.exists() and path.read_bytes() != text.encode(errors="backslashreplace"):
            raise CorpusError(f"{path} exists and would be changed; write to a new folder.")
    for path, text in files.items():
        _write([text], path)


def _file_names(documents: Sequence[Document]) -> Iterator[str]:
    """A name for each document from its id or file, safe on every system and unlike the rest in any case."""
    taken: set[str] = set()
    for number, document in enumerate(documents, 1):
        wanted = Path(document.source).stem if document.id is None else str(document.id)
        name = re.sub(r'[\x00-\x20<>:"/\\|?*\ud800-\udfff]+', "_", wanted)[:60].strip(".") or "document"
        name = f"_{name}" if _DEVICES.fullmatch(name) else name
        while name.casefold() in taken:
            name = f"{name}-{number:0{len(str(len(documents)))}}"
        taken.add(name.casefold())
        yield name
