"""A corpus written in the format of an annotation tool."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from rubricate.corpus import label_studio
from rubricate.corpus.brat import brat_config, to_brat
from rubricate.corpus.conll_rows import conll_file
from rubricate.corpus.fields import is_unlabelled, to_fields
from rubricate.corpus.report import Corpus, Repair
from rubricate.document import Document
from rubricate.errors import CorpusError, UsageError
from rubricate.files import replacing

FORMATS = ("label-studio", "jsonl", "conll", "brat")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # names that Windows gives to no file


def write_corpus(corpus: Corpus, format: str, output: Path | None, labels: Sequence[str] = ()) -> None:
    """Write to a file, to a folder for brat, or to standard output. What a format cannot hold is counted in the report.

    A tool's config, which is written beside the data, offers `labels` and those of the spans.
    """
    documents, report = corpus
    labels = labels_of(documents, labels)
    if format in ("conll", "brat"):
        for document in documents:
            n_spaced = sum(len(span.label.split()) > 1 for span in document.spans)
            report.count(Repair.RENAMED, document.source, n_spaced)
    if format == "label-studio":
        tasks = map(_json, map(label_studio.to_task, documents))
        _write(["[\n", ",\n".join(tasks), "\n]\n"], output)
        if output and output.is_file():
            _write([label_studio.label_config(labels)], label_studio.config_path(output))
    elif format == "jsonl":
        _write((f"{_json(_to_record(document))}\n" for document in documents), output)
    elif format == "conll":
        # Among labelled documents, one that nobody has labelled would read as having no spans.
        labelled = [document for document in documents if not is_unlabelled(document)] or documents
        report.count(Repair.UNLABELLED, "CoNLL cannot mark them", len(documents) - len(labelled))
        _write(conll_file(labelled), output)
    elif format == "brat":
        if output is None:
            raise UsageError("brat is a folder of files: name it with --output.")
        _write_brat(documents, labels, output)
    else:
        raise UsageError(f"There is no format named {format!r}; choose from {', '.join(FORMATS)}.")


def labels_of(documents: Iterable[Document], first: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys([*first, *sorted({span.label for document in documents for span in document.spans})]))


def _to_record(document: Document) -> dict[str, Any]:
    record = to_fields(document)
    if not is_unlabelled(document):
        record["spans"] = [
            {"start": span.start, "end": span.end, "label": span.label, "text": span.text} for span in document.spans
        ]
    return record


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _write(parts: Iterable[str], output: Path | None) -> None:
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as file:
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
