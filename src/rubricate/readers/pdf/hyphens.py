"""Words that a line end has broken. The hyphen goes unless it belongs to the word, as in `full-stack`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rubricate.readers.compose import Row

_HYPHENS = "-‐\xad"
_PUNCTUATION = ".,;:!?()[]«»“”\"'’"
_HEAD = re.compile(r"(?:[^\W\d_]|['’]){1,40}$")
_TAIL = re.compile(r"[^\W\d_]{1,40}")
_COMPOUND = re.compile(
    r"(?:self|well|full|cross|non|high|low|long|short|real|end|front|back|open|user|data|cloud|cost|hands|third"
    r"|part|world|large|day|team|fast|client|customer|web|веб|будь)-.{3,}|.{3,}(?:ико|іко|ьно|чно|ійно|нно|ково)-.{7,}"
    r"|.+-(?:based|driven|oriented|related|level|time|scale|term|end|friendly|focused|specific|facing|free|wide|up)"
)
_ENDING = re.compile(
    r"(?:[a-z]{0,3}(?:ments?|[ts]ions?|ings?|it(?:y|ies)|[ae]nces?|ives?|ness|ally|ous|ble)|ed|ers?|ly)"
)


def mend_hyphens(rows: list[Row], hyphenates: bool) -> list[Row]:
    """Make broken words whole, on the line where they begin. `hyphenates` is what the file's maker does by default."""
    texts = [row.text for row in rows]
    for above, below in pairwise(at for at, text in enumerate(texts) if text):
        text = texts[above]
        if text[-1:] and text[-1] in _HYPHENS and text[-2:-1].isalnum() and _goes_on(rows[above], rows[below]):
            word, _, texts[below] = texts[below].partition(" ")
            texts[above] = f"{text}\r{word}"
    text = "\n".join(texts)
    if "\r" in text:
        text = "".join(_resolved(text.split("\r"), hyphenates))
    texts = text.replace("\xad", "-").split("\n")
    return [
        row if text == row.text else row._replace(text=text)
        for row, text in zip(rows, texts, strict=False)
        if text or row.links or not row.text
    ]


def _goes_on(above: Row, below: Row) -> bool:
    """A heading such as `Skills-` is not a broken word: its line is short, or the next is set otherwise."""
    word = below.text.partition(" ")[0]
    if "\t" in word or not word[:1].isalnum() or not (above.box and below.box):
        return False
    if word[0].islower():  # but for a bullet, and a hyphen that waits for a later word: `pre- and post-sales`
        return word not in ("o", "and", "or") and not (word in ("та", "и", "і") and above.text[-2] == "о")
    full = above.box[2] - above.box[0] > 0.8 * (below.box[2] - below.box[0]) and above.text.count(" ") > 2
    return full and "\t" not in below.text and (above.size, above.bold) == (below.size, below.bold)


def _resolved(parts: list[str], hyphenates: bool) -> Iterator[str]:
    """The parts between the breaks, each with or without its last hyphen."""
    words = {word.lower().strip(_PUNCTUATION) for word in {word for part in parts for word in part.split()[1:-1]}}
    breaks = []
    for before, after in pairwise(parts):
        end, start = _HEAD.search(before[-41:-1].rpartition(" ")[2]), _TAIL.match(after)
        breaks.append((end[0] if end else "", start[0] if start else ""))
    known = sum((head + tail).lower() in words for head, tail in breaks if head and tail)
    hyphenates = hyphenates or known > 0.15 * len(breaks)
    for (part, after), (head, tail) in zip(pairwise(parts), breaks, strict=True):
        word = part[-80:].split()[-1] + "".join(after[:80].split()[:1])
        address = any(sign in word for sign in ("@", "://", "www."))
        yield part if part[-1] != "\xad" and (address or _belongs(head, tail, words, hyphenates)) else part[:-1]
    yield parts[-1]


def _belongs(head: str, tail: str, words: set[str], hyphenates: bool) -> bool:
    if len(head) < 2 or not tail or head[-1].islower() != tail[0].islower():
        return True
    capitals, head, tail = tail.isupper(), head.lower(), tail.lower()
    if f"{head}-{tail}" in words or head + tail in words:
        return head + tail not in words
    if _COMPOUND.fullmatch(f"{head}-{tail}") or (min(len(head), len(tail)) > 3 and head in words and tail in words):
        return True
    return (capitals or not hyphenates) and not _ENDING.fullmatch(tail)
