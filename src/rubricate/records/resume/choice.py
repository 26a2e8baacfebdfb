"""Each entry's values, chosen among its candidates by a second model (stacking, Wolpert 1992).

The tagger sees a few words at a time. The trees also know that an entry has one title and one employer, how the other
entries are set, and whether this one is an entry at all. What they give is the chance that a value is right in it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from rubricate.document import Span
from rubricate.records.resume.candidates import Candidates, gather
from rubricate.records.resume.entries import Entry, Part, is_told_by_length, read_entries
from rubricate.records.resume.evidence import Witness
from rubricate.records.resume.experience import lengths
from rubricate.records.resume.looks import Evidence
from rubricate.records.resume.periods import Period
from rubricate.records.resume.tagged import TaggedResume

if TYPE_CHECKING:
    from rubricate.records.resume.trees import Trees

LEAST = 0.3
"""A value that is less likely than this is left out."""


@dataclass(slots=True)
class Choice:
    entry: Entry
    values: dict[str, Span] = field(default_factory=dict)
    """By key. Each has its confidence as its score."""
    period: Period | None = None
    period_scores: tuple[float, float] = (0, 0)
    """The confidence in the period's first date and in its last."""

    def place(self) -> Span | None:
        """The entry's first place that was not chosen as something else."""
        places = self.entry.all("LOCATION")
        return next((place for place in places if _is_apart(place, self.values.values())), None)


def choose(resume: TaggedResume, part: Part) -> list[Choice]:
    """The entries of a part that are likely to be real, with their values."""
    from rubricate.records.resume.trees import shipped_trees  # a search of stored records needs no Numba

    witness = Witness(resume, part, gather(resume, part, read_entries(resume, part)))
    bests = best_spans(witness, shipped_trees("spans"))
    for earlier, later in pairwise(bests):  # a title or a degree is one entry's
        if earlier[0] and later[0] and earlier[0].start == later[0].start:
            (earlier if earlier[0].score < later[0].score else later)[0] = None
    choices = []
    dated = shipped_trees("periods").probabilities([period_rows(witness, *pair) for pair in enumerate(bests)])
    for candidates, best, period_scores in zip(witness.entries, bests, dated, strict=True):
        choice = Choice(candidates.entry)
        _choose_period(choice, candidates, period_scores)
        found = {key: span for key, span in zip(part.fields, best, strict=True) if span}
        choice.values = {key: _balanced(resume, span) for key, span in found.items() if span.score >= LEAST}
        if found and not choice.values and _is_surely_entry(resume, choice):
            choice.values = dict([max(found.items(), key=lambda pair: pair[1].score)])
        if choice.values:
            choices.append(choice)
    return choices


def _is_surely_entry(resume: TaggedResume, choice: Choice) -> bool:
    """Its period or its length shows an entry, so its likeliest value stands for it, however doubtful."""
    span = choice.entry.span
    has_length = bool(choice.entry.fields) and len(span.text) < 100 and any(lengths(resume, span))
    return has_length or is_told_by_length(resume, span) or max(choice.period_scores) > 0.5


def _balanced(resume: TaggedResume, span: Span) -> Span:
    """A value that opens a bracket or a quotation and does not close it: with the mark if that is next, else cut."""
    for opening, closing in ("()", "«»", "“”"):
        at = span.text.rfind(opening)
        if at > 0 and closing not in span.text[at:]:
            end = resume.after(span.end)[:3].find(closing)
            return Span.of(resume.text, span.start, span.end + end + 1 if end >= 0 else span.start + at, *span[2::2])
    return span


def _is_apart(span: Span, others: Iterable[Span]) -> bool:
    return all(span.end <= other.start or other.end <= span.start for other in others)


def span_rows(witness: Witness, index: int) -> list[tuple[Span, Evidence]]:
    common, spans = witness.on_entries[index], witness.entries[index].spans
    return [(span, common | witness.on_span(index, span)) for label in spans for span in spans[label]]


def best_spans(witness: Witness, trees: "Trees") -> list[list[Span | None]]:
    """For each entry and field, its likeliest candidate that no likelier value overlaps, scored by confidence."""
    entries = [span_rows(witness, index) for index in range(len(witness.entries))]
    scored, bests = trees.probabilities([[evidence for _, evidence in rows] for rows in entries]), []
    for rows, scores in zip(entries, scored, strict=True):
        best: dict[str, Span] = {}
        for score, (span, _) in sorted(zip(scores, rows, strict=True), key=lambda pair: -pair[0]):
            if span.label not in best and _is_apart(span, best.values()):
                best[span.label] = span._replace(score=score)
        bests.append([best.get(label) for label in witness.labels])
    return bests


def period_rows(witness: Witness, index: int, best: list[Span | None]) -> list[Evidence]:
    """Two rows for each period: for its first date, and for its last."""
    common = witness.on_entries[index]
    rows = [common | witness.on_period(index, period, best) for period in witness.entries[index].periods]
    return [row | {"is_last": is_last} for row in rows for is_last in (False, True)]


def _choose_period(choice: Choice, candidates: Candidates, scores: list[float]) -> None:
    """The period with the most dates that are expected to be right, less those expected to be wrong."""
    most = 0.0
    for period, first, last in zip(candidates.periods, scores[::2], scores[1::2], strict=True):
        gain = first - LEAST + (last - LEAST if period.last else 0)
        if gain > most:
            most, choice.period, choice.period_scores = gain, period, (first, last if period.last else 0)
