"""Labelled paragraphs as a reader gives them: whole, as from Word, or wrapped on numbered pages, as from a PDF."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from rubricate.document import Document, Span

# These stand in a column beside their caption, or centred in large type, so their lines are shorter.
NARROW = {"SUPERVISOR", "OPPONENTS", "LEAD_ORG", "TITLE", "SPEC", "MAIN_ORG"}
_SYLLABLE = re.compile(r"(?<=\w[аеєиіїоуюяыэaeiou])(?=[^\W\dаеєиіїоуюяыэьйaeiou]\w\w)")
_LATIN_I = str.maketrans("іІ", "iI")


class Block(NamedTuple):
    label: str | None
    paragraphs: list[str]
    new_page: bool = False


def typeset(blocks: list[Block], rng: Random) -> Document:
    width = rng.choice([0, 0, rng.randint(58, 75), rng.randint(68, 85), rng.randint(80, 105)])
    hyphen = rng.choice(["", "", "-", "\xad"])
    page_length = rng.randint(32, 50) if width else 0
    numbered = rng.random() < (0.6 if width else 0.05)
    airy, column, latin_i = rng.choice([0, 0, 0.3, 0.9]), rng.choice([1, 0.6, 0.7]), rng.random() < 0.1
    text, spans, page, n_lines = "", [], rng.choice([-1, 1]), 0
    for label, paragraphs, new_page in blocks:
        start = None
        for paragraph in paragraphs:
            for line in _wrapped(paragraph, int(width * (column if label in NARROW else 1)), hyphen):
                if new_page or n_lines == page_length > 0:
                    page, n_lines, new_page = page + 1, 0, False
                    text += f"\n{page}\n\n" if numbered and page > 0 else "\n" * (rng.random() < 0.5)
                start = len(text) if start is None else start
                end = len(text) + len(line)
                text, n_lines = f"{text}{line}\n", n_lines + 1
            text += "\n" * (rng.random() < airy / 3)
        if label and start is not None:
            spans.append((start, end, label))
        text += "\n" * (rng.random() < airy)
    text = text.rstrip() + (f"\n\n{page + 1}" if numbered and rng.random() < 0.4 else "")
    text = text.translate(_LATIN_I) if latin_i else text
    return Document(text, [Span.of(text, *span) for span in spans])


def _wrapped(paragraph: str, width: int, hyphen: str) -> Iterator[str]:
    rest = paragraph.strip()
    while width and len(rest) > width:
        space = rest.rfind(" ", 0, width + 1)
        breaks = [match.start() for match in _SYLLABLE.finditer(rest, space + 1, width + 3)] if hyphen else []
        cut = breaks[-1] if breaks else space if space > 0 else width
        yield rest[:cut].rstrip() + hyphen * bool(breaks)
        rest = rest[cut:].lstrip()
    if rest:
        yield rest
