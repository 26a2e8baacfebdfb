"""The checks and repairs that the spans of every format go through."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from rubricate.corpus.offsets import Mark, align
from rubricate.corpus.report import Repair, Report
from rubricate.document import Document, Span
from rubricate.errors import CorpusError

_SURROGATE = re.compile("[\ud800-\udfff]")


def settle(document: Document, marks: Sequence[Mark], place: str, report: Report) -> Document:
    """The document with these spans: on token edges, sorted by start with outer first, nested or apart."""
    text, n_broken = _SURROGATE.subn("\ufffd", document.text)
    if n_broken:
        report.count(Repair.BROKEN_CHARACTER, place)
        marks = [mark._replace(text=mark.text and _SURROGATE.sub("\ufffd", mark.text)) for mark in marks]
    for start, end, label, _ in marks:
        if not 0 <= start < end:
            fault = "is empty" if start == end else "starts before the text" if start < 0 else "ends before it starts"
            raise CorpusError(f"{place}: the {label} span ({start}, {end}) {fault}.")
    spans = _trim(text, align(text, marks, place, report), place, report)
    spans = _widen(text, spans, document.tokenised, place, report)
    distinct = list(dict.fromkeys(spans))
    report.count(Repair.DUPLICATE, place, len(spans) - len(distinct))
    nested = uncross(distinct)
    report.count(Repair.CROSSING, place, len(distinct) - len(nested))
    return replace(document, text=text, spans=nested)


def token_edges(text: str, tokenised: bool) -> list[tuple[int, int]]:
    """The start and end of each token, as the corpus gave them or as the tokeniser cuts them."""
    if tokenised:
        return [match.span() for match in re.finditer(r"[^ \n]+", text)]
    from rubricate.text.tokens import tokenize

    return tokenize(text)


def uncross(spans: Sequence[Span]) -> list[Span]:
    """Of two spans that overlap with neither inside the other, keep the longer, or the first if they are as long."""
    ordered = sorted(spans, key=lambda span: (span.start, -span.end))
    dropped: set[Span] = set()
    around: list[Span] = []  # the kept spans that are open here, outermost first
    for span in ordered:
        while around and around[-1].end <= span.start:
            around.pop()
        depth = bisect_right(around, -span.end, key=lambda outer: -outer.end)
        if depth < len(around) and len(around[depth].text) >= len(span.text):
            dropped.add(span)
        else:
            dropped.update(around[depth:])
            around[depth:] = [span]
    return [span for span in ordered if span not in dropped] if dropped else ordered


def _trim(text: str, marks: Sequence[Mark], place: str, report: Report) -> list[Span]:
    spans = []
    for start, end, label, _ in marks:
        covered = text[start:end]
        kept = covered.strip()
        if not label.strip():
            report.count(Repair.NO_LABEL, place)
        elif not kept:
            report.count(Repair.BLANK, place)
        else:
            if len(kept) < len(covered):
                report.count(Repair.TRIMMED, place)
                start = end - len(covered.lstrip())
            spans.append(Span(start, start + len(kept), label.strip(), kept))
    return spans


def _widen(text: str, spans: list[Span], tokenised: bool, place: str, report: Report) -> list[Span]:
    if not any(text[span.start - 1 : span.start].strip() or text[span.end : span.end + 1].strip() for span in spans):
        return spans  # white space on every side, so the tokeniser need not be loaded
    tokens = token_edges(text, tokenised)
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    widened = []
    for span in spans:
        first, last = bisect_right(ends, span.start), bisect_left(starts, span.end) - 1
        if first > last:  # nothing but invisible characters
            report.count(Repair.BLANK, place)
            continue
        start, end = starts[first], ends[last]
        if (start, end) != (span.start, span.end):
            report.count(Repair.WIDENED if start < span.start or end > span.end else Repair.TRIMMED, place)
            span = Span.of(text, start, end, span.label)
        widened.append(span)
    return widened
