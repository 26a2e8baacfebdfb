"""What a font's name and descriptor tell of the characters set in it."""

import ctypes
import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from pypdfium2 import raw


class Kind:
    """Plain numbers, since NumPy is slow to compare an array with an enum."""

    TEXT = 0
    NAMELESS = 1  # Type 3: drawn glyphs, often with no metrics and no Unicode map
    SYMBOL = 2  # Adobe's Symbol: Greek and mathematics at the codes of ASCII
    DINGBATS = 3
    ICONS = 4
    MATHS = 5
    LEGACY = 6  # Indic glyphs at the codes of Latin letters
    WINGDINGS = 7
    WINGDINGS_2 = 8


class Font(NamedTuple):
    """`face` is a hash of its name."""

    kind: int
    bold: bool = False
    italic: bool = False
    face: int = 0
    embedded: bool = True


_KINDS = {
    Kind.ICONS: r"awesome|icons|icomoon|glyphicon|marvosym|fontello|phosphor|materialsymbols",
    Kind.WINGDINGS_2: r"^wingdings[ -]?2",
    Kind.WINGDINGS: r"^wingdings(?![ -]?3)",
    Kind.DINGBATS: r"wingdings|webdings|dingbats|opensymbol|starsymbol",
    Kind.SYMBOL: r"^symbol",
    Kind.MATHS: r"math|^(cm(mi|sy|ex|bsy)|ms[ab]m|[tp]x(sy|ex|mi)|mt-?extra|euclid|l?(line|circle)w?10|xy)",
    Kind.LEGACY: r"kruti ?dev|devlys|^preeti|^chanakya|shree-?(dev|lipi)|^bamini|^(dv|ml|kn|tl)[bw]*-tt|^sutonny",
}
_BOLD = re.compile(r"bold|black|heavy|demi(?!light)|-medi(ital)?$|-bd|^(cm|sf|ec)(ss)?(bx|b\d|sx|bi)")
_ITALIC = re.compile(r"ital|oblique|slanted|kursiv|(?:-|bold|light|medium)it$|^(cm|sf|ec)(ti|sl|ssi|si|bxti|bi)\d")
_IS_ITALIC, _FORCE_BOLD = 1 << 6, 1 << 18  # of a font descriptor's flags


def describe(address: int) -> Font:
    if not address:
        return Font(Kind.TEXT)
    font = ctypes.cast(address, raw.FPDF_FONT)
    name = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    return _describe(
        name.value, raw.FPDFFont_GetWeight(font), raw.FPDFFont_GetFlags(font), raw.FPDFFont_GetIsEmbedded(font) != 0
    )


@lru_cache(maxsize=512)
def _describe(base_name: bytes, weight: int, flags: int, embedded: bool) -> Font:
    name = re.sub(r"^[a-z]{6}\+", "", base_name.decode("latin-1").lower())
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(pattern, name))
    # PDFium guesses a missing weight from the stem width, which many writers fill in carelessly.
    stated = weight in (600, 700, 800, 900) and not re.search("regular|roman|book|light", name)
    flags = max(flags, 0)
    bold = bool(_BOLD.search(name) or stated or flags & _FORCE_BOLD)
    italic = bool(_ITALIC.search(name) or flags & _IS_ITALIC)
    return Font(next(kinds, Kind.TEXT if name else Kind.NAMELESS), bold, italic, crc32(name.encode()), embedded)
