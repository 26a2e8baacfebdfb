"""The last step of every reader: rows of text become a Document, alike for all formats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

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
    texts: list[str] = []
    lines, start = [], 0
    for row in rows:
        text = _with_links(row.text.rstrip(), row.links)
        if text:
            lines.append(Line(start, start + len(text), row.page, row.box, row.size, row.bold))
        elif not texts or not texts[-1]:  # empty rows in a run are one empty line
            continue
        texts.append(text)
        start += len(text) + 1
    return Document("\n".join(texts).rstrip(), lines=lines)


def _with_links(text: str, links: Sequence[str]) -> str:
    if not links:
        return text
    spelt = _bare(text[:10_000])  # a bound on the search, which is made once for each link
    targets = dict.fromkeys(_address(link) for link in links)
    return " ".join([text, *(f"<{target}>" for target in targets if _bare(target) not in spelt)]).lstrip(" ")


def _address(link: str) -> str:
    """A web link as it is; an e-mail address or a phone number without its scheme and subject line."""
    scheme, _, rest = link.partition(":")
    return " ".join(unquote(rest.partition("?")[0]).split()) if scheme.lower() in ("mailto", "tel") else link


def _bare(text: str) -> str:
    """Letters and digits alone, so that `www.a.org` spells `https://a.org/` and `+44 77` spells `+4477`."""
    for prefix in ("https://", "http://", "www."):
        text = text.lower().removeprefix(prefix)
    return "".join(filter(str.isalnum, text))
