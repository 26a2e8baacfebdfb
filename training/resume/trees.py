"""Fits the trees that choose the values of jobs and studies, on spans from taggers that had not seen the résumés."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import lightgbm
import numpy as np

from rubricate.document import Document, Span
from rubricate.model.result import Result
from rubricate.records.options import Record
from rubricate.records.resume.basics import read_basics
from rubricate.records.resume.candidates import Candidates, gather
from rubricate.records.resume.choice import best_spans, period_rows, span_rows
from rubricate.records.resume.confidence import contact_rows
from rubricate.records.resume.entries import EDUCATION, WORK, Part, read_entries
from rubricate.records.resume.evidence import Witness
from rubricate.records.resume.looks import Evidence, look_of
from rubricate.records.resume.periods import Period
from rubricate.records.resume.tagged import TaggedResume
from rubricate.records.resume.trees import Trees

_DEPTH = 6
_SETTINGS = {
    "objective": "binary",
    "max_depth": _DEPTH,
    "num_leaves": 24,
    "learning_rate": 0.06,
    "min_data_in_leaf": 25,
    "lambda_l2": 5,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}
_ROUNDS = {"spans": 250, "periods": 100, "contacts": 60}
_RISING = {
    "probability",
    "lead",
    "less_preferred",
    "entry_score",
    "section_score",
    "key_confidence",
    "organization_confidence",
}
_FALLING = {"preferred"}
_UNUSED = {"font"}  # it means nothing across documents


class Example(NamedTuple):
    """A résumé as a tagger saw it, and its right record."""

    document: Document
    spans: list[Span]
    rivals: Sequence[Span]
    answer: Record
    weight: float = 1.0

    @classmethod
    def of(cls, result: Result, answer: Record, weight: float = 1.0) -> "Example":
        return cls(result.document, result.spans, result.rivals, answer, weight)


class _Lesson(NamedTuple):
    witness: Witness
    items: list[Record | None]
    """The answer for each entry, or None for one that is no real entry."""
    weight: float


def answer_from_spans(document: Document) -> Record:
    """The answer for an invented résumé, from its true spans."""
    resume, answer = TaggedResume(document, document.spans), {}
    for part in (WORK, EDUCATION):
        entries = gather(resume, part, read_entries(resume, part))
        answer[part.name] = [_item(resume, part, candidates) for candidates in entries if candidates.entry.span.score]
    return answer


def _item(resume: TaggedResume, part: Part, candidates: Candidates) -> Record:
    entry = candidates.entry
    item = {key: span.text for key, label in part.fields.items() if (span := entry.first(label))}
    shared = [span for span in candidates.spans["ORGANIZATION"] if span.score and span.start < entry.span.start]
    if names := entry.all("ORGANIZATION") or shared:
        key, preference = ("name", "as_employer") if part is WORK else ("institution", "as_school")
        item[key] = max(names, key=lambda name: look_of(resume, name)[preference]).text
    if entry.periods:
        period = max(candidates.periods, key=lambda period: period.last is not None)
        first, last = _written(period)
        item |= {"startDate": first, "endDate": last if period.last else None if part is WORK else first}
    return item


def _written(period: Period) -> tuple[str, ...]:
    return tuple(point.date.iso[:7] if point and point.date else "present" for point in period)


def fit(examples: list[Example]) -> dict[str, dict[str, np.ndarray]]:
    """The arrays of the trees for spans; for periods, which see the former's choices; and for contacts."""
    lessons = [lesson for example in examples for lesson in _lessons(example)]
    rows = []
    for witness, items, weight in lessons:
        keys = {label: key for key, label in witness.part.fields.items()}
        for index, item in enumerate(items):
            for span, evidence in span_rows(witness, index):
                rows.append((evidence, item is not None and _is_same(span.text, item.get(keys[span.label])), weight))
    for_spans = _boost(rows, _ROUNDS["spans"])
    trees, rows = Trees(for_spans), []
    for witness, items, weight in lessons:
        for index, (item, best) in enumerate(zip(items, best_spans(witness, trees), strict=True)):
            evidence = period_rows(witness, index, best)
            rights = [right for p in witness.entries[index].periods for right in _rights(witness.part, p, item or {})]
            rows += [(row, right, weight) for row, right in zip(evidence, rights, strict=True) if right is not None]
    contacts = [row for example in examples if "emails" in example.answer for row in _contact_rows(example)]
    return {
        "spans": for_spans,
        "periods": _boost(rows, _ROUNDS["periods"]),
        "contacts": _boost(contacts, _ROUNDS["contacts"]),
    }


