"""Paragraphs and tables, as word processors and web pages have them, and the rows that they are read as."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, TypeAlias

from rubricate.document import Document
from rubricate.readers import limits
from rubricate.readers.compose import Row, compose
from rubricate.readers.symbols import BULLET, tidy

_GAP = re.compile(r"[ \t]{2,}")
_OUTSIDE_LINK = re.compile(r"https?://|ftp://|www\.|mailto:|tel:", re.IGNORECASE)
_PAGE_NUMBER = re.compile(
    r"[-–— ]*((page|p\.|стр\.|страница|стор\.|сторінка) ?)?\d{1,3}( ?(of|/|из|з) ?\d{1,3}| \| p ?a ?g ?e)?[-–— ]*",
    re.IGNORECASE,
)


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


@dataclass(slots=True)
class Parts:
    """All that a reader finds in a file."""

    source: str
    body: list[Block] = field(default_factory=list)
    headers: list[Block] = field(default_factory=list)
    footers: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    saved: date | None = None
    _length: int = 0
    _n_lines: int = 0

    def document(self) -> Document:
        """The page headers, the body, the notes and comments, and the page footers, in that order."""
        seen: set[str] = set()
        headers, footers = (list(_once(self._rows(part), seen)) for part in (self.headers, self.footers))
        document = compose([*headers, *self._rows(self.body), Row(""), *self._rows(self.notes), Row(""), *footers])
        document.saved = self.saved
        return document

    def _rows(self, blocks: list[Block], depth: int = 0) -> Iterator[Row]:
        limits.BLOCK_DEPTH.check(depth, self.source)
        for block in blocks:
            if isinstance(block, Paragraph):
                yield from self._paragraph(block)
                continue
            for cells in block.rows:
                columns = ([row for row in self._rows(cell, depth + 1) if row.text or row.links] for cell in cells)
                yield from _table_row([column for column in columns if column])

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Row]:
        runs = paragraph.runs
        self._length += sum([len(run.text) for run in runs])
        limits.TEXT.check(self._length, self.source)
        text = "".join([run.text for run in runs])
        if (tidied := tidy(text)) != text:
            runs = [Run(tidy(run.text), *run[1:]) for run in runs]
        self._n_lines += 1 + tidied.count("\n")
        limits.LINES.check(self._n_lines, self.source)
        return _lines(runs, tidy(paragraph.marker).replace("\n", " ").strip()) if runs else iter([Row("")])


class Flow:
    """Builds blocks for a format that tells where paragraphs, cells and rows end. `depth` counts open tables."""

    def __init__(self, blocks: list[Block]) -> None:
        self.runs: list[Run] = []
        self.marker = ""
        self._blocks = blocks
        self._tables: list[Table] = []

    def cell(self, depth: int) -> list[Block]:
        """The blocks of the current cell at that depth; tables are opened or closed to get there."""
        del self._tables[depth:]
        while len(self._tables) < depth:
            table = Table([[[]]])
            self.cell(len(self._tables)).append(table)
            self._tables.append(table)
        return self._tables[-1].rows[-1][-1] if depth else self._blocks

    def end_paragraph(self, depth: int) -> None:
        self.cell(depth).append(Paragraph(self.runs, self.marker))
        self.runs, self.marker = [], ""

    def end_cell(self, depth: int) -> None:
        self.cell(depth)
        self._tables[-1].rows[-1].append([])

    def end_row(self, depth: int) -> None:
        self.cell(depth)
        self._tables[-1].rows.append([[]])


def stated_date(text: str | None) -> date | None:
    """The day of an ISO 8601 time. Programs that know no date write 1601, 1970 or 1980."""
    if not text or text.startswith("2013-12-23T23:15"):  # the stamp of python-docx's template, on all that it makes
        return None
    try:
        day = date.fromisoformat(text.strip()[:10])
    except ValueError:
        return None
    return day if day.year > 1980 else None


def _lines(paragraph: list[Run], marker: str) -> Iterator[Row]:
    lines: list[list[Run]] = [[]]
    for run in paragraph:
        first, *others = [Run(text, *run[1:]) for text in run.text.split("\n")] if "\n" in run.text else [run]
        lines[-1].append(first)
        if others:
            lines += ([other] for other in others)
    for runs in lines:
        # People line text up with tabs or with spaces; either is a gap on the page, which is read as one tab.
        text = "".join(run.text for run in runs).strip()
        if "  " in text or "\t" in text:
            text = _GAP.sub(lambda gap: "\t" if "\t" in gap[0] or len(gap[0]) > 3 else " ", text)
        if text.startswith(BULLET):
            text, marker = text[1:].lstrip(), marker or BULLET
        if marker and text:
            text, marker = f"{marker} {text}", ""
        links = [tidy(run.link).split()[0] for run in runs if run.link and _OUTSIDE_LINK.match(run.link)]
        yield _styled(text, runs, links)


def _table_row(columns: list[list[Row]]) -> Iterator[Row]:
    rows = [row for column in columns for row in column]
    if len(columns) > 1 and holds_values(columns):
        text = "\t".join(" ".join(row.text for row in column).strip() for column in columns)
        yield _styled(text.strip(), rows, [link for row in rows for link in row.links])
    else:
        yield from rows


def holds_values(columns: list[list[Row]]) -> bool:
    """Whether each cell of a row is one value, perhaps typed over several lines, and not a part of the page."""
    tall = [column for column in columns if len(column) > 1]
    for column in tall:
        if len(column) > (3 if len(columns) == 2 else 6) or sum(len(row.text) for row in column) > 250:
            return False
        if any(row.text.startswith(BULLET) for row in column[1:]) or any("\t" in row.text for row in column):
            return False
    # A first line that stands out from the last is a heading, or a name above a job title.
    headed = sum(_look(column[0]) > _look(column[-1]) for column in tall)
    return headed < (1 if len(columns) == 2 else 2)


def _look(row: Row) -> tuple[float, bool, bool]:
    return row.size or 0, bool(row.bold), row.text.isupper()


def _styled(text: str, parts: list[Run] | list[Row], links: list[str]) -> Row:
    """A row in the size and weight of most of its characters."""
    sizes: dict[float | None, int] = {}
    bold = 0
    for part in parts:
        length = len(part.text.strip())
        sizes[part.size] = sizes.get(part.size, 0) + length
        bold += length if part.bold else -length
    return Row(text, size=max(sizes, key=sizes.__getitem__, default=None), bold=bold > 0, links=links)


def _once(rows: Iterable[Row], seen: set[str]) -> Iterator[Row]:
    """The lines of page headers or footers, without page numbers and without what every section repeats."""
    for row in rows:
        text = "\t".join(cell for cell in row.text.split("\t") if not _PAGE_NUMBER.fullmatch(cell))
        if (text and text not in seen) or (row.links and not text):
            seen.add(text)
            yield row._replace(text=text)
