"""How much of anything a reader takes on. Each limit is well above real use and fits in 2 GB of memory."""

from typing import NamedTuple

from rubricate.errors import ReadError

MB = 1_000_000


class Limit(NamedTuple):
    """`excess` words the refusal, with a place for `most` counted in units of `unit`."""

    most: int
    excess: str
    unit: int = 1

    def check(self, amount: int, source: str) -> None:
        if amount > self.most:
            raise self.error(source)

    def error(self, source: str) -> ReadError:
        return ReadError(f"{source}: {self.excess.format(self.most // self.unit)}.")


FILE = Limit(800 * MB, "the file is larger than the limit of {:,} MB", MB)
MESSAGE = Limit(100 * MB, "the message is larger than the limit of {:,} MB", MB)
BINARY_WORD = Limit(200 * MB, "the file is larger than the limit of {:,} MB for DOC and encrypted files", MB)
MARKUP = Limit(100 * MB, "the document's markup is larger than the limit of {:,} MB", MB)
TAGS = Limit(2_000_000, "the document has more than the limit of {:,} tags")
CONTROLS = Limit(3_000_000, "the RTF file has more than the limit of {:,} control words, braces and runs of text")
TEXT = Limit(50 * MB, "the text is longer than the limit of {:,} MB", MB)
LINES = Limit(2_000_000, "it has more than the limit of {:,} lines")
UNPACKED = Limit(1000 * MB, "the archive unpacks to more than the limit of {:,} MB", MB)
MEMBERS = Limit(50_000, "it holds more than the limit of {:,} files")
MESSAGE_PARTS = Limit(5000, "the message has more than the limit of {:,} parts")
ARCHIVE_DEPTH = Limit(5, "archives and messages are nested deeper than the limit of {} levels")
GROUP_DEPTH = Limit(1000, "the RTF file's braces are nested deeper than the limit of {:,} levels")
BLOCK_DEPTH = Limit(50, "tables and text boxes are nested deeper than the limit of {} levels")
