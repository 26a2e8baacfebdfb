"""The chance that a name, an e-mail or a phone is right: that it is whole, and the candidate's own."""

from collections.abc import Iterator

from rubricate.document import Span
from rubricate.records.options import Record
from rubricate.records.resume.looks import Evidence
from rubricate.records.resume.tagged import TaggedResume

_KEYS = ("name", "emails", "phones")


def contact_rows(resume: TaggedResume, basics: Record) -> Iterator[tuple[str, Span, Evidence]]:
    """Each value with its key and the evidence on it."""
    mailboxes = " ".join(email.text.partition("@")[0] for email in basics["emails"]).lower()
    for number, key in enumerate(_KEYS):
        values = basics[key] if key != "name" else [basics[key]] if basics[key] else []
        for index, value in enumerate(values):
            marked = resume.at(value.start, "PERSON", "EMAIL", "PHONE")
            evidence: Evidence = {
                "field": number,
                "probability": value.score,
                "is_as_marked": marked is not None and marked[:2] == value[:2],
                "is_as_written": value.text == resume.text[value.start : value.end],
                "is_among_contacts": resume.section_at(value.start) == "CONTACT",
                "start": value.start,
                "number": index,
                "n_characters": sum(map(str.isalnum, value.text)),
                "is_in_email": any(word in mailboxes for word in value.text.lower().split() if len(word) > 2),
                "word_follows": resume.after(value.end).strip(" ,.")[:1].isalnum(),
            }
            yield key, value, evidence


def with_confidence(resume: TaggedResume, basics: Record) -> Record:
    from rubricate.records.resume.trees import shipped_trees  # a search of stored records needs no Numba

    rows = list(contact_rows(resume, basics))
    scored: dict[str, list[Span]] = {key: [] for key in _KEYS}
    (scores,) = shipped_trees("contacts").probabilities([[evidence for _, _, evidence in rows]])
    for (key, value, _), score in zip(rows, scores, strict=True):
        scored[key].append(value._replace(score=score))
    name, email, phone = (next(iter(scored[key]), None) for key in _KEYS)
    return basics | scored | {"name": name, "email": email, "phone": phone}
