"""Scores for a vacancy, and the reasons for them.

    score = 100 Σ weight(part) credit(part) / Σ weight(part)

over the parts that the vacancy states. Each credit is from 0 to 1.
"""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

import numpy as np

from rubricate.errors import UsageError
from rubricate.records.resume.degrees import LEVELS
from rubricate.store import passages
from rubricate.store.candidates import Candidate, Hits, Reason, candidate_of
from rubricate.store.passages import FIRST_JOB, FIRST_YEAR, SLOT_BITS, YEAR_BITS, Passage, passages_of
from rubricate.store.ranking.lexicon import AKIN, Phrases, lexicon, listed
from rubricate.store.ranking.vacancy import Vacancy
from rubricate.store.search import select
from rubricate.store.view import Mask, Rows, Scores, View, best
from rubricate.store.words import in_field, occurrences, words

WEIGHTS = {"title": 35, "skills": 22, "wording": 33, "years": 6, "degree": 4}
UNKNOWN = 0.5  # the credit for what a résumé does not state: between met and failed
_NEAR = 0.5  # a title with less likeness is another job
_SHIFT = SLOT_BITS + YEAR_BITS
_IN_DOCUMENT = (1 << _SHIFT) - 1


@dataclass
class _Demand:
    """One thing that is asked for: each document's credit, and how to tell one candidate's reason."""

    name: str
    weight: float
    credit: Scores
    failed: Mask
    explain: Callable[["_Resume", float], Reason]


@dataclass
class _Resume:
    number: int
    candidate: Candidate

    @cached_property
    def passages(self) -> dict[int, Passage]:
        document = self.candidate.documents[0]
        return {own.row(): own for own in passages_of(document.result, document.model_read)}


@dataclass
class _Evidence:
    """Passages by row, in order, each with its likeness to what is sought."""

    rows: Rows
    likeness: Scores

    def of(self, number: int) -> slice:
        return slice(*np.searchsorted(self.rows, [number << _SHIFT, number + 1 << _SHIFT]))


def rank(
    connection: sqlite3.Connection, view: View, vacancy: Vacancy, among: str, limit: int | None, offset: int
) -> Hits:
    vacancy = vacancy.changed(degree=vacancy.degree)
    demands = list(_Judge(connection, view).demands(vacancy))
    if not demands:
        raise UsageError("The vacancy asks for nothing that can be scored: it has no title, skills, years or degree.")
    scale = 100 / sum(demand.weight for demand in demands)
    scores = scale * sum((demand.weight * demand.credit for demand in demands), np.zeros(view.size))
    allowed, _, notes = select(connection, view, among)
    chosen, must = view.is_rankable & allowed, {tuple(words(name)) for name in vacancy.must}
    for demand in demands:
        is_skill = demand.name not in WEIGHTS or demand.name in vacancy.skills
        if tuple(words(demand.name)) in must or (
            is_skill and "skills" in vacancy.must and demand.name not in vacancy.wished
        ):
            chosen &= ~demand.failed
    hits = []
    for number in best(scores, chosen, limit, offset):
        resume = _Resume(number, candidate_of(connection, number))
        reasons = [own.explain(resume, round(scale * own.weight * float(own.credit[number]), 2)) for own in demands]
        hits.append(resume.candidate.hit(float(scores[number]), reasons=reasons))
    left_out = {
        "lacking something compulsory": int((view.is_rankable & allowed & ~chosen).sum()),
        "not being résumés": int((allowed & ~view.is_rankable).sum()),
    }
    return Hits(hits, int(chosen.sum()), notes + [f"{n:,} left out for {cause}." for cause, n in left_out.items() if n])


def recency(this_year: int) -> Scores:
    """What a passage counts for, by the low bits of its row.

    A job counts less for each job after it, and for the years since it ended. Neither can take it below a third.
    """
    slot, year = np.divmod(np.arange(1 << _SHIFT), 1 << YEAR_BITS)
    age = np.where(year > 0, np.maximum(this_year - 1 - FIRST_YEAR - year, 0), 5)
    job = (0.5 + 0.5 * 0.6 ** np.maximum(slot - FIRST_JOB, 0)) * (0.7 + 0.3 * 0.5 ** (age / 8))
    fixed = {
        passages.HEADLINE: 0.7,
        passages.SUMMARY: 0.65,
        passages.SKILLS: 0.7,
        passages.STUDIES: 0.5,
        passages.OTHER: 0.55,
    }
    return np.select([slot == own for own in fixed], list(fixed.values()), job)


