"""OpenDocument text, packed (ODT) or flat (FODT), with all changes accepted."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.readers import limits
from rubricate.readers.blocks import Block, Paragraph, Parts, Run, Table, stated_date
from rubricate.readers.compose import ReadOptions
from rubricate.readers.css import font_size, is_bold
from rubricate.readers.numbering import Level, next_marker, whole
from rubricate.readers.office.package import Package, parse_xml
from rubricate.readers.symbols import in_font

_UNSEEN = {"tracked-changes", "note-citation", "number", "ruby-text", "binary-data", "forms", "script"}
_DRAWINGS = {"frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "line", "caption", "g"}
_WHITE = re.compile(r"[ \t\r\n]+")


def read_odt(data: bytes, source: str, options: ReadOptions) -> Document:
    if data.startswith(b"PK"):
        package = Package(data, source)
        if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise ReadError(f"{source}: an encrypted ODT file cannot be read; save it without its password.")
        content, shared, meta = (package.xml("content.xml", needed=True), *map(package.xml, ("styles.xml", "meta.xml")))
    else:
        limits.MARKUP.check(len(data), source)
        limits.TAGS.check(data.count(b"<"), source)
        content = shared = meta = parse_xml(data)
    parts = Parts(source, saved=stated_date(meta.findtext("meta/date") or meta.findtext("meta/creation-date")))
    body = _Text([shared, content], parts.notes)
    for text in content.findall("body"):
        parts.body += body.blocks(text)
    margins = _Text([shared], parts.notes)  # the two files name their automatic styles apart
    for page in _pages_in_use(shared, content):
        for kind, found in (("header", parts.headers), ("footer", parts.footers)):
            for part in (part for side in ("-first", "", "-left") for part in page.findall(kind + side)):
                found += margins.blocks(part) if part.get("display") != "false" else ()
    return parts.document()


def _pages_in_use(shared: Element, content: Element) -> list[Element]:
    """The page styles, with those that the text calls for by name first."""
    named = {style.get("master-page-name") for style in content.iter("style")}
    return sorted(shared.iter("master-page"), key=lambda page: page.get("name") not in named)


class _Look(NamedTuple):
    size: float | None = None
    bold: bool = False
    font: str = ""
    hidden: bool = False
    link: str | None = None


class _List(NamedTuple):
    levels: dict[int, Level]
    counts: dict[int, int]
    depth: int = 0


class _Text:
    def __init__(self, files: list[Element], notes: list[Block]) -> None:
        self._notes = notes
        self._styles: dict[tuple[str | None, str | None], Element] = {}
        self._list_styles: dict[str | None, dict[int, Level]] = {}
        self._outline = _List({}, {})
        for style in (style for root in files for part in root if part.tag.endswith("styles") for style in part):
            if style.tag in ("style", "default-style"):
                self._styles[style.get("family"), style.get("name")] = style
            elif style.tag == "list-style":
                self._list_styles[style.get("name")] = _levels(style)
            elif style.tag == "outline-style":
                self._outline = _List(_levels(style), {})
        self._counts: dict[str | None, dict[int, int]] = {}  # by a list's id, and by its style's name
        self._looks: dict[tuple[str, str | None, _Look], _Look] = {}

    def blocks(self, parent: Element, within: _List | None = None) -> Iterator[Block]:
        for element in parent:
            if element.tag in ("p", "h"):
                yield from self._paragraph(element, numbered=within is None)
            elif element.tag == "list":
                yield from self._list(element, within)
            elif element.tag == "table":
                yield Table([[list(self.blocks(cell)) for cell in row] for row in _table_rows(element)])
            elif element.tag not in _UNSEEN and element.get("display") != "none":
                yield from self.blocks(element)

    def _paragraph(self, element: Element, *, numbered: bool) -> Iterator[Block]:
        drawings: list[Element] = []
        look = self._look("paragraph", element.get("style-name"), self._look("paragraph", None, _Look()))
        marker, depth = "", whole(element.get("outline-level"), 1) - 1
        if numbered and element.tag == "h" and depth in self._outline.levels and not element.get("is-list-header"):
            marker = next_marker(self._outline.levels, self._outline.counts, depth)
        yield Paragraph(list(self._runs(element, look, drawings)), marker)
        for drawing in drawings:
            yield from self.blocks(drawing)

    def _list(self, element: Element, outer: _List | None) -> Iterator[Block]:
        style = element.get("style-name")
        if outer:
            this = _List(self._list_styles.get(style, outer.levels), outer.counts, outer.depth + 1)
        else:
            earlier = element.get("continue-list") or (style if element.get("continue-numbering") == "true" else "")
            this = _List(self._list_styles.get(style, {}), self._counts.get(earlier, {}))
            self._counts[element.get("id")] = self._counts[style] = this.counts
        for item in element:
            if "start-value" in item.attrib:
                this.counts[this.depth] = whole(item.get("start-value"), 1) - 1
            marked = item.tag == "list-item" and len(item) and item[0].tag != "list"
            marker = next_marker(this.levels, this.counts, this.depth) if marked else ""
            for block in self.blocks(item, this):
                yield block._replace(marker=marker) if marker and isinstance(block, Paragraph) else block
                marker = ""

    def _runs(self, parent: Element, look: _Look, drawings: list[Element]) -> Iterator[Run]:
        def run(text: str) -> Run:
            return Run("" if look.hidden else in_font(text, look.font), look.size, look.bold, look.link)

        if parent.text:
            yield run(_WHITE.sub(" ", parent.text))
        for child in parent:
            if child.tag == "s":
                yield run(" " * min(whole(child.get("c"), 1), 8))
            elif child.tag in ("tab", "line-break"):
                yield run("\t" if child.tag == "tab" else "\n")
            elif child.tag in ("note", "annotation"):
                self._notes += list(self.blocks(child))
            elif child.tag in _DRAWINGS:
                drawings.append(child)
                yield run("")  # a picture may be a link
            elif child.tag not in _UNSEEN:
                inner = self._look("text", child.get("style-name"), look)
                yield from self._runs(child, inner._replace(link=child.get("href", look.link)), drawings)
            if child.tail:
                yield run(_WHITE.sub(" ", child.tail))

    def _look(self, family: str, name: str | None, around: _Look) -> _Look:
        """How text in a style looks where the text around it looks like `around`."""
        key = family, name, around
        if key not in self._looks:
            look = self._looks[key] = around  # ends a circle of styles
            if (style := self._styles.get((family, name))) is not None:
                if parent := style.get("parent-style-name"):
                    look = self._look(family, parent, around)
                for stated in style.findall("text-properties"):
                    look = look._replace(
                        size=font_size(stated.get("font-size", ""), look.size),
                        bold=is_bold(stated.get("font-weight", ""), look.bold),
                        font=stated.get("font-name", look.font).rstrip("0123456789"),  # Symbol1 is a second Symbol
                        hidden=stated.get("display") == "none" or look.hidden,
                    )
            self._looks[key] = look
        return self._looks[key]


def _table_rows(parent: Element) -> Iterator[list[Element]]:
    for child in parent:
        if child.tag == "table-row":
            yield child.findall("table-cell")
        else:
            yield from _table_rows(child)


def _levels(style: Element) -> dict[int, Level]:
    levels = {}
    for level in style:
        depth = whole(level.get("level"), 1)
        if "num-format" in level.attrib and 0 < depth < 10:
            shown = range(max(depth - whole(level.get("display-levels"), 1), 0) + 1, depth + 1)
            numbers = ".".join(f"%{number}" for number in shown) if level.get("num-format") else ""
            pattern = level.get("num-prefix", "") + numbers + level.get("num-suffix", "")
            levels[depth - 1] = Level(pattern, level.get("num-format", "")[:1], whole(level.get("start-value"), 1))
    return levels
