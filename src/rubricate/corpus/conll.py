"""Reading CoNLL and CoNLL-U: a token on each row, and a blank line after each sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from rubricate.corpus.columns import DOCSTART, SAMPLE, Columns, attribute
from rubricate.corpus.report import Repair, Report
from rubricate.corpus.tags import NO_BREAK_SPACE, TagReader, is_span_tag, join_tokens
from rubricate.document import Document
from rubricate.errors import CorpusError


@dataclass(slots=True)
class ConllDocument(Document):
    """A document that keeps the lines it came from, so that tags can be written beside them."""

    rows: Sequence[str] = ()
    token_rows: Sequence[int] = ()
    """The index in `rows` of each token."""
    separator: str = "\t"


@dataclass(slots=True)
class _Block:
    """The lines of one document, the first of which is number `first` in its file."""

    source: str
    first: int
    lines: list[str]
    tokens: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    token_rows: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    def place(self, token: int) -> str:
        return f"{self.source}, line {self.first + self.token_rows[token]}"


def read_conll(lines: list[str], source: str, column: int | str | None, report: Report) -> list[Document]:
    """The documents of a labelled file, with the spans of the tag column."""
    columns = Columns.of(lines)
    indices, key = columns.choose(column, source)
    if column is None and (key or indices[-1] != columns.width - 1):
        report.notes.append(f"{source}: the tags are those of column {key or indices[0] + 1}; --column picks another.")
    documents: list[Document] = []
    for index in indices:
        blocks = list(_blocks(lines, source, columns.marks))
        for block in blocks:
            _parse(block, columns, index, report)
            if key:
                block.tags = [attribute(cell, key) for cell in block.tags]
        blocks = [block for block in blocks if block.tokens]
        documents = documents or [
            Document(join_tokens(block.tokens, block.ends), source=source, tokenised=True) for block in blocks
        ]
        reader = TagReader(chain.from_iterable(block.tags for block in blocks))
        for document, block in zip(documents, blocks, strict=True):
            document.spans += reader.spans(document.text, block.tokens, block.tags, block.ends, block.place, report)
        reader.finish(report)
    return documents


def stream_conll(lines: Iterator[str], source: str) -> Iterator[ConllDocument]:
    """The documents of a file one by one, whether or not it has tags, which are not read."""
    head = list(islice(lines, SAMPLE))
    columns = Columns.of(head)
    separator = "\t" if columns.tabbed or columns.width == 1 else " "
    waiting: list[str] = []  # lines with no token go with the next document, or with the last
    document = None
    for block in _blocks(chain(head, lines), source, columns.marks):
        _parse(block, columns, None, Report())
        if not block.tokens:
            waiting += block.lines
            continue
        if document:
            yield document
        document = ConllDocument(join_tokens(block.tokens, block.ends), source=source, tokenised=True)
        document.rows, document.separator = waiting + block.lines, separator
        document.token_rows = [row + len(waiting) for row in block.token_rows]
        waiting = []
    if document:
        document.rows = [*document.rows, *waiting]
        yield document


def _blocks(lines: Iterable[str], source: str, marks: tuple[str, ...]) -> Iterator[_Block]:
    """Cut before each document mark and, until the first of those, before each sentence."""
    first, held = 1, list[str]()
    marked = False
    for line in lines:
        is_mark = line.startswith(marks)
        if is_mark or (not marked and held and not held[-1].strip(" \t") and line.strip(" \t")):
            marked |= is_mark
            if held:
                yield _Block(source, first, held)
                first, held = first + len(held), []
        held.append(line)
    yield _Block(source, first, held)


def _parse(block: _Block, columns: Columns, index: int | None, report: Report) -> None:
    """Fill in the block's tokens and the cells of column `index`."""
    tokens, tags, token_rows, ends = block.tokens, block.tags, block.token_rows, block.ends
    token, width, numbered = columns.token, columns.width, columns.numbered
    tag = token if index is None else index
    for i, line in enumerate([*block.lines, ""]):
        row = line.replace("\t", " ").split(" ")
        if len(row) != width or "" in row or line[0] in "#-" or numbered:  # anything but a plain row
            if not line.strip(" \t"):
                if len(tokens) > (ends[-1] if ends else 0):
                    ends.append(len(tokens))
                continue
            row = _odd_row(line, columns, index, f"{block.source}, line {block.first + i}", report)
            if not row:
                continue
        tokens.append(row[token])
        tags.append(row[tag])
        token_rows.append(i)


def _odd_row(line: str, columns: Columns, index: int | None, place: str, report: Report) -> list[str]:
    """The cells of a line, or none if it holds no token."""
    if line.startswith(DOCSTART) or (line[0] == "#" and columns.is_comment(line)):
        return []
    row = columns.split(line)
    if columns.numbered and ("-" in row[0] or "." in row[0]):  # CoNLL-U's multiword tokens and empty nodes
        return []
    if len(row) == columns.width - 1 and line[0] in " \t" and (is_span_tag(row[-1]) or line[0] == "\t"):
        report.count(Repair.EMPTY_TOKEN, place)
        return []
    if len(row) != columns.width:
        if index is None:
            return row if len(row) > columns.token else []
        if index != columns.width - 1 or len(row) < columns.token + 2 or not is_span_tag(row[-1]):
            raise CorpusError(f"{place}: the row {line[:60]!r} does not have the {columns.width} columns of the rest.")
        return row[:-1][: columns.token + 1] + row[-1:] * (columns.width - columns.token - 1)
    if NO_BREAK_SPACE in row[columns.token] and row[columns.token] not in line:
        report.count(Repair.SPACE_IN_TOKEN, place)
    return row
