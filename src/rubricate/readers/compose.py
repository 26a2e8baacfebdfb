"""The last step of every reader: rows of text become a Document, alike for all formats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rubricate.document import Document, Line


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What a user may have to say about a file. `language` is Tesseract's name for that of a scan."""

    password: str | None = None
    language: str = "eng"
    encoding: str | None = None


class Row(NamedTuple):
    """One line: a printed line, a paragraph, or a table row with a tab between its cells."""

    text: str
    page: int | None = None
    box: tuple[float, float, float, float] | None = None
    size: float | None = None
    bold: bool | None = None
    links: Sequence[str] = ()


def compose(rows: Iterable[Row]) -> Document:
    """Join rows into a text. A link's target that the row does not spell out follows it in angle brackets."""
    texts, lines, start = [], [], 0
    for row in rows:
        text = row.text.rstrip()
        for target in dict.fromkeys(link.removeprefix("mailto:").removeprefix("tel:") for link in row.links):
            if _bare(target) not in _bare(text):
                text = f"{text} <{target}>".lstrip(" ")
        if text:
            lines.append(Line(start, start + len(text), row.page, row.box, row.size, row.bold))
        texts.append(text)
        start += len(text) + 1
    return Document("\n".join(texts).rstrip(), lines=lines)


def _bare(text: str) -> str:
    """Letters and digits alone, so that `www.a.org` spells `https://a.org/` and `+44 77` spells `+4477`."""
    for prefix in ("https://", "http://", "www."):
        text = text.lower().removeprefix(prefix)
    return "".join(filter(str.isalnum, text))
