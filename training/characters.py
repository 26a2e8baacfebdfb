"""Builds builtin/characters.npz from Unicode 14, the version of Python 3.11.

Every saved model depends on this table, so it changes only with the format version.
"""

import unicodedata

import numpy as np

from rubricate.text import characters as c

UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "IDEOGRAPHIC", "THAI", "LAO", "KHMER", "MYANMAR")
INVISIBLE = "\u200c\u200d\u00ad\u2060\u200e\u200f\u0640" + "".join(map(chr, range(0xFE00, 0xFE10)))
SPELLINGS = {
    **dict.fromkeys(INVISIBLE, ""),
    **dict.fromkeys("‘’ʼ`´′", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("।॥", "."),
    # A Malayalam chillu is one character, or its consonant, a virama and a joiner.
    **{chillu: consonant + "\u0d4d" for chillu, consonant in zip("ൺൻർൽൾൿ", "ണനരലളക", strict=True)},
    "\u0901": "\u0902",  # Hindi writes a nasal vowel with chandrabindu or anusvara
    "\u093c": "",  # and the nukta of borrowed sounds is optional
}


def kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in "\n\r\v\f\x85\u2028\u2029":
        return c.BREAK
    if character in INVISIBLE or category[0] == "M" or "\U0001f3fb" <= character <= "\U0001f3ff":
        return c.MARK
    if character.isspace() or category in ("Cc", "Cf"):
        return c.SPACE
    if category == "Nd":
        return c.DIGIT
    if category[0] == "L" and character != "ʼ":
        if unicodedata.name(character, "").startswith(UNSPACED):
            return c.IDEOGRAPH
        return {"Lu": c.UPPER, "Lt": c.UPPER, "Ll": c.LOWER}.get(category, c.CASELESS)
    return c.SYMBOL


def spelling(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    parts = character if character in SPELLINGS else unicodedata.normalize("NFKD", character)
    return "".join(SPELLINGS.get(part, part) for part in parts)[:4]


def main() -> None:
    rows, extra = [], []
    for code in range(c.N_LISTED):
        character = chr(code)
        spelled = spelling(character)
        place = code if spelled == character else c.N_LISTED + len(extra)
        if spelled != character:
            extra += [(0, 0, 0, 0, 0, ord(part)) for part in spelled]
        lower, upper = (ord(case) if len(case) == 1 else code for case in (character.lower(), character.upper()))
        rows.append((kind(character), lower, upper, place, len(spelled), code))
    columns = np.array(rows + extra, np.int32).T
    np.savez_compressed(c.TABLE, differences=np.ascontiguousarray(np.diff(columns, prepend=np.int32(0))))


if __name__ == "__main__":
    main()
