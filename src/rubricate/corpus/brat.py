"""brat standoff: a text in NAME.txt and its annotations in NAME.ann."""

import re
from collections.abc import Iterable

from rubricate.corpus.fields import UNLABELLED, is_unlabelled
from rubricate.corpus.offsets import Mark, align
from rubricate.corpus.repairs import place_marks
from rubricate.corpus.report import Repair, Report
from rubricate.corpus.sources import split_lines
from rubricate.corpus.tags import one_word
from rubricate.document import Document
from rubricate.errors import CorpusError

# T1 <tab> label start end[;start end]... <tab> text; some tools put tabs between label, start and end too.
_ENTITY = re.compile(r"T\S*\s+(\S+)[ \t]+(\d{1,18}[ \t]+\d{1,18}(?:; ?\d{1,18} \d{1,18})*)(?:[ \t](.*))?")
_OTHER = re.compile(r"[REAMN#*]\S*\s")


def read_brat(document: Document, annotations: str, source: str, report: Report) -> Document:
    """The document with the spans of its .ann file. brat makes an empty one for a text not yet labelled."""
    if not annotations:
        document.marked = UNLABELLED
    wholes, parts = [], []
    for number, line in enumerate(split_lines(annotations), 1):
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
    return place_marks(document, marks, source, report)


def to_brat(document: Document) -> str:
    """The .ann file. brat takes no line break in a span, so such a span has a fragment for each line."""
    rows = []
    for number, span in enumerate(document.spans, 1):
        parts = list(re.finditer(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?", span.text))
        offsets = ";".join(f"{span.start + part.start()} {span.start + part.end()}" for part in parts)
        rows.append(f"T{number}\t{one_word(span.label)} {offsets}\t{' '.join(part[0] for part in parts)}\n")
    return "".join(rows) or ("" if is_unlabelled(document) else "\n")


def brat_config(labels: Iterable[str]) -> str:
    """The annotation.conf that offers these labels and lets spans nest."""
    entities = "".join(f"{one_word(label)}\n" for label in labels)
    overlap = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    return f"[entities]\n{entities}\n[relations]\n{overlap}\n\n[events]\n\n[attributes]\n"


def _join(text: str, fragments: list[Mark]) -> list[Mark]:
    """Fragments with only white space between them are one span."""
    joined = fragments[:1]
    for mark in fragments[1:]:
        if text[joined[-1].end : mark.start].strip():
            joined.append(mark)
        else:
            joined[-1] = joined[-1]._replace(end=mark.end)
    return joined
