"""Web pages, as a browser shows them without running or fetching anything."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import count
from typing import NamedTuple

from rubricate.document import Document
from rubricate.files import decode
from rubricate.readers import limits
from rubricate.readers.blocks import Flow, Parts, Run
from rubricate.readers.compose import ReadOptions
from rubricate.readers.css import font_size, is_bold
from rubricate.readers.numbering import spell, whole
from rubricate.readers.symbols import BULLET, in_font
from rubricate.readers.text import BYTE_ORDER_MARKS, code_page

_CHARSET = re.compile(rb"<meta\s[^<>]{0,200}charset\s*=\s*[\"']?([\w-]{1,40})", re.IGNORECASE)
_WHITE = re.compile(r"[ \t\r\n\f]+")
_HEADINGS = {"h1": "2em", "h2": "1.5em", "h3": "1.17em", "h4": "1em", "h5": ".83em", "h6": ".67em"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "nav", "ol"),
    *("p", "pre", "section", "summary", "table", "td", "th", "tr", "ul", *_HEADINGS),
}
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_UNSEEN = {"script", "style", "template", "title", "xml", "rt", "rp", "select", "iframe"}
# Start tags that end an open element whose end tag may be left out, and the elements that shield it from them.
_ENDS = {
    "li": (("li",), ("ul", "ol", "table")),
    "td": (("td", "th"), ("table",)),
    "th": (("td", "th"), ("table",)),
    "tr": (("tr",), ("table",)),
}


def read_html(data: bytes, source: str, options: ReadOptions) -> Document:
    return parse_html(data, source, options.encoding).document()


def parse_html(data: bytes, source: str, encoding: str | None) -> Parts:
    limits.MARKUP.check(len(data), source)
    limits.TAGS.check(data.count(b"<"), source)
    parts = Parts(source)
    page = _Page(parts)
    # An end tag flushes the text. `close` would too, but takes quadratic time over unclosed tags in older Pythons.
    page.feed(decode(data, source, encoding or _declared(data)).replace("\r\n", "\n") + "</html>")
    page.end_paragraph()
    return parts


def _declared(data: bytes) -> str | None:
    match = _CHARSET.search(data, 0, 8192)
    return code_page(match[1].decode()) if match and not data.startswith(BYTE_ORDER_MARKS) else None


class _Open(NamedTuple):
    """An open element, and how text in it is shown."""

    tag: str = ""
    size: float | None = 12
    bold: bool = False
    font: str = ""
    link: str | None = None
    hidden: bool = False
    verbatim: bool = False
    depth: int = 0
    numbering: str | None = None
    items: Iterator[int] = count(1)


class _Page(HTMLParser):
    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self._source = parts.source
        self._flow = Flow(parts.body)
        self._open = [_Open()]
        self._places: dict[str, list[int]] = {}  # where each tag stands in `_open`
        self._rules: dict[str, dict[str, str]] = {}
        self._after_space = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        ended, shields = _ENDS.get(tag, (("p",) if tag in _BLOCKS else (), ("td", "th")))
        if (place := self._innermost(ended)) > self._innermost(shields):
            self._close(place)
        if tag in _BLOCKS:
            self.end_paragraph()
        stated = {name: value or "" for name, value in attrs}
        element = self._element(tag, stated)
        if tag == "br":
            self._write("\n")
        elif tag == "li" and not element.hidden:
            self._flow.marker = f"{spell(next(element.items), element.numbering)}." if element.numbering else BULLET
        elif tag in ("td", "th") and element.depth:
            self._flow.end_cell(element.depth)
        elif tag in ("tr", "table") and element.depth:
            limits.BLOCK_DEPTH.check(element.depth, self._source)
            self._flow.end_row(element.depth)
        elif tag == "a" and element.link and not element.hidden:
            self._flow.runs.append(Run("", link=element.link))  # its content may be an icon alone
        if tag not in _EMPTY:
            self._places.setdefault(tag, []).append(len(self._open))
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        # A stray end tag in a cell closes nothing outside its table.
        if (place := self._innermost((tag,))) and place >= self._innermost(("table",)):
            self._close(place)

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.tag == "style":
            self._read_rules(data)
        elif element.verbatim:
            self._write(data)
        elif text := _WHITE.sub(" ", data).removeprefix(" " if self._after_space else ""):
            self._write(text)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """To a browser `<![` opens a comment. Older Pythons raise unless one of SGML's keywords follows."""
        return self.parse_bogus_comment(i)

    def end_paragraph(self) -> None:
        if self._flow.runs:
            self._flow.end_paragraph(self._open[-1].depth)
        self._after_space = True

    def _write(self, text: str) -> None:
        element = self._open[-1]
        if not element.hidden:
            self._flow.runs.append(Run(in_font(text, element.font), element.size, element.bold, element.link))
            self._after_space = text.endswith((" ", "\n"))

    def _innermost(self, tags: tuple[str, ...]) -> int:
        return max((places[-1] for tag in tags if (places := self._places.get(tag))), default=0)

    def _close(self, place: int) -> None:
        while len(self._open) > place:
            tag = self._open[-1].tag
            if tag in _BLOCKS:
                self.end_paragraph()
            if tag == "li":
                self._flow.marker = ""
            self._places[self._open.pop().tag].pop()

    def _element(self, tag: str, stated: dict[str, str]) -> _Open:
        outer = self._open[-1]
        style = {"font-size": _HEADINGS.get(tag, ""), "font-family": stated.get("face", outer.font)}
        style["font-weight"] = "bold" if tag in _HEADINGS or tag in ("b", "strong", "th") else ""
        for selector in (tag, *(f"{t}.{name}" for name in stated.get("class", "").lower().split() for t in ("", tag))):
            style |= self._rules.get(selector, {})
        style |= _declarations(stated.get("style", ""))
        element = outer._replace(
            tag=tag,
            size=font_size(style["font-size"], outer.size),
            bold=is_bold(style["font-weight"], outer.bold),
            font=style["font-family"].partition(",")[0].strip("\"' "),
            link=stated.get("href", "").strip() if tag == "a" else outer.link,
            hidden=outer.hidden or tag in _UNSEEN or tag == "del" or "hidden" in stated or _is_hidden(stated),
            verbatim=outer.verbatim or tag == "pre" or style.get("white-space", "").startswith("pre"),
            depth=outer.depth + (tag == "table"),
        )
        if tag in ("ol", "ul"):
            numbering = (stated.get("type") or "1") if tag == "ol" else None
            return element._replace(numbering=numbering, items=count(whole(stated.get("start"), 1)))
        return element

    def _read_rules(self, sheet: str) -> None:
        """Keep the rules for a tag, a class or both, which is how word processors export their styles."""
        for rule in sheet.lower().split("}"):
            selectors, _, declarations = rule.rpartition("{")
            stated = _declarations(declarations)
            for selector in selectors.rpartition("*/")[2].split(","):
                self._rules.setdefault(selector.strip(), {}).update(stated)


def _declarations(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.lower().split(";"))
    wanted = ("font-size", "font-weight", "font-family", "white-space", "display")
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in wanted}


def _is_hidden(stated: dict[str, str]) -> bool:
    """Only an element's own style hides it: a style sheet's rule may hold for print or for small screens alone."""
    return _declarations(stated.get("style", "")).get("display", "").startswith("none")
