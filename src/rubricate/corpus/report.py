"""What a corpus holds, and everything that was changed or left out on the way in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple
from unicodedata import normalize

from rubricate.document import Document

RARE = 5  # a label with fewer spans than this is seldom learned
EXAMPLES = 3  # places kept for each kind of repair


class Repair(Enum):
    """Each way in which data is changed or left out, with the words that the report uses for it."""

    TRIMMED = "spans trimmed of white space at their ends"
    WIDENED = "spans widened to whole tokens"
    RECOUNTED = "spans moved because their offsets counted characters or line ends in another way"
    MOVED = "spans moved to their stated text nearby"
    NARROWED = "spans that began in the last token of another, begun after it"
    CLIPPED = "spans that ran a little past the end of the text, cut there"
    BLANK = "spans of white space alone, left out"
    DUPLICATE = "spans given twice, kept once"
    CROSSING = "spans that cross a longer one, left out"
    DISCONTINUOUS = "discontinuous spans, kept as a span for each part"
    NO_LABEL = "spans with no label, left out"
    NOT_A_SPAN = "relations, events, choices and other annotations that are no span of the text, left out"
    MALFORMED_TAG = "misspelt tags, read as the tag that they resemble"
    NO_BEGINNING = "spans that open with an inside tag, kept"
    SPACE_IN_TOKEN = "tokens with a space in them, joined by a no-break space"
    EMPTY_TOKEN = "tags with no token, left out"
    BROKEN_CHARACTER = "texts with half of a surrogate pair, replaced by U+FFFD"
    SUPERSEDED = "annotations of a text that has a later or a ground-truth one, left out"
    CANCELLED = "cancelled, rejected or ignored annotations, left out"
    UNLABELLED = "documents that nobody has labelled, left out"
    NO_TEXT = "records with an empty text or an error in its place, left out"
    OTHER_FILE = "files in a folder that are not labelled data, left out"
    RENAMED = "spans whose label has white space, written with underscores"
    PARTIAL = "partly labelled documents, written as if labelled in full"
    NOT_FOUND = "values of the table that were not found in their document, left unknown"
    NO_DOCUMENT = "rows of the table that name no document, or more than one, left out"
    NO_ANSWER = "documents with no row in the table or none of its values, left out"

    @property
    def key(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(slots=True)
class Report:
    """Counts of repairs with the first few places of each, and the choices that were made for the user."""

    repairs: Counter[Repair] = field(default_factory=Counter)
    places: dict[Repair, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def count(self, repair: Repair, place: str, times: int = 1) -> None:
        if times:
            self.repairs[repair] += times
            places = self.places.setdefault(repair, [])
            if len(places) < EXAMPLES and place not in places:
                places.append(place)

    def to_list(self) -> list[dict[str, Any]]:
        return [
            {"name": repair.key, "count": count, "meaning": repair.value, "examples": self.places[repair]}
            for repair, count in self.repairs.most_common()
        ]


class Corpus(NamedTuple):
    """Labelled documents, and the report of reading them."""

    documents: list[Document]
    report: Report

    def summary(self, dev: "Corpus | None" = None) -> dict[str, Any]:
        """The counts and problems of the corpus, ready for JSON; with `dev`, also what the two share."""
        labels = Counter(span.label for document in self.documents for span in document.spans)
        spellings = Counter(map(_plain_label, labels))
        texts = set(_plain_texts(self.documents))
        summary = {
            "documents": len(self.documents),
            "documents_without_spans": sum(not document.spans for document in self.documents),
            "duplicate_documents": len(self.documents) - len(texts),
            "spans": labels.total(),
            "labels": dict(sorted(labels.items(), key=lambda item: (-item[1], item[0]))),
            "rare_labels": sorted(label for label, count in labels.items() if count < RARE),
            "similar_labels": [label for label in sorted(labels) if spellings[_plain_label(label)] > 1],
            "repairs": self.report.to_list(),
            "notes": self.report.notes,
        }
        if dev is not None:
            summary["dev"] = own = dev.summary()
            own["duplicates_of_train"] = sum(text in texts for text in _plain_texts(dev.documents))
            own["labels_not_in_train"] = sorted(own["labels"].keys() - labels.keys())
        return summary


def _plain_label(label: str) -> str:
    return "".join(normalize("NFKC", label).casefold().replace("_", " ").rstrip(".").split())


def _plain_texts(documents: Sequence[Document]) -> list[str]:
    return [" ".join(document.text.lower().split()) for document in documents]