def _contact_rows(example: Example) -> Iterator[tuple[Evidence, bool, float]]:
    resume, answer = TaggedResume(example.document, example.spans), example.answer
    for key, value, evidence in contact_rows(resume, read_basics(resume)):
        if key == "phones":
            is_right = _last_digits(value.text) in map(_last_digits, answer.get(key, ()))
        else:
            is_right = any(_is_same(value.text, own) for own in (answer.get("name"), *answer["emails"]))
        yield evidence, is_right, example.weight


def _last_digits(phone: str) -> list[str]:
    return [character for character in phone if character.isdigit()][-7:]


def _lessons(example: Example) -> Iterator[_Lesson]:
    resume = TaggedResume(example.document, example.spans, example.rivals)
    for part in (WORK, EDUCATION):
        entries = gather(resume, part, read_entries(resume, part))
        yield _Lesson(Witness(resume, part, entries), _paired(part, entries, example.answer), example.weight)


def _paired(part: Part, entries: list[Candidates], answer: Record) -> list[Record | None]:
    """Each entry's answer, the most alike first. One that is told twice answers both of its entries."""
    items = answer.get(part.name, [])
    pairs = [(_likeness(part, e, item), -i, -j) for i, e in enumerate(entries) for j, item in enumerate(items)]
    paired: dict[int, int] = {}
    for may_repeat, least in ((False, 0.3), (True, 1.9)):
        for likeness, i, j in sorted(pairs, reverse=True):
            if likeness >= least and -i not in paired and (may_repeat or -j not in paired.values()):
                paired[-i] = -j
    return [items[paired[i]] if i in paired else None for i in range(len(entries))]


def _likeness(part: Part, candidates: Candidates, item: Record) -> float:
    likeness = 0.0
    for key, label in part.fields.items():
        same = [span for span in candidates.spans[label] if _is_same(span.text, item.get(key))]
        likeness += max(
            (0.5 + span.score / 2 if candidates.entry.span.contains(span) else 0.1 for span in same), default=0
        )
    return likeness + max((0.6 * _rights(part, p, item).count(True) for p in candidates.entry.periods), default=0)


def _rights(part: Part, period: Period, item: Record) -> tuple[bool | None, bool | None]:
    """Whether a period's first and last date are right; None for one that it does not have."""
    first, last = _written(period)
    if part is WORK:
        return first == item.get("startDate"), last == item.get("endDate") if period.last else None
    # The answers give only a study's last year, so its period is right or wrong as a whole.
    end = item.get("endDate", "present" if item else "")
    is_right = (last if period.last else first)[:4] == end[:4]
    return is_right, is_right if period.last else None


def _is_same(text: str, answer: str | None) -> bool:
    def letters(value: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", value).casefold()))

    return answer is not None and letters(text) == letters(answer)


def _boost(rows: list[tuple[Evidence, bool, float]], n_rounds: int) -> dict[str, np.ndarray]:
    names = [name for name in rows[0][0] if name not in _UNUSED]
    table = np.array([[evidence[name] for name in names] for evidence, _, _ in rows], np.float32)
    data = lightgbm.Dataset(table, np.array([row[1] for row in rows]), weight=np.array([row[2] for row in rows]))
    settings = _SETTINGS | {"monotone_constraints": [(name in _RISING) - (name in _FALLING) for name in names]}
    trees = lightgbm.train(settings, data, n_rounds).dump_model()["tree_info"]
    n_inner = 2**_DEPTH - 1
    features, thresholds = np.zeros((len(trees), n_inner), np.uint8), np.zeros((len(trees), n_inner), np.float32)
    leaves = np.zeros((len(trees), n_inner + 1), np.float32)

    def lay_out(tree: int, node: dict, place: int) -> None:
        """A leaf above the last level stands for all the leaves under its place."""
        if place >= n_inner:
            leaves[tree, place - n_inner] = node["leaf_value"]
            return
        features[tree, place], thresholds[tree, place] = node.get("split_feature", 0), node.get("threshold", 0)
        lay_out(tree, node.get("left_child", node), 2 * place + 1)
        lay_out(tree, node.get("right_child", node), 2 * place + 2)

    for number, tree in enumerate(trees):
        lay_out(number, tree["tree_structure"], 0)
    return {"names": np.array(names), "features": features, "thresholds": thresholds, "leaves": leaves}
