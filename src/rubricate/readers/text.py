"""Plain text."""

import codecs
import re

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.files import decode
from rubricate.readers import limits
from rubricate.readers.compose import ReadOptions

BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile("\r\r\n|\r\n?|[\v\f\x85\u2028\u2029]")
_CODE_PAGE = re.compile(r"cp(?!1252)|iso(?!8859-1$)|koi8|mac|gb|big5|euc|shift|tis")
_WIDER = {"gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}  # what programs mean by these labels
_CONTROL = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])


def read_text(data: bytes, source: str, options: ReadOptions) -> Document:
    """The text as it stands, but that every line ends in a line feed."""
    head = data[:65536].rstrip(b"\0") or data[:1]
    binary = len(head) - len(head.translate(None, _CONTROL)) > len(head) / 50
    if not (binary and not options.encoding and not data.startswith(BYTE_ORDER_MARKS)):
        limits.TEXT.check(len(data), source)
        text = decode(data, source, options.encoding).rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
        if text.count("\0") <= len(text) / 50:
            return Document(_LINE_END.sub("\n", text))
    raise ReadError(
        f"{source}: the file is binary, and not PDF, Word, RTF, ODT, an image or a ZIP archive;"
        " if it is text, name its encoding with --encoding."
    )


def code_page(label: str) -> str | None:
    """The encoding that a web page or a message names. None for UTF-8 and Western labels, which are often stale."""
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return None
    return _WIDER.get(name, name) if _CODE_PAGE.match(name) else None
