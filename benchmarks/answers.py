"""Training from a table of values against training on spans: `python -m benchmarks.answers [--held-out]`.

The table is made from the training spans of data/sections/etd and keeps neither their places nor their case.
`--held-out` scores on every fourth training document, for tuning, in place of the test file.
"""

import csv
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import rubricate
from rubricate.corpus import read_corpus
from rubricate.corpus.answers import read_answers
from rubricate.corpus.writing import labels_of
from rubricate.document import Document

ETD = Path(__file__).resolve().parents[2] / "shared/data/sections/etd"
SEEDS = (0, 1, 2)


def from_table(documents: Sequence[Document]) -> list[Document]:
    labels = labels_of(documents)
    with TemporaryDirectory() as folder:
        table = Path(folder, "catalogue.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["id", *labels])
            writer.writerows([document.id, *(cell(document, label) for label in labels)] for document in documents)
        return read_answers([Document(document.text, id=document.id) for document in documents], table).documents


def cell(document: Document, label: str) -> str:
    values = (" ".join(span.text.lower().split()) for span in document.spans if span.label == label)
    return "; ".join(dict.fromkeys(values))


def main() -> None:
    train = read_corpus(ETD / "train.jsonl").documents
    if "--held-out" in sys.argv:
        train, test = [document for i, document in enumerate(train) if i % 4], train[::4]
    else:
        test = read_corpus(ETD / "test.jsonl", widen=False).documents
    labels = labels_of(train)
    print(f"{'Strict F1':10}{'all':>7}" + "".join(f"{label:>12}" for label in labels))
    for name, documents in (("spans", train), ("table", from_table(train))):
        tallies = [rubricate.evaluate(rubricate.train(documents, seed=seed), test).strict for seed in SEEDS]
        per_label = "".join(f"{mean(tally.of(label).f1 for tally in tallies):12.1f}" for label in labels)
        print(f"{name:10}{mean(tally.f1 for tally in tallies):7.1f}{per_label}")


if __name__ == "__main__":
    main()
