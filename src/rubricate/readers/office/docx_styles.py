"""What a DOCX file's styles and list definitions say of a paragraph."""

import re
from collections import defaultdict
from typing import Any
from xml.etree.ElementTree import Element

from rubricate.readers.numbering import Level, next_marker, whole
from rubricate.readers.office.package import Package, parse_xml

_NUMBER_STYLES = {
    "none": "",
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "russianLower": "а",
    "russianUpper": "А",
}
_LATENT = re.compile(rb"<w:lsdException [^<>]*+(?<=/)>")
Properties = dict[str, Any]


def value(element: Element | None, child: str) -> str | None:
    """The `val` of a child, which is how WordprocessingML states nearly everything."""
    found = None if element is None else element.find(child)
    return None if found is None else found.get("val")


def properties(owner: Element) -> Properties:
    """What a run, paragraph or style itself states: size, font, b, vanish, numId and ilvl."""
    stated: Properties = {}
    for part in owner:
        if part.tag == "rPr":
            for setting in part:
                if setting.tag in ("b", "vanish"):
                    stated[setting.tag] = setting.get("val") not in ("0", "false", "off")
                elif setting.tag == "sz" and (half_points := whole(setting.get("val"), 0)) > 0:
                    stated["size"] = half_points / 2
                elif setting.tag == "rFonts" and ("ascii" in setting.attrib or "asciiTheme" in setting.attrib):
                    stated["font"] = setting.get("ascii", "")
        elif part.tag == "pPr" and (numbering := part.find("numPr")) is not None:
            stated |= {setting.tag: setting.get("val") for setting in numbering}
    return stated


class Styles:
    def __init__(self, package: Package, name: str) -> None:
        root = parse_xml(_trimmed(package.read(name))) if name in package else Element("")
        self._styles = {style.get("styleId"): style for style in root.iter("style")}
        self._resolved: dict[str | None, Properties] = {}
        defaults = root.find("docDefaults/rPrDefault")
        self.defaults = {} if defaults is None else properties(defaults)
        normal = (style for style in self._styles.values() if style.get("type") == "paragraph")
        self.normal = next((style.get("styleId") for style in normal if style.get("default") in ("1", "true")), None)

    def __getitem__(self, name: str | None) -> Properties:
        """A style's properties, with those that it inherits."""
        if name not in self._resolved:
            self._resolved[name] = {}  # ends a circle of styles
            if name and (style := self._styles.get(name)) is not None:
                self._resolved[name] = self[value(style, "basedOn")] | properties(style)
        return self._resolved[name]


def _trimmed(data: bytes) -> bytes:
    """Without table styles and Word's list of styles not in use: nothing of them is read, and they can be 90%."""
    *styles, end = data.split(b"</w:style>")
    kept = (own for own in styles if not own.startswith(b'<w:style w:type="table"') or own.rfind(b"<w:style "))
    return _LATENT.sub(b"", b"</w:style>".join([*kept, end]))


class Lists:
    """Lists that share an abstract definition count on from each other, unless one overrides its start."""

    def __init__(self, root: Element, styles: Styles) -> None:
        abstract = {entry.get("abstractNumId"): entry for entry in root.findall("abstractNum")}
        self._levels = {name: _levels(entry) for name, entry in abstract.items()}
        self._lists = {entry.get("numId"): entry for entry in root.findall("num")}
        for name, entry in abstract.items():
            if link := value(entry, "numStyleLink"):
                self._levels[name] = self._levels.get(self._definition(styles[link].get("numId")), {})
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: dict[str, dict[int, Level]] = {}

    def marker(self, paragraph: Properties) -> str:
        """The bullet or number of the next paragraph with these properties."""
        name = paragraph.get("numId", "0")
        if name == "0" or name not in self._lists:
            return ""
        definition = self._definition(name)
        counts = self._counts[definition]
        if name not in self._begun:
            levels = self._begun[name] = self._levels.get(definition, {}) | _levels(self._lists[name])
            for override in self._lists[name].findall("lvlOverride"):
                if start := value(override, "startOverride"):
                    depth = whole(override.get("ilvl"), 0)
                    levels[depth] = levels.get(depth, Level())._replace(start=whole(start, 1))
                    counts.pop(depth, None)
        return next_marker(self._begun[name], counts, min(max(whole(paragraph.get("ilvl"), 0), 0), 8))

    def _definition(self, name: str | None) -> str | None:
        return value(self._lists.get(name), "abstractNumId")


def _levels(definition: Element) -> dict[int, Level]:
    levels = {}
    for level in definition.iter("lvl"):
        style = value(level, ".//numFmt") or "decimal"
        start = whole(value(level, "start"), 0)
        numbered = Level(value(level, "lvlText") or "", _NUMBER_STYLES.get(style, "1"), start)
        levels[whole(level.get("ilvl"), 0)] = Level() if style == "bullet" else numbered
    return {depth: levels[depth] for depth in range(9) if depth in levels}