class _Judge:
    def __init__(self, connection: sqlite3.Connection, view: View) -> None:
        self._connection, self._view = connection, view
        self._recency = recency(date.today().year)

    def demands(self, vacancy: Vacancy) -> Iterator[_Demand]:
        if vacancy.title:
            yield self._title(vacancy.title)
        known = lexicon()
        shares = [
            (1 + min(max(map(known.rarity_of, words(skill))), 4)) / (2 if skill in vacancy.wished else 1)
            for skill in vacancy.skills
        ]
        weight = WEIGHTS["skills"] * min((len(shares) + 2) / 7, 1)  # one skill does not weigh as much as five
        for skill, share in zip(vacancy.skills, shares, strict=True):
            yield self._skill(skill, weight * share / sum(shares))
        if vacancy.years:
            yield self._years(vacancy.years)
        if vacancy.degree:
            yield self._degree(vacancy.degree)
        if vacancy.words:
            yield self._wording(vacancy.words)

    def _title(self, title: str) -> _Demand:
        """A job's likeness is the share of the title's words that it has, the telling words counting most."""
        known = lexicon()
        parts = [part for part in known.title_parts(title) if part[0] not in ("of", "and", "the")] or known.title_parts(
            title
        )
        shares = np.array([_share(part) for part, _ in parts])
        found = [self._evidence(near, "title") for _, near in parts]
        occupation = self._evidence({AKIN: known.same_occupation(title)}, "title")
        rows = _union([own.rows for own in (*found, occupation)])
        likeness = np.zeros(len(rows))
        for own, share in zip(found, shares / shares.sum(), strict=True):
            likeness[np.searchsorted(rows, own.rows)] += share * own.likeness
        places = np.searchsorted(rows, occupation.rows)
        likeness[places] = np.maximum(likeness[places], AKIN + (1 - AKIN) * likeness[places] ** 2)
        evidence = _Evidence(rows, likeness)
        worth = likeness**1.5 * self._recency[rows & _IN_DOCUMENT] ** 2  # a role fades faster than a skill
        # The best job gives most of the credit, and the others of its kind the rest.
        first = self._greatest(rows, worth)
        credit = 0.75 * first + 0.25 * np.minimum(self._sum(rows, worth) - first, 1)
        is_stated = self._view.values(self._connection, "titles") > 0

        def explain(resume: _Resume, points: float) -> Reason:
            if not is_stated[resume.number]:
                return Reason("title", title, "unknown", points)
            passage, alike = self._best(resume, evidence, least=_NEAR)
            if not passage:
                return Reason("title", title, "missing", points)
            place = _locate(passage, [tuple(words(passage.title))])
            return Reason(
                "title", title, "met" if alike > 0.85 else "near", points, passage.title, passage.place, *place[1:]
            )

        failed = is_stated & (self._greatest(rows, likeness) < _NEAR)
        return _Demand("title", WEIGHTS["title"], np.where(is_stated, credit, UNKNOWN / 2), failed, explain)

    def _skill(self, skill: str, weight: float) -> _Demand:
        near = lexicon().near_skills(skill)
        evidence = self._evidence(near)
        credit = self._greatest(evidence.rows, evidence.likeness * self._recency[evidence.rows & _IN_DOCUMENT])

        def explain(resume: _Resume, points: float) -> Reason:
            passage, alike = self._best(resume, evidence, least=1)
            passage, alike = (passage, alike) if passage else self._best(resume, evidence, least=0)
            if not passage:
                return Reason("skill", skill, "missing", points)
            found, start, end = _locate(passage, near[alike])
            return Reason("skill", skill, "met" if alike == 1 else "near", points, found, passage.place, start, end)

        return _Demand(
            skill, weight, credit, ~self._view.mask(evidence.rows[evidence.likeness == 1] >> _SHIFT), explain
        )

    def _years(self, years: float) -> _Demand:
        had = self._view.values(self._connection, "experience", 12)
        return self._amount(
            "years", f"{years:g} years", had, years, np.minimum(had / years, 1) ** 2, lambda n: f"{round(n, 1):g} years"
        )

    def _degree(self, degree: str) -> _Demand:
        had, level = self._view.values(self._connection, "degree"), LEVELS.index(degree)
        credit = np.select([had >= level, had == level - 1], [1, 0.3], 0)
        return self._amount("degree", degree, had, level, credit, lambda n: LEVELS[int(n)])

    def _amount(
        self,
        part: Literal["years", "degree"],
        asked: str,
        had: Scores,
        least: float,
        credit: Scores,
        word: Callable[[float], str],
    ) -> _Demand:
        def explain(resume: _Resume, points: float) -> Reason:
            own = float(had[resume.number])
            if np.isnan(own):
                return Reason(part, asked, "unknown", points)
            return Reason(part, asked, "met" if own >= least else "missing", points, word(own))

        # Whoever states too little stays below whoever is silent only if they fall well short.
        return _Demand(part, WEIGHTS[part], np.where(np.isnan(had), UNKNOWN, credit), had < least, explain)

    def _wording(self, wanted: tuple[str, ...]) -> _Demand:
        """Like BM25, with a word's count being the recency of the passages that have it."""
        known = lexicon()
        shares = [known.weight_of(word) / (place + 4) ** 0.5 for place, word in enumerate(wanted)]
        found = [self._evidence({1.0: [(form,) for form in known.forms(word)]}) for word in wanted]
        total = np.zeros(self._view.size)
        for own, share in zip(found, shares, strict=True):
            count = self._sum(own.rows, self._recency[own.rows & _IN_DOCUMENT])
            total += share * count / (count + 0.7)

        def explain(resume: _Resume, points: float) -> Reason:
            shared = [word for word, own in zip(wanted, found, strict=True) if own.rows[own.of(resume.number)].size]
            status: Literal["met", "near", "missing"] = (
                "met" if 2 * len(shared) >= len(wanted) else "near" if shared else "missing"
            )
            return Reason("wording", f"{len(wanted)} words of the vacancy", status, points, ", ".join(shared) or None)

        # Nobody has all the words of a vacancy, so the credit rises fast at first.
        share_had = total / sum(shares)
        return _Demand(
            "wording",
            WEIGHTS["wording"] * min(len(wanted) / 20, 1),
            1 - (1 - share_had) ** 2,
            np.zeros(len(total), np.bool_),
            explain,
        )

    def _evidence(self, near: dict[float, Phrases], field: str | None = None) -> _Evidence:
        found = {
            likeness: self._view.matches(
                self._connection, "passages", (in_field(field, own) if field else own for own in phrases)
            )
            for likeness, phrases in sorted(near.items())
        }
        rows = _union(list(found.values()))
        values = np.zeros(len(rows))
        for likeness, own in found.items():
            values[np.searchsorted(rows, own) if own is not rows else slice(None)] = likeness
        return _Evidence(rows, values)

    def _best(self, resume: _Resume, evidence: _Evidence, least: float) -> tuple[Passage | None, float]:
        own = evidence.of(resume.number)
        rows, likeness = (evidence.rows[own] & _IN_DOCUMENT).tolist(), evidence.likeness[own].tolist()
        fitting = [
            (alike * self._recency[row], row, alike)
            for row, alike in zip(rows, likeness, strict=True)
            if alike >= least
        ]
        _, row, alike = max(fitting, default=(0, None, 0.0))
        return (None if row is None else resume.passages.get(row)), alike

    def _greatest(self, rows: Rows, values: Scores) -> Scores:
        greatest = np.zeros(self._view.size)
        np.maximum.at(greatest, rows >> _SHIFT, values)
        return greatest

    def _sum(self, rows: Rows, values: Scores) -> Scores:
        return np.bincount(rows >> _SHIFT, values, self._view.size).astype(np.float64)


def _share(part: str) -> float:
    """In `Senior Sales Manager` it is `Sales` that tells most, and in `Personal Banker` it is `Banker`."""
    if part in listed("seniority"):
        return 0.15
    return 0.5 if part in listed("general") else 2.0 if lexicon().is_role(part, 8) else 1.0


def _union(lists: list[Rows]) -> Rows:
    filled = [rows for rows in lists if len(rows)]
    if len(filled) < 2:
        return (filled or lists)[0]
    rows = np.sort(np.concatenate(filled), kind="stable")  # a merge of sorted runs
    return rows[np.diff(rows, prepend=-1) > 0]


def _locate(passage: Passage, phrases: Phrases) -> tuple[str | None, int | None, int | None]:
    """The first of the phrases in a passage as it is written there, and its place in the document."""
    for offset, text in passage.pieces:
        for start, end in occurrences(text, phrases):
            found = " ".join(text[start:end].split())
            return (found, None, None) if offset is None else (found, offset + start, offset + end)
    return None, None, None
