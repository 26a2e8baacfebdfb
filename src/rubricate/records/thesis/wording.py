"""A section's lines as the prose that the author wrote: unwrapped, without page numbers, in one alphabet."""

import re
import unicodedata

CYRILLIC = "а-яёіїєґ"
DASHES = "‐‑–—−-"  # the hyphen last, for the end of a character class

_PAGE_NUMBER = re.compile(r"[-–— ]*\d{1,3}[-–— ]*")
_INNER_HYPHEN = re.compile(r"[-‑–](?=[^\W\d_])")
_BROKEN = re.compile(r"(?<=[^\W_])([-‐\xad])\n(?=(\w))")
_LATIN_LETTERS = re.compile(r"[a-zA-Z]+")
_CYRILLIC_LETTER = re.compile(f"[{CYRILLIC}]", re.IGNORECASE)
_LATIN_TWINS = "aceiopxyABCEHIKMOPTX"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, "асеіорхуАВСЕНІКМОРТХ")
_ABBREVIATION = re.compile(r"(?:^|[\s.])(?:[^\W\d]|ст|рр|вв|гг)\.$")
_STEM = 6
_COMMON_STEMS = {
    stem[-_STEM:] for stem in ("член", "санкт", "науково", "научно", "фізико", "физико", "навчально", "учебно")
}


class Wording:
    """Tidies the sections of one document, whose own spelling tells a compound's hyphen from a line break's."""

    def __init__(self, text: str) -> None:
        self._stems = _COMMON_STEMS | {_stem(text, match.start()) for match in _INNER_HYPHEN.finditer(text)}
        # Where words break at soft hyphens, a hard one is the author's.
        self._soft_breaks = "\xad\n" in text

    def lines(self, section: str, *, paged: bool = True) -> list[str]:
        """The lines that hold text, with broken words joined. `paged` drops the lines that are only a number."""
        lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", section).splitlines())
        text = "\n".join(line for line in lines if line and not (paged and _PAGE_NUMBER.fullmatch(line)))
        return one_alphabet(_BROKEN.sub(self._mend, text).replace("\xad", "")).splitlines()

    def _mend(self, match: re.Match[str]) -> str:
        before, after = match.string[match.start() - 1], match[2]
        if before.isdigit() or after.isdigit() or (before.islower() and after.isupper()):
            return "-"
        compound = _stem(match.string, match.start()) in self._stems
        return "-" if compound or (self._soft_breaks and match[1] != "\xad") else ""


def _stem(text: str, hyphen: int) -> str:
    """The last letters of the word before a hyphen."""
    words = text[max(hyphen - _STEM, 0) : hyphen].split() or [""]
    return words[-1].translate(_TO_CYRILLIC).lower()


def one_alphabet(text: str) -> str:
    """Latin look-alikes in Cyrillic words become Cyrillic: LaTeX sets the Ukrainian і as a Latin i."""

    def mend(match: re.Match[str]) -> str:
        start, end = match.span()
        if match[0].strip(_LATIN_TWINS):
            return match[0]
        sides = [text[start - 1 : start], text[end : end + 1]]
        if match[0] in "iI" and sides == [" ", " "]:  # the conjunction
            sides = [text[start - 2 : start - 1]]
        return match[0].translate(_TO_CYRILLIC) if _CYRILLIC_LETTER.search("".join(sides)) else match[0]

    return _LATIN_LETTERS.sub(mend, text)


def trimmed(value: str) -> str:
    """A value without the punctuation around it, and without quotation marks that enclose it whole."""
    value = " ".join(value.split()).strip(f" ,;:_{DASHES}").lstrip(". ")
    if value.endswith(".") and not _ABBREVIATION.search(value[-4:]):
        value = value.rstrip(". ")
    if value[:1] + value[-1:] in ("«»", '""', "“”", "„“") and not set(value[1:-1]) & {value[0], value[-1]}:
        value = value[1:-1].strip()
    return value
