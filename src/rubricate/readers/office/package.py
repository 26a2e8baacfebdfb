"""The XML parts of a DOCX or ODT file, read within the limits. Pictures are never unpacked."""

from collections import Counter
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers import expat

from rubricate.errors import ReadError
from rubricate.readers import limits
from rubricate.readers.zips import open_zip, unzip

_REMEMBERED = 100_000  # characters of names
_local_names: dict[str, str] = {}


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


def parse_xml(data: bytes) -> Element:
    """A tree whose names have no prefixes, so that Strict and Transitional DOCX read alike.

    Expat gives each name as its `intern` dict has it, and adds those that are new. So the names that earlier parts
    had lose their prefixes at no cost, and the tree is gone through only if there are others.
    """
    names, builder = _local_names.copy(), TreeBuilder()
    n_known, parser = len(names), expat.ParserCreate(intern=names)
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.buffer_text, parser.CharacterDataHandler = True, builder.data
    parser.StartDoctypeDeclHandler = _refuse_entities
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise ParseError(str(error)) from None
    root = builder.close()
    if len(names) > n_known:
        local = {name: name if name.startswith("xmlns:") else name.rpartition(":")[2] for name in names}
        for element in root.iter():
            element.tag = local.get(element.tag, element.tag)
            if attributes := element.items():
                element.attrib = {local.get(name, name): value for name, value in attributes}
        if sum(map(len, local)) < _REMEMBERED:
            _local_names.update(local)
    return root


def _refuse_entities(*_: object) -> None:
    raise ParseError("an office file has no document type declaration")
