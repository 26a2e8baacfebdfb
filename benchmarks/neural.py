"""The neural engines' figures that `rubricate experiment` does not give: `python -m benchmarks.neural PART`.

rnn MODEL --spacy PYTHON   tagging speed beside spaCy's en_core_web_sm, which that Python has
transformer MODEL          of recipes/bert-tuned.json with "int8": false; float, int8, and speed beside the pipeline
resume                     the résumé paper's network beside the default engine, on 100 résumés
teaching                   the default engine on a tenth of conll2003's labels, with and without a teacher
"""

import argparse
import json
import random
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import rubricate
import rubricate.engines.neural  # switches off the reports of the libraries that are imported below
from benchmarks.corpora import SHARED, detokenised, documents, show
from benchmarks.resume import PAPER
from benchmarks.speed import SPACY
from benchmarks.timing import seconds_of
from rubricate.corpus import read_corpus, read_unlabelled

RECIPES = Path(__file__).parents[1] / "recipes"


def recipe(name: str) -> dict:
    return json.loads((RECIPES / f"{name}.json").read_text(encoding="utf-8"))


def raw_texts(every: int = 1) -> tuple[list[str], int]:
    test = documents("conll2003", "test")[::every]
    return [detokenised(d).text for d in test], sum(len(d.text.split()) for d in test)


def tagging_seconds(model: rubricate.Model, texts: list[str]) -> float:
    model.warm()
    return seconds_of(list, model.tag_many(texts))


def rnn(options: argparse.Namespace) -> None:
    model, (texts, n_tokens) = rubricate.load(options.model), raw_texts()
    command, given = [options.spacy, "-c", SPACY], json.dumps(texts).encode()
    runs = [(tagging_seconds(model, texts), float(subprocess.check_output(command, input=given))) for _ in range(3)]
    ours, theirs = (n_tokens / min(column) for column in zip(*runs, strict=True))
    show("", "Rubricate", "spaCy", "times faster")
    show("Tokens a CPU second", round(ours), round(theirs), ours / theirs)


def transformer(options: argparse.Namespace) -> None:
    import transformers

    from rubricate.engines.neural.export import quantised
    from rubricate.engines.neural.graph import Graph

    model, config, (texts, n_tokens) = rubricate.load(options.model), recipe("bert-tuned"), raw_texts(every=10)
    test, reader = documents("conll2003", "test"), model.layers[0].engine.reader
    show("Test F1, float", rubricate.evaluate(model, test).strict.f1)
    with TemporaryDirectory() as folder:  # just as training does with "int8": true
        reader.encoder.stored.tofile(path := Path(folder, "float.onnx"))
        reader.encoder = Graph(np.fromfile(quantised(path), np.uint8))
    show("Test F1, int8", rubricate.evaluate(model, test).strict.f1)

    # The pipeline has the same encoder under a linear layer of its own, whose answers are not looked at.
    peer = transformers.pipeline("ner", config["encoder"], aggregation_strategy="first", device="cpu")
    sentences = [line for text in texts for line in text.splitlines()]
    ours = n_tokens / tagging_seconds(model, texts)
    show("Tokens a CPU second", "Rubricate", "pipeline", "times faster")
    for name, given, more in (
        ("documents, 8 at a time", texts, {"batch_size": 8, "stride": 64}),
        ("sentences, 32 at a time", sentences, {"batch_size": 32}),
    ):
        theirs = n_tokens / seconds_of(lambda given=given, more=more: peer(given, **more))
        show(f"  given {name}", round(ours), round(theirs), ours / theirs)


def resume(_: argparse.Namespace) -> None:
    folder, labels = SHARED / "data/resume", list(PAPER)
    train, dev, test = (read_corpus(folder / f"{name}.jsonl").documents for name in ("train", "dev", "test"))
    train, texts = random.Random(0).sample(train, 100), list(read_unlabelled(folder / "unlabelled.jsonl"))
    tallies, seconds = [], []
    for config, more in ((recipe("resume-paper") | {"layers": [{"labels": labels}]}, texts), ({"labels": labels}, ())):
        started = time.process_time()
        model = rubricate.train(train, dev=dev, config=config, unlabelled=more)
        seconds.append(time.process_time() - started)
        tallies.append(rubricate.evaluate(model, test, labels=labels).token)
        show("Epochs", *(len(layer["dev_f1_by_epoch"]) for layer in model.card["training"]["layers"]))
    show("Token F1", "paper", "its recipe", "default")
    for label in labels:
        show(label, PAPER[label] or "", *(tally.of(label).f1 for tally in tallies))
    show("Mean of the labels", 74.82, *(tally.macro_f1 for tally in tallies))
    show("Training, CPU s", "", *map(round, seconds))


def teaching(_: argparse.Namespace) -> None:
    """The dev file's labels are not seen either: each model holds out a part of the tenth."""
    every, test = documents("conll2003", "train"), documents("conll2003", "test")
    tenth, rest = every[::10], [replace(d, spans=[]) for i, d in enumerate(every) if i % 10]
    alone = rubricate.evaluate(rubricate.train(tenth), test).strict.f1
    show("Test F1, a tenth alone", alone)
    teacher = rubricate.train(tenth, config=recipe("bert-frozen") | {"max_epochs": 16, "batch_size": 16})
    show("Test F1, the teacher", rubricate.evaluate(teacher, test).strict.f1)
    taught = rubricate.evaluate(rubricate.train(tenth, teacher=teacher, unlabelled=rest), test).strict.f1
    show("Test F1, taught; and the gain", taught, taught - alone)


def main() -> None:
    parts = {part.__name__: part for part in (rnn, transformer, resume, teaching)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("model", nargs="?")
    parser.add_argument("--spacy")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
