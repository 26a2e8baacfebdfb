"""What a font's name and descriptor tell of the characters set in it."""

import ctypes
import re
from enum import IntEnum
from functools import lru_cache

from pypdfium2 import raw


class Kind(IntEnum):
    TEXT = 0
    NAMELESS = 1  # Type 3: drawn glyphs, often with no metrics and no Unicode map
    SYMBOL = 2  # Adobe's Symbol: Greek and mathematics at the codes of ASCII
    DINGBATS = 3
    ICONS = 4
    MATHS = 5
    LEGACY = 6  # Indic glyphs at the codes of Latin letters


_KINDS = {
    Kind.ICONS: r"awesome|icons|icomoon|glyphicon|marvosym|fontello|phosphor|materialsymbols",
    Kind.DINGBATS: r"wingdings|webdings|dingbats|opensymbol|starsymbol",
    Kind.SYMBOL: r"^symbol",
    Kind.MATHS: r"math|^(cm(mi|sy|ex|bsy)|ms[ab]m|[tp]x(sy|ex|mi)|mt-?extra|euclid|l?(line|circle)w?10|xy)",
    Kind.LEGACY: r"kruti ?dev|devlys|^preeti|^chanakya|shree-?(dev|lipi)|^bamini|^(dv|ml|kn|tl)[bw]*-tt|^sutonny",
}
_BOLD = re.compile(r"bold|black|heavy|demi(?!light)|-medi(ital)?$|-bd|^(cm|sf|ec)(ss)?(bx|b\d|sx|bi)")
_FORCE_BOLD = 1 << 18  # of a font descriptor's flags


def describe(address: int) -> tuple[Kind, bool]:
    """The kind of the font at an address, and whether it is bold."""
    if not address:
        return Kind.TEXT, False
    font = ctypes.cast(address, raw.FPDF_FONT)
    name = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    return _describe(name.value, raw.FPDFFont_GetWeight(font), raw.FPDFFont_GetFlags(font))


@lru_cache(maxsize=512)
def _describe(base_name: bytes, weight: int, flags: int) -> tuple[Kind, bool]:
    name = re.sub(r"^[a-z]{6}\+", "", base_name.decode("latin-1").lower())
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(pattern, name))
    # PDFium guesses a missing weight from the stem width, which many writers fill in carelessly.
    stated = weight in (600, 700, 800, 900) and not re.search("regular|roman|book|light", name)
    bold = bool(_BOLD.search(name)) or stated or (flags > 0 and bool(flags & _FORCE_BOLD))
    return next(kinds, Kind.TEXT if name else Kind.NAMELESS), bold
