"""A result as the page shows it: the article of `--format html`, in which each value of the record can be chosen."""

import copy
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rubricate.model.result import Result
from rubricate.output import html
from rubricate.output.formats import About
from rubricate.output.markup import DOUBTFUL, Palette, abridged
from rubricate.output.rows import DOCUMENTS, sheets
from rubricate.store.values import Value, label_of, steps, values_of

# JSON Resume's keys in the words of someone who reads résumés.
_WORDS = {
    "basics": "Person",
    "basics.label": "Headline",
    "work.name": "Employer",
    "studyType": "Degree",
    "education.area": "Subject",
    "startDate": "From",
    "endDate": "To",
    "url": "Link",
    "meta": "Worked out",
    "phonesE164": "Phone, in full",
}
# What a reviewer is asked for where it was not found.
_EXPECTED = {
    "basics": ("name", "email", "phone"),
    "work": ("position", "name", "startDate"),
    "education": ("studyType", "institution"),
    "thesis": ("author", "title", "year"),
}
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_CELL = 120  # characters


@dataclass(frozen=True)
class _Field:
    """A value of the record. With no `value`, a place where one can be added."""

    pointer: str
    value: Value | None

    def __str__(self) -> str:
        if self.value is None:
            return "add"
        plain = self.value.value
        return ("yes" if plain else "no") if isinstance(plain, bool) else str(plain)

    @property
    def is_doubtful(self) -> bool:
        own = self.value
        return own is not None and not own.checked and own.confidence is not None and own.confidence < DOUBTFUL


def view(about: About | None, result: Result, checked: Mapping[str, Value] | None = None) -> dict[str, Any]:
    """`checked` has the values of a stored record, which can be corrected, and so shows its gaps too."""
    values = values_of(result) if checked is None else checked
    record = result.record if checked is None else _with_gaps(result, values, about)
    shown: list[_Field] = []

    def leaf(item: Any) -> str:
        if not isinstance(item, _Field):
            return html.record(item)
        shown.append(item)
        return _button(item)

    palette = about.palette if about else Palette.guess(result.text, result.spans)
    fields = html.record(_worded(abridged(_as_fields(_without_repeats(record, result.kind), values, ""))), leaf)
    row = sheets(result, about.labels if about else ())[DOCUMENTS][0]
    return {
        "result": result.to_dict(),
        "html": html.article(result, palette, fields),
        "row": {
            _word(key): None if cell is None else str(cell)[:_CELL]
            for key, cell in row.items()
            if key not in ("source", "warnings")
        },
        "doubts": sum(field.is_doubtful for field in shown),
    }


def _with_gaps(result: Result, values: Mapping[str, Value], about: About | None) -> dict[str, Any]:
    """The record with None for each expected value that it lacks."""
    record = copy.deepcopy(result.record)
    if result.kind == "tree":
        found = {label_of(pointer) for pointer in values}
        return record | {label: [None] for label in (about.labels if about else ()) if label not in found}
    items = [(result.kind, record)]
    if result.kind == "resume":
        record = {"basics": {}} | record
        record.setdefault("skills", []).append({"name": None})
        items = [("basics", record["basics"])]
        items += [(part, item) for part in ("work", "education") for item in record.get(part, ())]
    for part, item in items:
        item.update({key: None for key in _EXPECTED[part] if key not in item})
    return record


def _without_repeats(record: Mapping[str, Any], kind: str) -> Mapping[str, Any]:
    if kind == "thesis":
        return {key: value for key, value in record.items() if key != "sections"}
    if kind != "resume" or "basics" not in record:
        return record
    basics = dict(record["basics"])
    for one, all in (("email", "emails"), ("phone", "phones")):
        basics.pop(one if len(basics.get(all, ())) > 1 else all, None)
    stated = {key: value for key, value in record.items() if key != "meta"} | {"basics": basics}
    meta = {key: value for key, value in record.get("meta", {}).items() if key != "fields" and value is not None}
    return stated | {"meta": meta}


def _as_fields(value: Any, values: Mapping[str, Value], pointer: str) -> Any:
    if isinstance(value, Mapping):
        step = {key: key.replace("~", "~0").replace("/", "~1") for key in value}
        return {key: _as_fields(item, values, f"{pointer}/{step[key]}") for key, item in value.items()}
    if isinstance(value, list):
        return [_as_fields(item, values, f"{pointer}/{index}") for index, item in enumerate(value)]
    return _Field(pointer, values.get(pointer)) if pointer in values or value is None else value


def _worded(value: Any, part: str = "") -> Any:
    """The record with words for keys, unless two keys would give one word."""
    if isinstance(value, Mapping):
        words = [_word(key, part) for key in value]
        items = [_worded(item, part or key) for key, item in value.items()]
        return dict(zip(words if len(set(words)) == len(words) else value, items, strict=True))
    return [_worded(item, part) for item in value] if isinstance(value, list) else value


def _word(key: str, part: str = "") -> str:
    return _WORDS.get(f"{part}.{key}") or _WORDS.get(key) or _WORD_START.sub(" ", key).capitalize()


def _button(field: _Field) -> str:
    path = steps(field.pointer)
    name = "".join(f" {int(step) + 1}" if step.isdecimal() else f" › {_word(step, path[0])}" for step in path)
    data: dict[str, object] = {"pointer": field.pointer, "name": name.removeprefix(" › "), "missing": not field.value}
    if own := field.value:
        data |= {"value": str(field), "start": own.start, "end": own.end, "score": own.confidence}
        data |= {"doubtful": field.is_doubtful, "checked": own.checked, "number": type(own.value) in (int, float)}
    attributes = "".join(
        f' data-{key}="{html.escape(value)}"' for key, value in data.items() if value is not None and value is not False
    )
    return f'<span class="field" role="button" tabindex="-1" dir="auto"{attributes}>{html.escape(field)}</span>'
