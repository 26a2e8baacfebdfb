"""Paragraphs and tables, as word processors and web pages have them, and the rows that they are read as."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rubricate.readers.compose import Row


class Run(NamedTuple):
    """Text in one style. A line feed in it is a line break within the paragraph."""

    text: str
    size: float | None = None
    bold: bool = False
    link: str | None = None


class Paragraph(NamedTuple):
    """`marker` is the bullet or number of a list item."""

    runs: list[Run]
    marker: str = ""


class Table(NamedTuple):
    """Rows of cells of blocks."""

    rows: list[list[list["Block"]]]


Block: TypeAlias = Paragraph | Table


def lay_out(blocks: Iterable[Block]) -> Iterator[Row]:
    """One row for each line of a paragraph, and for each row of a table of data."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from _lines(block)
        else:
            for cells in block.rows:
                yield from _table_row(cells)


def _lines(paragraph: Paragraph) -> Iterator[Row]:
    lines: list[list[Run]] = [[]]
    for run in paragraph.runs:
        first, *others = run.text.split("\n")
        lines[-1].append(run._replace(text=first) if others else run)
        lines += ([run._replace(text=text)] for text in others)
    marker = paragraph.marker
    for runs in lines:
        text = "".join(run.text for run in runs).strip()
        if marker and text:
            text, marker = f"{marker} {text}", ""
        yield _styled(text, runs, [run.link for run in runs if run.link])


def _table_row(cells: list[list[Block]]) -> Iterator[Row]:
    columns = [[row for row in lay_out(cell) if row.text or row.links] for cell in cells]
    rows = [row for column in columns for row in column]
    if not _holds_values(columns):
        yield from rows
    elif rows:
        text = "\t".join(" ".join(row.text for row in column) for column in columns if column)
        yield _styled(text, rows, [link for row in rows for link in row.links])


def _holds_values(columns: list[list[Row]]) -> bool:
    filled = [column for column in columns if column]
    return len(filled) > 1 and all(len(column) <= 3 for column in filled)


def _styled(text: str, parts: list[Run] | list[Row], links: list[str]) -> Row:
    """A row in the size and weight of most of its characters."""
    sizes: Counter[float | None] = Counter()
    bold = 0
    for part in parts:
        length = len(part.text.strip())
        sizes[part.size] += length
        bold += length if part.bold else -length
    return Row(text, size=max(sizes, key=sizes.__getitem__, default=None), bold=bold > 0, links=links)
