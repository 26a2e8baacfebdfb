"""Labelled documents made from a table that has a row of values for each."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from rubricate.corpus.answers.choosing import Found, describe, weigh
from rubricate.corpus.answers.finding import Extent, Finder
from rubricate.corpus.answers.pairing import Cell, pair
from rubricate.corpus.answers.table import read_grids
from rubricate.corpus.offsets import Mark
from rubricate.corpus.repairs import place_marks, settle
from rubricate.corpus.report import Corpus, Repair, Report
from rubricate.document import Document
from rubricate.errors import CorpusError
from rubricate.text.dates import writes_day_first

FOUND_SHARE = 0.25  # a column with fewer of its values in the documents is about them, not from them


def read_answers(
    documents: Iterable[Document], table: str | os.PathLike[str], *, encoding: str | None = None
) -> Corpus:
    """The documents with a span for each value of their row in a CSV file or a workbook, in place of their own spans.

    A column's title is the label. A cell that is blank, or whose value is not found, leaves its label unknown.
    """
    documents, report, name = list(documents), Report(), str(table)
    if not documents:
        raise CorpusError(f"{name}: there are no documents to find its values in.")
    cells = pair(read_grids(Path(table), encoding), documents, name, report)
    found, missing = _search(documents, cells)
    labels = _report_columns(cells, missing, name, report)
    weigh([value for values in found.values() for value in values])
    unsure = {(cell.document, cell.label) for cell in missing}
    labelled = []
    for number, document in enumerate(documents):
        place = document.source if document.id is None else f"{document.source}, id {document.id}"
        if values := [value for value in found.get(number, ()) if value.label in labels]:
            marked = frozenset(value.label for value in values if (number, value.label) not in unsure)
            labelled.append(_label(replace(document, marked=marked), values, place, report))
        else:
            report.count(Repair.NO_ANSWER, place)
    if not labelled:
        raise CorpusError(f"{name}: hardly any of the table's values stand in the documents of their rows.")
    return Corpus(labelled, report)


def _search(documents: Sequence[Document], cells: Sequence[Cell]) -> tuple[dict[int, list[Found]], list[Cell]]:
    """What was found, by document, and the cells that were not found in full."""
    by_document, by_label = defaultdict(list), defaultdict(list)
    for cell in cells:
        by_document[cell.document].append(cell)
        by_label[cell.label].append(cell.value)
    day_first = {label: writes_day_first("\n".join(values)) for label, values in by_label.items()}
    found, missing = {}, []
    for number, own in by_document.items():
        finder = Finder(documents[number])
        values: dict[object, tuple[str, str, list[Extent]]] = {}  # a value that two rows give counts once
        for cell in own:
            parts = finder.find(cell.value, day_first[cell.label])
            values |= {(cell.label, *extents): (cell.label, cell.value, extents) for extents in parts if extents}
            if not all(parts):
                missing.append(cell)
        found[number] = describe(finder, list(values.values()))
    return found, missing


def _report_columns(cells: Sequence[Cell], missing: Sequence[Cell], table: str, report: Report) -> set[str]:
    """Say what was not found, and give the labels that are to be learned."""
    labels = set()
    for label in dict.fromkeys(cell.label for cell in cells):
        total = sum(cell.label == label for cell in cells)
        lost = sorted((cell for cell in missing if cell.label == label), key=lambda cell: cell.row)
        tally = f"{label}: {total - len(lost):,} of {total:,} values found"
        if total - len(lost) < FOUND_SHARE * total:
            report.notes.append(f"{tally}, so the column is not learned.")
            continue
        labels.add(label)
        for cell in lost:
            report.count(Repair.NOT_FOUND, f"{table}, row {cell.row}, {label} {cell.value[:60]!r}")
        if lost:
            report.notes.append(f"{tally}; not found in row {', '.join(str(cell.row) for cell in lost)}.")
    return labels


def _label(document: Document, values: Sequence[Found], place: str, report: Report) -> Document:
    document = place_marks(document, [Mark(*value.best, value.label) for value in values], place, report)
    settle(document, place, report)
    # Where a label has several values, as skills do, any mention of one may be as good as another.
    counts = Counter(value.label for value in values)
    doubtful = {extent for value in values for extent in (value.extents if counts[value.label] > 1 else value.doubtful)}
    document.unknown = sorted(
        (start, end)
        for start, end in doubtful
        if not any(span.start < end and start < span.end for span in document.spans)
    )
    return document
