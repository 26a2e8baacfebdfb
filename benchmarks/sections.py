"""Accuracy and speed on sections: `python -m benchmarks.sections [PART...]`; without a part, all of them."""

import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

import rubricate
from benchmarks import thesis_facts
from benchmarks.covers import f1_by_field
from benchmarks.pdf import DATA, bare
from benchmarks.timing import seconds_of
from rubricate import Document, Result, Scores, Span
from rubricate.corpus import read_corpus
from rubricate.evaluation import Training, predict, predict_folds, split_folds
from rubricate.evaluation.folds import Method
from rubricate.scores import score
from training.thesis.parts import paragraphs_of
from training.thesis.recipe import train_sections

LONG = ("PUBLICATIONS", "ABSTRACT_UK", "ABSTRACT_RU", "ABSTRACT_EN")


@cache
def theses() -> list[Document]:
    return read_corpus(DATA / "thesis" / "labelled.jsonl").documents


def thesis_folds(name: str, method: Method, documents: Sequence[Document] = ()) -> Scores:
    documents = documents or theses()
    scores = score(documents, predict_folds(documents, split_folds(documents, 5, "thesis"), method))
    strict = scores.strict
    wrong = strict.expected.total() + strict.predicted.total() - 2 * strict.right.total()
    print(
        f"{name:44}strict macro F1 {strict.macro_f1:5.1f}, micro {strict.f1:5.1f}; publications and abstracts "
        f"{strict.of(*LONG).f1:5.1f}; missed or wrong spans {wrong}"
    )
    return scores


def built_in() -> None:
    """The sections of the labelled texts, and the facts of the PDF files, by the same five models."""
    results: list[Result] = []

    def method(taught: list[Document], held_out: list[Document]) -> list[list[Span]]:
        model = train_sections(taught)
        files = [DATA / "thesis" / "files" / str(document.id) for document in held_out]
        results.extend(model.extract(file) for file in files if file.suffix == ".pdf" and file.exists())
        return predict(model, held_out)

    thesis_folds("thesis, with variants", method)
    facts(results)


def facts(results: Sequence[Result]) -> None:
    n_facts = n_wrong = n_faulty = n_unwarned = 0
    for result in results:
        outcomes = dict(thesis_facts.outcomes(name := Path(result.source).name, result.record))
        n_facts += len(outcomes)
        if wrong := [pointer for pointer, is_right in outcomes.items() if not is_right]:
            print(f"  {name}: {' '.join(wrong)}", *result.warnings)
            n_wrong, n_faulty, n_unwarned = n_wrong + len(wrong), n_faulty + 1, n_unwarned + (not result.warnings)
    print(
        f"{f'thesis, facts of {len(results)} PDFs':44}{100 - 100 * n_wrong / n_facts:.1f}% of {n_facts} right; "
        f"{n_faulty} faulty records, {n_unwarned} of them without a warning"
    )


def default() -> None:
    thesis_folds("thesis, default settings, no variants", Training())


def paper() -> None:
    from benchmarks.paragraph_network import paragraph_network

    thesis_folds("thesis, the paper's network", paragraph_network)


def transfer() -> None:
    """The PDF texts against the same texts with each paragraph joined into one line, as Word gives it."""
    wrapped = [document for document in theses() if str(document.id).endswith(".pdf")]
    joined = {document.id: _joined(document) for document in wrapped}
    lines = {document.id: document for document in wrapped}

    def taught_as(forms: dict[object, Document], taught: list[Document], held_out: list[Document]) -> list[list[Span]]:
        return Training()([forms[document.id] for document in taught], held_out)

    thesis_folds("thesis, paragraphs to wrapped lines", partial(taught_as, joined), wrapped)
    thesis_folds("thesis, wrapped lines to paragraphs", partial(taught_as, lines), list(joined.values()))


def _joined(document: Document) -> Document:
    edges = [0, *(edge for span in document.spans for edge in span[:2]), len(document.text)]
    labels = [label for span in document.spans for label in (None, span.label)] + [None]
    unwrap, text, spans = paragraphs_of(document), "", []
    for start, end, label in zip(edges, edges[1:], labels, strict=False):
        part = "\n".join(unwrap(start, end))
        spans += [Span(len(text), len(text) + len(part), label, part)] if label else []
        text += f"{part}\n" if part else ""
    return Document(text, spans, id=document.id, meta=document.meta)


def sectlabel() -> None:
    line = rubricate.cross_validate(DATA / "sections" / "sectlabel" / "all.jsonl", 10).line
    print(f"{'sectlabel, 10 folds':44}line macro F1 {line.macro_f1:5.1f}, micro {line.f1:5.1f}")


def etd() -> None:
    folder = DATA / "sections" / "etd"
    strict = rubricate.evaluate(rubricate.train(folder / "train.jsonl"), folder / "test.jsonl").strict
    print(f"{'etd, test':44}strict F1 {strict.f1:5.1f}")


def covers() -> None:
    scores = f1_by_field(rubricate.load("thesis"), read_corpus(DATA / "sections" / "etd" / "test.jsonl").documents)
    print(f"{'etd, test, the built-in record':44}F1", ", ".join(f"{name} {f1:.1f}" for name, f1 in scores.items()))


def speed() -> None:
    """CPU time from a PDF's bytes to its record: the best of three interleaved runs of each file, summed."""
    model, ids = rubricate.load("thesis"), {document.id for document in theses()}
    files = [path.read_bytes() for path in sorted((DATA / "thesis" / "files").glob("*.pdf")) if path.name in ids]
    steps = [bare, rubricate.read, lambda data: model.extract(data).record]
    model.extract(files[0])
    best = np.array([[[seconds_of(step, data) for step in steps] for _ in range(3)] for data in files]).min(axis=1)
    peer, reading, whole = best.mean(axis=0)
    print(
        f"{f'{len(files)} thesis PDFs to records':44}{1000 * whole:.0f} ms each: {whole / peer:.2f}x PDFium's bare "
        f"text, of which reading {reading / peer:.2f}x; the worst file {(best[:, 2] / best[:, 0]).max():.2f}x"
    )


PARTS: dict[str, Callable[[], None]] = {
    part.__name__.replace("_", "-"): part
    for part in (built_in, default, paper, transfer, sectlabel, etd, covers, speed)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
