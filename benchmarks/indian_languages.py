"""The system of Ajees and Idicula (2018) beside the default engine: `python -m benchmarks.indian_languages`.

Theirs is python-crfsuite for 50 iterations on the word, its neighbours, suffixes of several lengths, whether it is a
number, and its length. The paper gives no penalties, so those of tools/baseline.py are used. Its corpus is not
available, so both systems learn from the same public ones.
"""

import tempfile
from pathlib import Path

import pycrfsuite

import rubricate
from benchmarks.corpora import part, show
from rubricate import Document, Span
from rubricate.corpus import read_corpus
from rubricate.scores import score

TASKS = [
    ("Hindi", "hi-hiner", None),
    ("Kannada", "kn-kaner", None),
    ("Malayalam", "ml-massive", None),
    ("Tamil", "ta-multiner", None),
    ("Telugu", "te-ilner", None),
    ("English chunks", "conll2000-chunk", None),
    ("English parts of speech", "conll2000-chunk", 2),
]


def features(words: list[str]) -> list[list[str]]:
    padded = ["<start>", *words, "<end>"]
    return [
        [
            f"word={word}",
            f"before={padded[i]}",
            f"after={padded[i + 2]}",
            *(f"suffix{size}={word[-size:]}" for size in range(1, 6)),
            f"number={word.isdigit()}",
            f"length={len(word)}",
        ]
        for i, word in enumerate(words)
    ]


def edges(document: Document) -> list[tuple[int, int]]:
    """Where each word of a one-sentence document starts and ends."""
    places, start = [], 0
    for word in document.text.split(" "):
        places.append((start, start + len(word)))
        start += len(word) + 1
    return places


def tags_of(document: Document) -> list[str]:
    tags = []
    for start, end in edges(document):
        span = next((span for span in document.spans if span.start <= start and end <= span.end), None)
        tags.append("O" if span is None else f"{'B' if span.start == start else 'I'}-{span.label}")
    return tags


def paper_system(train: list[Document], test: list[Document]) -> list[list[Span]]:
    trainer, tagger = pycrfsuite.Trainer(verbose=False), pycrfsuite.Tagger()
    for document in train:
        trainer.append(features(document.text.split(" ")), tags_of(document))
    trainer.set_params({"c1": 0.1, "c2": 0.1, "max_iterations": 50, "feature.possible_transitions": True})
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "model")))
        tagger.open(str(Path(folder, "model")))
        sentences = [document.text.split(" ") for document in test]
        tagged = [{"tokens": words, "tags": tagger.tag(features(words))} for words in sentences]
    return [document.spans for document in read_corpus(tagged).documents]


def main() -> None:
    show("", "accuracy", "paper's", "F1", "paper's")
    for name, corpus, column in TASKS:
        train, test = (read_corpus(part(corpus, split), column=column).documents for split in ("train", "test"))
        ours, theirs = rubricate.evaluate(rubricate.train(train), test), score(test, paper_system(train, test))
        show(f"{name}, {corpus}", ours.accuracy, theirs.accuracy, ours.strict.f1, theirs.strict.f1)


if __name__ == "__main__":
    main()
