"""The phrases of invented résumés: the rules in phrases/*.txt, and text that carries its labels.

A line `= name` opens a rule, and `= name.region` that rule's form in one region. Line ends and bars separate its
alternatives. In an alternative:

    {name}    a value or a rule        [a|b|]    one of these        <LABEL:text>    a labelled span
    # %       a digit; one above zero  → ¶ _     tab, line end, space    ¦ ％ ＃ ‹ ›  the signs | % # < >
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

MARK = re.compile("\x01([A-Z_]+)\x02([^\x03]*)\x03")
_LITERALS = str.maketrans({"→": "\t", "¶": "\n", "_": " ", "¦": "|", "％": "%", "＃": "#", "‹": "<", "›": ">"})
_PART = re.compile(r"\{\w+\}|<[A-Z_]+:|[\[\]|>]|[#%]|[^\[\]|{<>#%]+|.")

Choice = list[list["str | Choice"]]


def mark(label: str, text: str) -> str:
    """A labelled text. Each of its lines is marked, so that they can be set apart."""
    return "\n".join(f"\x01{label}\x02{line}\x03" for line in text.splitlines())


def unmarked(text: str) -> str:
    return MARK.sub(r"\2", text)


@cache
def rules() -> dict[str, Choice]:
    found: dict[str, Choice] = {}
    for path in sorted(Path(__file__).with_name("phrases").glob("*.txt")):
        for block in re.split(r"(?m)^= ", path.read_text(encoding="utf-8"))[1:]:
            name, *lines = block.splitlines()
            found[name] = _parse(_parts("|".join(lines)))
    return found


def _parts(text: str) -> Iterator[str]:
    """The parts of a rule, without the spaces around the bars that are outside brackets."""
    parts, depth = ["|", *_PART.findall(text), "|"], 0
    for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
        depth += (part == "[") - (part == "]")
        part = part.lstrip(" ") if depth == 0 and before == "|" else part
        if part := part.rstrip(" ") if depth == 0 and after == "|" else part:
            yield part


def _parse(parts: Iterator[str]) -> Choice:
    choice: Choice = [[]]
    for part in parts:
        if part == "]":
            break
        if part == "|":
            choice.append([])
        elif part == "[":
            choice[-1].append(_parse(parts))
        elif part in "#%":
            choice[-1].append([[digit] for digit in "0123456789"[part == "%" :]])
        elif part[0] == "<":
            choice[-1].append(f"\x01{part[1:-1]}\x02")
        else:
            choice[-1].append("\x03" if part == ">" else part if part[0] == "{" else part.translate(_LITERALS))
    return choice


def expand(name: str, rng: Random, region: str, values: Mapping[str, object]) -> str:
    """A value, called if it is a function, or else one phrase of the rule with that name."""
    if name in values:
        value = values[name]
        return str(value() if callable(value) else value)
    local = rules().get(f"{name}.{region}")
    return _phrase(local if local and rng.random() < 0.85 else rules()[name], rng, region, values)


def _phrase(choice: Choice, rng: Random, region: str, values: Mapping[str, object]) -> str:
    return "".join(
        _phrase(part, rng, region, values)
        if isinstance(part, list)
        else expand(part[1:-1], rng, region, values)
        if part[0] == "{"
        else part
        for part in rng.choice(choice)
    )
