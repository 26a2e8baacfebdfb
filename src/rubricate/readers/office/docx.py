"""DOCX, read from its XML (ECMA-376) as Word shows it with all changes accepted."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from rubricate.document import Document
from rubricate.readers.blocks import Block, Paragraph, Parts, Run, Table, stated_date
from rubricate.readers.compose import ReadOptions
from rubricate.readers.formats import detect
from rubricate.readers.html import parse_html
from rubricate.readers.numbering import whole
from rubricate.readers.office.docx_styles import Lists, Properties, Styles, properties, value
from rubricate.readers.office.fields import link_target
from rubricate.readers.office.package import Package
from rubricate.readers.office.rtf import parse_rtf
from rubricate.readers.symbols import in_font
from rubricate.readers.text import read_text

_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "rt"}
_CODE = re.compile(r"[0-9a-fA-F]{0,4}|[0-9a-fA-F]{8}")  # of one character in UTF-16
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_docx(data: bytes, source: str, options: ReadOptions) -> Document:
    return _parse(Package(data, source)).document()


def _parse(package: Package) -> Parts:
    top = dict(_relations(package, "").values())
    main = top.get("officeDocument", "word/document.xml")
    relations = _relations(package, main)
    named = dict(relations.values())
    styles = Styles(package, named.get("styles", ""))
    lists = Lists(package.xml(named.get("numbering", "")), styles)

    def blocks(name: str, root: Element) -> list[Block]:
        targets = {key: target for key, (_, target) in _relations(package, name).items()}
        return list(_Part(package, styles, lists, targets).blocks(root))

    root = package.xml(main, needed=True)
    parts = Parts(package.source, blocks(main, root))
    for kind, found in (("header", parts.headers), ("footer", parts.footers)):
        for name in dict.fromkeys(relations[key][1] for key in _shown(root, kind) if key in relations):
            found += blocks(name, package.xml(name))
    for name in filter(None, map(named.get, ("footnotes", "endnotes", "comments"))):
        notes = package.xml(name)
        notes[:] = [note for note in notes if note.get("type", "normal") == "normal"]
        parts.notes += blocks(name, notes)
    core = package.xml(top.get("core-properties", ""))
    parts.saved = stated_date(core.findtext("modified") or core.findtext("created"))
    return parts


def _inserted(package: Package, name: str) -> list[Block]:
    """A file of another format that Word merges into the text on opening, as web sites' exports have it."""
    data, source, encoding = package.read(name), package.source, None
    kind = detect(data, name)
    if kind == "docx":
        return _parse(Package(data, source, package)).body
    if kind == "rtf":
        return parse_rtf(data, source).body
    if kind == "mail":
        from rubricate.readers.mail import open_message

        _, data, kind, encoding = open_message(data, source)[0][-1]
    if kind == "html":
        return parse_html(data, source, encoding).body
    return [Paragraph([Run(read_text(data, source, ReadOptions(encoding=encoding)).text)])]


