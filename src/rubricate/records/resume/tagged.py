"""A tagged résumé, with the look-ups that every part of its record needs.

While a record is built its values are spans, whose `text` is the value; `finish` takes them off at the end.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from statistics import median

from rubricate.document import Document, Line, Run, Span
from rubricate.records.resume.language import languages_of
from rubricate.records.resume.wording import Wording, languages, wording_of
from rubricate.text.dates import writes_day_first

_SECTION_LABELS = (
    "CONTACT SUMMARY EXPERIENCE EDUCATION SKILLS PROJECTS CERTIFICATIONS LANGUAGES AWARDS PUBLICATIONS REFERENCES OTHER"
)
SECTIONS = frozenset(_SECTION_LABELS.split())
GUESS = 0.3
"""The confidence of a value that only its place suggests."""
BULLET = re.compile(r"\s*+(?:[^\w\s(\"“'‘.+$#<\[]+|o(?=\s)|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)](?=\s))\s*")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BROKEN_WORD = re.compile(r"(?<=\w-)\n\s*")
_ODD_SPACE = re.compile(r"[\r\u00a0\u2009\u202f]")
_ODD_HYPHEN = re.compile(r"[\u2010\u2011\u2012\u2212]")
_UNFINISHED_LINE = r"(?:[,&]| (?=(?-i:[^A-Z]))(?:$and|$prepositions|$articles))$"
_EDGES = " ,;:|–—-·•/"


class TaggedResume:
    def __init__(self, document: Document, spans: list[Span], rivals: Sequence[Span] = ()) -> None:
        self.document = document
        # One character for one, so that offsets hold and patterns need know only the plain space and hyphen.
        self.text = _ODD_HYPHEN.sub("-", _ODD_SPACE.sub(" ", document.text))
        found = languages_of(self.text)
        self.language = found[0]
        self.wording = wording_of(*(code for code in found if code in languages()))
        self.by_label: dict[str, list[Span]] = {}
        for span in sorted(spans):
            self.by_label.setdefault(span.label, []).append(span)
        self.rivals: dict[str, list[Span]] = {}
        for span in sorted({span[:3]: span for span in (*rivals, *spans)}.values()):  # a chosen span keeps its score
            self.rivals.setdefault(span.label, []).append(span)
        self.sections = sorted(span for span in spans if span.label in SECTIONS)

    def all(self, label: str) -> list[Span]:
        return self.by_label.get(label, [])

    def inside(self, outer: Span, *labels: str) -> list[Span]:
        """The spans with these labels that start in `outer`, in order."""
        found: list[Span] = []
        for label in labels:
            spans = self.all(label)
            found += spans[bisect_left(spans, (outer.start,)) : bisect_left(spans, (outer.end,))]
        return sorted(found) if len(labels) > 1 else found

    def likely(self, outer: Span, label: str) -> list[Span]:
        """The spans of a label that start in `outer`, with those that the model thought of and did not choose."""
        spans = self.rivals.get(label, [])
        return spans[bisect_left(spans, (outer.start,)) : bisect_left(spans, (outer.end,))]

    def at(self, offset: int, *labels: str) -> Span | None:
        """The span with one of these labels that covers a character."""
        for label in labels:
            if label in self.by_label and (span := _covering(self.by_label[label], offset)):
                return span
        return None

    def section_at(self, offset: int) -> str | None:
        section = _covering(self.sections, offset)
        return section.label if section else None

    def cut(self, start: int, end: int, score: float = 1.0) -> Span:
        return Span(start, end, "", self.text[start:end], score)

    def lines(self, outer: Span) -> list[Span]:
        """The lines of a span that hold text, without the space at their ends."""
        return [Span(*m.span(), "", m[0], outer.score) for m in _LINE.finditer(self.text, outer.start, outer.end)]

    def before(self, offset: int, reach: int = 80) -> str:
        """What precedes a character in its line, by default as far back as a caption can reach."""
        return self.text[max(offset - reach, 0) : offset].rpartition("\n")[2]

    def after(self, offset: int) -> str:
        return self.text[offset : offset + 80].partition("\n")[0]

    def same_line(self, a: Span, b: Span) -> bool:
        return self.text.find("\n", min(a.end, b.end), max(a.start, b.start)) < 0

    def layout(self, offset: int) -> Line | None:
        lines = self.document.lines
        index = bisect_left(lines, (offset + 1,)) - 1
        return lines[index] if index >= 0 else None

    def runs(self, start: int, end: int) -> Sequence[Run]:
        """The runs of one style that a stretch touches."""
        runs = self.document.runs
        return runs[bisect_right(runs, start, key=attrgetter("end")) : bisect_left(runs, (end,))]

    def line_number(self, offset: int) -> int:
        """Among the lines that hold text."""
        return bisect_right(self._line_ends, offset)

    def column_heading(self, offset: int) -> str:
        """In a section that opens with a table, the heading of a character's column."""
        section, column = _covering(self.sections, offset), self.before(offset, 300).count("\t")
        rows = self.text[section.start : min(offset, section.start + 400)].split("\n")[:-1] if section else []
        cells = next((row.split("\t") for row in rows if row.count("\t") > 1), [])
        return cells[column] if column < len(cells) else ""

    @cached_property
    def _line_ends(self) -> list[int]:
        return [line.end() for line in _LINE.finditer(self.text)]

    @cached_property
    def usual_size(self) -> float:
        return median([run.size for run in self.document.runs if run.size] or [1])

    @cached_property
    def day_first(self) -> bool | None:
        proven = writes_day_first(self.text)
        return (self.wording.setting("day_first") or None) if proven is None else proven


def _covering(spans: list[Span], offset: int) -> Span | None:
    index = bisect_left(spans, (offset + 1,)) - 1
    return spans[index] if index >= 0 and offset < spans[index].end else None


def worded(span: Span | None, text: str | None = None) -> Span | None:
    """A span as a value: on one line, without separators at its ends. `text` stands in for the span's own."""
    if span is None:
        return None
    text = span.text if text is None else text
    text = " ".join((_BROKEN_WORD.sub("", text) if "\n" in text else text).split()).strip(_EDGES)
    return Span(span.start, span.end, span.label, text, span.score) if text else None


def unbulleted(line: Span) -> Span:
    bullet = BULLET.match(line.text)
    return Span(line.start + bullet.end(), line.end, "", line.text[bullet.end() :], line.score) if bullet else line


def paragraphs(resume: TaggedResume, lines: list[Span]) -> Iterator[Span]:
    """Lines joined again where a bullet or sentence wraps."""
    bulleted = False
    groups: list[list[Span]] = []
    for line in lines:
        bare = unbulleted(line)
        if bare is line and groups and _continues(resume.wording, groups[-1][-1].text, line.text, bulleted):
            groups[-1].append(line)
        else:
            groups.append([bare])
            bulleted = bare is not line
    for group in groups:
        if paragraph := worded(resume.cut(group[0].start, group[-1].end, group[0].score)):
            yield paragraph


def _continues(wording: Wording, previous: str, line: str, bulleted: bool) -> bool:
    if not previous or line[0].islower() or wording.has(_UNFINISHED_LINE, previous[-12:]):
        return True
    if "\t" in previous or "\t" in line:
        return False
    return not previous.endswith((".", ":")) and not line.endswith(":") and len(previous) > (45 if bulleted else 90)
