"""The XML parts of a DOCX or ODT file, read within the limits. Pictures are never unpacked."""

from collections import Counter
from functools import cache
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from rubricate.errors import ReadError
from rubricate.readers import limits
from rubricate.readers.zips import open_zip, unzip


class Package:
    """Names are matched without regard to case, as the Open Packaging Conventions ask."""

    def __init__(self, data: bytes, source: str, outer: "Package | None" = None) -> None:
        self.source = source
        self._zip = open_zip(data, source)
        self._members = {member.filename.lower(): member for member in self._zip.infolist()}
        self._used: Counter[str] = outer._used if outer else Counter()  # one allowance for a file within a file

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        if name not in self:
            raise ReadError(f"{self.source}: the file is damaged: its part {name!r} is missing.")
        member = self._members[name.lower()]
        self._used["bytes"] += member.file_size
        limits.MARKUP.check(self._used["bytes"], self.source)
        data = unzip(self._zip, member, self.source)
        self._used["tags"] += data.count(b"<")
        limits.TAGS.check(self._used["tags"], self.source)
        return data

    def xml(self, name: str, *, needed: bool = False) -> Element:
        """A part's tree; an empty one for a part that is absent and not needed."""
        return parse_xml(self.read(name)) if needed or name in self else Element("")


class _WithoutEntities(TreeBuilder):
    def doctype(self, name: str, public_id: str | None, system_id: str | None) -> None:
        raise ParseError("an office file has no document type declaration")


def parse_xml(data: bytes) -> Element:
    """A tree whose names have no namespaces, so that Strict and Transitional DOCX read alike."""
    parser = XMLParser(target=_WithoutEntities())
    parser.feed(data)
    root: Element = parser.close()
    local = cache(lambda name: name.rpartition("}")[2])
    for element in root.iter():
        element.tag = local(element.tag)
        if attributes := element.items():
            element.attrib = {local(name): value for name, value in attributes}
    return root