def _relations(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """The kind and target of what a part refers to, by id."""
    folder, name = posixpath.split(part)
    relations = {}
    for entry in package.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
        kind, target = posixpath.basename(entry.get("Type", "")), entry.get("Target", "")
        if kind != "hyperlink":
            target = posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/")
        relations[entry.get("Id", "")] = kind, target
    return relations


def _shown(root: Element, kind: str) -> Iterator[str]:
    """The ids of the headers or footers in use, the first page's first. Word keeps one that is switched off."""
    for section in root.iter("sectPr"):
        references = {entry.get("type"): entry.get("id", "") for entry in section.findall(f"{kind}Reference")}
        if section.find("titlePg") is None or value(section, "titlePg") in ("0", "false", "off"):
            references.pop("first", None)
        yield from (references[page] for page in ("first", "default", "even") if page in references)


def _find(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """The outermost elements with these tags, through content controls, insertions and other wrappers."""
    # Alternate content says the same thing twice, for new programs and for old ones.
    for child in parent[:1] if parent.tag == "AlternateContent" else parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _find(child, tags)


def _has_deleted_mark(paragraph: Element) -> bool:
    """`find` with a path is many times slower than with one name."""
    marks = (mark for settings in paragraph.findall("pPr") for mark in settings.findall("rPr"))
    return any(change.tag in ("del", "moveFrom") for mark in marks for change in mark)


@dataclass(slots=True)
class _Field:
    """A field runs from a `begin` mark over its instruction to `separate`, then over its result to `end`."""

    instruction: str = ""
    shown: bool = False
    link: str | None = None


_NO_FIELD = _Field(shown=True)


class _Part:
    """Reads the body, a header, a footer or the notes."""

    def __init__(self, package: Package, styles: Styles, lists: Lists, targets: dict[str, str]) -> None:
        self._package, self._styles, self._lists, self._targets = package, styles, lists, targets
        self._fields: list[_Field] = []

    def blocks(self, parent: Element) -> Iterator[Block]:
        runs: list[Run] = []
        for element in _find(parent, ("p", "tbl", "altChunk")):
            if element.tag == "p":
                style = self._styles[value(element.find("pPr"), "pStyle") or self._styles.normal]
                stated = self._styles.defaults | style | properties(element)
                boxes: list[Element] = []
                runs += self._runs(element, stated, None, boxes)
                while self._fields and not self._fields[-1].shown:  # an unclosed field must not hide the rest
                    self._fields.pop()
                # Where the paragraph mark itself was deleted, the text runs on into the next paragraph.
                if not _has_deleted_mark(element):
                    yield Paragraph(runs, self._lists.marker(stated))
                    runs = []
                for box in boxes:
                    yield from self.blocks(box)
            elif element.tag == "tbl":
                rows = (row for row in _find(element, ("tr",)) if row.find("trPr/del") is None)
                yield Table([[list(self.blocks(cell)) for cell in _find(row, ("tc",))] for row in rows])
            else:
                key = element.get("id", "")
                yield from _inserted(self._package, self._targets.get(key, key))
        if runs:
            yield Paragraph(runs)

    def _runs(self, parent: Element, inherited: Properties, link: str | None, boxes: list[Element]) -> Iterator[Run]:
        for element in _find(parent, ("r", "hyperlink", "fldSimple")):
            if element.tag != "r":
                target = self._targets.get(element.get("id", "")) or link_target(element.get("instr", ""))
                yield from self._runs(element, inherited, target or link, boxes)
                continue
            stated = inherited
            if (settings := element.find("rPr")) is not None:
                stated = inherited | self._styles[value(settings, "rStyle")] | properties(element)
            for child in element:
                if child is settings:
                    continue
                text, target = self._content(child, stated.get("font", ""), boxes)
                field = self._fields[-1] if self._fields else _NO_FIELD
                if (text or target) and field.shown and not stated.get("vanish"):
                    yield Run(text, stated.get("size"), stated.get("b", False), target or link or field.link)

    def _content(self, child: Element, font: str, boxes: list[Element]) -> tuple[str, str | None]:
        """The text of one child of a run, and the link behind it if it is a picture."""
        match child.tag:
            case "t":
                return in_font((child.text or "").replace("\n", " "), font), None
            case "sym" if _CODE.fullmatch(code := child.get("char", "20").strip()):
                symbol = bytes.fromhex(code.zfill(4)).decode("utf-16-be", "replace")
                return in_font(symbol, child.get("font", font)), None
            case "ruby":
                return "".join(text.text or "" for text in _find(child, ("t",))), None
            case "instrText" if self._fields:
                self._fields[-1].instruction += child.text or ""
            case "fldChar":
                return self._mark_field(child), None
            case "drawing" | "pict" | "object" | "AlternateContent":
                boxes += _find(child, ("txbxContent",))
                diagrams = (self._targets.get(ids.get("dm", ""), "") for ids in _find(child, ("relIds",)))
                boxes += map(self._package.xml, diagrams)  # SmartArt keeps its text in a part of its own
                art = " ".join(path.get("string", "") for path in _find(child, ("textpath",)) if "on" in path.attrib)
                links = (self._targets.get(link.get("id", "")) for link in _find(child, ("hlinkClick",)))
                return art, next(links, None)
        return _CHARACTERS.get(child.tag, ""), None

    def _mark_field(self, mark: Element) -> str:
        kind = mark.get("fldCharType")
        if kind == "begin":
            if (menu := mark.find("ffData/ddList")) is not None:  # a form's drop-down list has no result of its own
                entries = dict(enumerate(entry.get("val", "") for entry in menu.findall("listEntry")))
                self._fields.append(_Field(shown=True))
                return entries.get(whole(value(menu, "result"), 0), "")
            self._fields.append(_Field())
        elif kind == "separate" and self._fields:
            field, outer = self._fields[-1], self._fields[-2:-1] or [_NO_FIELD]
            field.shown, field.link = outer[0].shown, link_target(field.instruction) or outer[0].link
        elif self._fields:
            self._fields.pop()
        return ""
