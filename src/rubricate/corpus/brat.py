"""brat standoff: a text in NAME.txt and its annotations in NAME.ann."""

import re

from rubricate.corpus.offsets import Mark, align
from rubricate.corpus.repairs import settle
from rubricate.corpus.report import Repair, Report
from rubricate.document import Document
from rubricate.errors import CorpusError

# T1 <tab> label start end[;start end]... <tab> text; some tools put tabs between label, start and end too.
_ENTITY = re.compile(r"T\S*\s+(\S+)[ \t]+(\d+[ \t]+\d+(?:; ?\d+ \d+)*)(?:[ \t](.*))?")
_OTHER = re.compile(r"[REAMN#*]\S*\s")


def read_brat(document: Document, lines: list[str], source: str, report: Report) -> Document:
    """The document with the spans that the lines of its .ann file give."""
    wholes, parts = [], []
    for number, line in enumerate(lines, 1):
        if match := _ENTITY.fullmatch(line.strip()):
            label, offsets, stated = match.groups()
            fragments = sorted((int(start), int(end)) for start, end in map(str.split, offsets.split(";")))
            if len(fragments) == 1:
                wholes.append(Mark(*fragments[0], label, stated))
            else:
                parts.append([Mark(start, end, label) for start, end in fragments])
        elif _OTHER.match(line):
            report.count(Repair.NOT_A_SPAN, f"{source}, line {number}")
        elif line.strip():
            raise CorpusError(f"{source}, line {number}: {line[:60]!r} is not a brat annotation.")
    aligned = iter(align(document.text, [*wholes, *(mark for marks in parts for mark in marks)], source, report))
    marks = [next(aligned) for _ in wholes]
    for given in parts:
        joined = _join(document.text, [next(aligned) for _ in given])
        report.count(Repair.DISCONTINUOUS, source, len(joined) > 1)
        marks += joined
    return settle(document, marks, source, report)


def to_brat(document: Document) -> str:
    """The .ann file. brat takes no line break in a span, so such a span has a fragment for each line."""
    rows = []
    for number, span in enumerate(document.spans, 1):
        parts = list(re.finditer(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?", span.text))
        offsets = ";".join(f"{span.start + part.start()} {span.start + part.end()}" for part in parts)
        rows.append(f"T{number}\t{'_'.join(span.label.split())} {offsets}\t{' '.join(part[0] for part in parts)}\n")
    return "".join(rows)


def _join(text: str, fragments: list[Mark]) -> list[Mark]:
    """Fragments with only white space between them are one span."""
    joined = fragments[:1]
    for mark in fragments[1:]:
        if text[joined[-1].end : mark.start].strip():
            joined.append(mark)
        else:
            joined[-1] = joined[-1]._replace(end=mark.end)
    return joined
