"""What other models add to a training: a teacher's labels on plain texts, and a tagger of parts of speech."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from rubricate.corpus import read_corpus
from rubricate.document import Document
from rubricate.errors import CorpusError, UsageError
from rubricate.model.archive import load
from rubricate.model.model import Model

_SURE = 0.5  # the score below which a teacher's span is a stretch that nobody labelled


def taught(teacher: Model | str | os.PathLike[str], texts: Sequence[Document], labels: Iterable[str]) -> list[Document]:
    """The texts with the teacher's spans. A label that the teacher does not know is left open in them."""
    model = teacher if isinstance(teacher, Model) else load(teacher)
    shared = frozenset(labels) & frozenset(model.labels)
    if not shared:
        raise UsageError(f"The teacher knows none of the data's labels; it has {', '.join(model.labels)}.")
    documents = []
    for result in model.tag_many(texts):
        spans = [span for span in result.spans if span.label in shared]
        sure, unsure = [s for s in spans if s.score >= _SURE], [(s.start, s.end) for s in spans if s.score < _SURE]
        documents.append(replace(result.document, spans=sure, marked=shared, unknown=unsure))
    return documents


def parts_of_speech(documents: Sequence[Document], column: int | str) -> list[Document]:
    """The same documents, labelled from another column of the CoNLL files that they came from."""
    sources = sorted({document.source for document in documents if document.tokenised})
    given = {document.text: document.spans for document in documents}
    advice = "take 'pos' out of 'inputs', or name their column of a CoNLL file with 'pos_column'"
    try:
        found = read_corpus([source for source in sources if Path(source).is_file()], column=column).documents
    except (CorpusError, UsageError):
        found = []
    found = [document for document in found if document.text in given]
    if all(document.spans == given[document.text] for document in found):
        raise UsageError(f"The data has no parts of speech in column {column}; {advice}.")
    return found
