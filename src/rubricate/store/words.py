"""The words that the index holds: folded alike for documents and queries, in any script.

FTS5's own tokenisers cut `C++` to `c`, cut Indic words at their vowel signs and take a Chinese sentence for one word,
so the index is given words that are cut already.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

# Scripts that put no space between words. Each character is a word, and a query is a phrase of them.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_FOREIGN = re.compile("[^\0-\x7f]{1,48}")
_SYMBOL = re.compile(
    r"\+(?:(?<=[a-z]\+)\+|(?<=\b[a-z]\+)(?!\w))"  # c++, a+
    r"|#(?<=\b[a-z]#)"
    r"|\.net\b(?:(?<![\w@]\.net)|(?<=asp\.net)|(?<=ado\.net)|(?<=\bvb\.net)|(?<=basic\.net)|(?<=studio\.net))"
)
# Signs that belong to a word pass the table as control characters. Control characters of the text's own are spaces.
_KEPT = {"++": "\1\1 ", "+": "\1 ", "#": "\2 ", ".net": " \3net"}
_OWN_CONTROLS = ("\1", "\2", "\3")
_TABLE = bytes(
    {1: ord("+"), 2: ord("#"), 3: ord("."), 10: 10}.get(code, code if code > 127 or chr(code).isalnum() else 32)
    for code in range(256)
)
_SPELLINGS = {
    **dict(zip("łøđıёʼ", "lodiе ", strict=True)),
    # Malayalam's chillu letters are also typed as a consonant, a virama and a joiner.
    **{chillu: f"{consonant}്" for chillu, consonant in zip("ൺൻർൽൾ", "ണനരലള", strict=True)},
}
# Latin accents, Hebrew and Arabic vowel points, and variation selectors, all of which people leave out when they type.
_OPTIONAL = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0640\ufe00-\ufe0f]")
_SIGNS = re.compile("[™℠®]")
_UNIT = re.compile(f'[{_UNSPACED}]|[^\\s{_UNSPACED},;:/|()\\[\\]"“”«»，、。-]+')


def fold(text: str) -> str:
    """The words of a text in lower case, with white space between them. Line feeds stay where they are."""
    for control in _OWN_CONTROLS:
        text = text.replace(control, " ")
    if not text.isascii():
        text = _FOREIGN.sub(lambda run: _fold_run(run[0]), unicodedata.normalize("NFKC", _SIGNS.sub(" ", text)))
    return _SYMBOL.sub(lambda sign: _KEPT[sign[0]], text.lower()).encode().translate(_TABLE).decode()


def words(text: str) -> list[str]:
    return fold(text).split()


def in_field(field: str, own: Sequence[str]) -> list[str]:
    """Words as the index has them for a field. The first colon keeps `employ*` from finding every `employer`."""
    return [f":{field}:{word}" for word in own]


def occurrences(text: str, phrases: Sequence[Sequence[str]]) -> Iterator[tuple[int, int]]:
    """Where any of the phrases stands in a text, in order. A last word that ends in `*` is a prefix."""
    wanted = "|".join(r"\s+".join(re.escape(word).replace(r"\*", r"\S*") for word in phrase) for phrase in phrases)
    folded = fold(text)
    lines, folded_at, text_at = text.split("\n"), 0, 0
    number, units = 0, _Line(lines[0], 0)
    for match in re.finditer(rf"(?:{wanted})(?!\S)", folded) if wanted else ():
        if match.start() and not folded[match.start() - 1].isspace():
            continue
        ends = []
        for place in (match.start(), match.end() - len(match[0].split()[-1])):
            if passed := folded.count("\n", folded_at, place):
                text_at += sum(len(line) + 1 for line in lines[number : number + passed])
                number += passed
                folded_at, units = folded.rindex("\n", 0, place) + 1, _Line(lines[number], text_at)
            ends.append(units.advance(len(folded[folded_at:place].split())))
            folded_at = place
        yield ends[0][0], ends[1][1]


class _Line:
    """A cursor over the words of one line, which knows the characters that each came from."""

    def __init__(self, line: str, offset: int) -> None:
        self._units = (
            (offset + unit.start(), offset + unit.start() + len(unit[0].rstrip(".!?") or unit[0]))
            for unit in _UNIT.finditer(line)
            for _ in range(_count(unit[0]))
        )
        self._place: tuple[int, int] | None = None
        self._end = offset + len(line)

    def advance(self, count: int) -> tuple[int, int]:
        for _ in range(count + (self._place is None)):
            self._place = next(self._units, (self._end, self._end))
        assert self._place
        return self._place


@lru_cache(maxsize=4096)
def _count(unit: str) -> int:
    return len(words(unit))


@lru_cache(maxsize=16384)
def _fold_run(run: str) -> str:
    return "".join(map(_fold_character, run.casefold()))


@lru_cache(maxsize=16384)
def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if _OPTIONAL.match(character) or (category == "Cf" and character != "\u200b"):
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category[0] not in "LMN":
        return " "
    if _IS_UNSPACED.match(character):
        return f" {character} "
    base = unicodedata.normalize("NFD", character)[0]
    return base if base < "\u0400" else character  # é is e, but й is not и
