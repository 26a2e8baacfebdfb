"""Changes to one file of an input. JSON and XML are mostly changed as trees, since few changed bytes would parse."""

import copy
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any
from xml.etree import ElementTree

from fuzz.target import Files, json_lines

LONGEST = 20_000  # bytes of a file: enough for quadratic work to show
ODD_TEXTS = [
    *("", " ", "\n", "\r\n", "\t", "\0", "\x1a", "\x85", "\u00a0", "\u200b", "\u2028", "\ufeff", "\uf0b7", "\ud800"),
    *("😀", "e\u0301", "İ", "ß", "²", "٣", "0", "-1", "1e999", "nan", "9" * 11, "9" * 400, "9" * 5000),
]
_ODD_NUMBERS = [
    *(0, -1, 1, 2, 9, 64, 10**6, 2**31, 2**63, -(2**63) - 1, 10**400),
    *(0.5, -0.0, 1e-320, 600.0, -600.0, 1e30, -1e30, 1e308, float("inf"), float("nan")),
]
_ODD_VALUES = [None, True, False, [], {}, [[]], [None], 0, -1, 2**63, 0.5]


class Mutator:
    """`mutate_bytes` is libFuzzer's own mutation."""

    def __init__(self, words: Sequence[str], mutate_bytes: Callable[[bytes, int], bytes], seed: int) -> None:
        self._words, self._mutate_bytes, self._chance = words, mutate_bytes, Random(seed)

    def mutate(self, files: Files) -> Files:
        [name] = self._chance.choices(list(files), [len(data) + 20 for data in files.values()])
        if self._chance.random() < 0.85:
            for as_tree in (self._json, self._xml):
                with suppress(ValueError, LookupError, RecursionError, ElementTree.ParseError):
                    return {**files, name: as_tree(files[name])[:LONGEST]}
        return {**files, name: self._bytes(files[name])[:LONGEST]}

    def _word(self) -> str:
        return self._chance.choice(self._words if self._chance.random() < 0.7 else ODD_TEXTS)

    def _bytes(self, data: bytes) -> bytes:
        start, draw = self._chance.randint(0, len(data)), self._chance.random()
        stop = start + self._chance.choice((0, 0, 1, 2, 4, 9, 30))
        if draw < 0.01:
            piece = data[start:stop] or self._word().encode(errors="ignore") or b" "
            return data[:start] + piece * ((LONGEST - len(data)) // len(piece)) + data[stop:]
        if draw < 0.5 or not data:
            return data[:start] + self._word().encode(errors="ignore") + data[stop:]
        return self._mutate_bytes(data, len(data) + 64)

    def _text(self, text: str) -> str:
        if self._chance.random() < 0.5:
            return self._word()
        return self._bytes(text.encode(errors="ignore")).decode(errors="ignore")

    def _json(self, data: bytes) -> bytes:
        lines = [json.loads(line) for line in data.split(b"\n")]
        places = list(_places(lines))
        (holder, key), (other, other_key) = self._chance.choices(places, k=2)
        value, borrowed = holder[key], copy.deepcopy(other[other_key])
        match self._chance.randrange(8), value:
            case 0, _:
                del holder[key]
            case 1, _:
                holder[key] = borrowed
            case 2 | 3 | 4 | 5, str():
                holder[key] = self._text(value)
            case 2 | 3 | 4, int():
                holder[key] += self._chance.choice((-32, -8, -2, -1, 1, 2, 8, 32))
            case 5 | 6, int() | float():
                holder[key] = self._chance.choice(_ODD_NUMBERS)
            case 2 | 3 | 4, list():
                value += self._chance.choice(([borrowed], value[-1:], value[-1:] * 12))
            case 2 | 3 | 4 | 5, dict():
                value[self._word()] = self._chance.choice((borrowed, self._word(), self._chance.choice(_ODD_VALUES)))
            case _:
                holder[key] = self._chance.choice([*_ODD_VALUES, [value], self._word()])
        return json_lines(*lines)

    def _xml(self, data: bytes) -> bytes:
        root = ElementTree.fromstring(data)
        element, other = self._chance.choices(list(root.iter()), k=2)
        match self._chance.randrange(7):
            case 0:
                element.insert(self._chance.randint(0, len(element)), copy.deepcopy(other))
            case 1:
                element[:] = self._chance.sample(list(element), max(len(element) - 1, 0))
            case 2:
                element.tag = other.tag
            case 3:
                element.text = self._text(element.text or "")
            case 4:
                element.attrib = self._chance.choice(({}, element.attrib | other.attrib))
            case _:
                element = self._chance.choice([element for element in root.iter() if element.attrib])
                key = self._chance.choice(element.keys())
                element.set(key, self._text(element.attrib[key]))
        return ElementTree.tostring(root)


def _places(holder: Any) -> Iterator[tuple[Any, Any]]:
    """Each list or object in a JSON value, with each of its keys."""
    for key in holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ():
        yield holder, key
        yield from _places(holder[key])
