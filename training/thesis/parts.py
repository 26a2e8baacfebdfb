"""A real abstract taken apart into paragraphs, which can be put together and set in type in other ways."""

import re
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from rubricate.document import Document
from rubricate.records.thesis.captions import without_caption
from rubricate.records.thesis.publications import read_publications
from rubricate.records.thesis.wording import Wording

_ITEM = re.compile(r"\W?\d{1,2}[.)\]]\s|[•–—-]\s")


class Parts(NamedTuple):
    language: str
    sections: dict[str, list[str]]
    """The paragraphs of each label; those of an abstract are without its heading."""
    body: list[str]
    publications: list[str]
    cited: list[str]
    """The cited literature, where it is listed after the publications."""


def paragraphs_of(document: Document) -> Callable[[str], list[str]]:
    """A function from a stretch of the document to its paragraphs."""
    wording = Wording(document.text)
    width = median([len(line) for line in document.text.splitlines() if len(line) > 40] or [80])
    return wording.lines if width > 120 else lambda section: _unwrapped(wording.lines(section), width)


def take_apart(document: Document) -> Parts:
    text, wording, paragraphs = document.text, Wording(document.text), paragraphs_of(document)
    spans = {span.label: span for span in document.spans}
    sections = {
        label: paragraphs(without_caption(label, "\n".join(wording.lines(span.text))))
        if label.startswith("ABSTRACT")
        else paragraphs(span.text)
        for label, span in spans.items()
    }
    listed = spans["PUBLICATIONS"]
    start = max(span.end for span in document.spans if span.end < listed.start)
    end = min((span.start for span in document.spans if span.start > listed.end), default=len(text))
    return Parts(
        "uk" if "ABSTRACT_UK" in spans else "ru",
        sections,
        paragraphs(text[start : listed.start])[1:],
        read_publications(wording.lines(listed.text)),
        read_publications(wording.lines(text[listed.end : end])),
    )


def _unwrapped(lines: list[str], width: float) -> list[str]:
    """A line goes on when it reaches the margin, unless it ends a sentence and the next one starts another."""
    paragraphs: list[str] = []
    previous = ""
    for line in lines:
        ended = previous.endswith((".", ":", ";")) and (line[0].isupper() or _ITEM.match(line))
        if len(previous) > 0.8 * width and not ended:
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
        previous = line
    return paragraphs
