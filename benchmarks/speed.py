"""The default engine's speed beside CRFsuite's and spaCy's: `python -m benchmarks.speed [--spacy PYTHON] [CORPUS...]`.

Tagging is timed in CPU seconds, taking turns with the peer; training by the clock, so run it on an idle machine.
`--spacy` names a Python that has spaCy and en_core_web_sm.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import psutil
import pycrfsuite

import rubricate
from benchmarks.corpora import COMMAND, SHARED, TWELVE, detokenised, documents, part, show
from benchmarks.timing import seconds_of
from rubricate.corpus import read_corpus

sys.path.append(str(SHARED / "tools"))
import baseline

JOINED = ["conll2003", "hi-ilner", "hi-hiner", "uk-neruk", "en-uner-ewt", "ncbi-disease", "en-btc", "en-multiner"]
JOINED += ["ta-multiner", "wnut17", "te-ilner", "en-gum-ccby", "en-wikigold"]
SENTENCE = "Mara Voss of Quillworks flew to Lisbon on Monday ."
RUNS = 5
SPACY = """
import json, sys, time, spacy
texts, nlp = json.load(sys.stdin), spacy.load("en_core_web_sm", enable=["ner"])
started = time.process_time()
sum(len(document.ents) for document in nlp.pipe(texts, batch_size=16))
print(time.process_time() - started)
"""


def train_ours(data: list[Path], output: Path) -> tuple[float, float]:
    """The whole command's seconds, and its peak memory in MB."""
    started, peak = time.perf_counter(), 0
    command = psutil.Popen([*COMMAND, "train", *data, "-o", output], stderr=subprocess.DEVNULL)
    while command.poll() is None:
        peak = max(peak, command.memory_info().rss)
        time.sleep(0.02)
    if command.returncode:
        sys.exit(f"Training on {data[0]} failed.")
    return time.perf_counter() - started, peak / 1e6


def train_peer(data: Path, output: Path) -> float:
    """As tools/baseline.py trains and times it: features included, reading left out."""
    sentences, started, trainer = baseline.sentences(data), time.perf_counter(), pycrfsuite.Trainer()
    trainer.verbose = False
    for words, tags in sentences:
        trainer.append(list(baseline.features(words)), tags)
    trainer.set_params({"c1": 0.1, "c2": 0.1, "max_iterations": 50, "feature.possible_transitions": True})
    trainer.train(str(output))
    return time.perf_counter() - started


def peer_tagger(model: Path) -> Callable[[Iterable[list[str]]], list[list[str]]]:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(model))
    return lambda sentences: [tagger.tag(list(baseline.features(words))) for words in sentences]


def tag(model: rubricate.Model, texts: list[str], threads: int = 1) -> int:
    """Every span's offsets, label and score are read."""
    n_spans = 0
    for result in model.tag_many(texts, threads=threads):
        for span in result.spans:
            _ = span.start, span.end, span.label, span.score
        n_spans += len(result.spans)
    return n_spans


def spacy_seconds(python: str, given: object, script: str = SPACY) -> float:
    """By the script's own clock, which leaves out start-up and loading."""
    return float(subprocess.check_output([python, "-c", script], input=json.dumps(given).encode()))


def compare(corpus: str, folder: Path, spacy: str | None) -> None:
    ours, theirs = folder / f"{corpus}.rubricate", folder / f"{corpus}.crfsuite"
    seconds = train_ours([part(corpus, "train")], ours)[0], train_peer(part(corpus, "train"), theirs)
    show(f"{corpus}: training, s", *seconds, seconds[1] / seconds[0])
    peer = peer_tagger(theirs)
    every = documents(corpus, "train", "dev", "test")
    texts, n_tokens = [detokenised(d).text for d in every], sum(len(d.text.split()) for d in every)
    test = [words for words, _ in baseline.sentences(part(corpus, "test"))]
    rubricate.load(ours).warm()
    # A model that was just loaded remembers no word, so every run is a first pass.
    runs = [(seconds_of(tag, rubricate.load(ours), texts), seconds_of(peer, test)) for _ in range(RUNS)]
    rates = n_tokens / min(run[0] for run in runs), sum(map(len, test)) / min(run[1] for run in runs)
    show("  tagging, tokens/s", *map(round, rates), rates[0] / rates[1])
    by_clock = partial(seconds_of, clock=time.perf_counter)
    runs = [[by_clock(tag, rubricate.load(ours), texts, threads) for threads in (2, 1)] for _ in range(RUNS)]
    rates = [n_tokens / min(column) for column in zip(*runs, strict=True)]
    show("  two cores against one, tokens/s", *map(round, rates), rates[0] / rates[1])
    if corpus != "conll2003":
        return
    model, many = rubricate.load(ours), [SENTENCE] * 1000
    runs = [(seconds_of(list, map(model.tag, many)), seconds_of(peer, map(str.split, many))) for _ in range(RUNS)]
    each = [1000 * min(column) for column in zip(*runs, strict=True)]
    show("  one sentence, µs", *each, each[1] / each[0])
    if spacy:
        rate = n_tokens / spacy_seconds(spacy, texts)
        show("  against spaCy, tokens/s", round(rates[1]), round(rate), rates[1] / rate)


def scale(folder: Path) -> None:
    show("Joined corpora, tokens", "s", "µs a token", "MB")
    for share in (0.25, 1):
        files = [folder / f"{corpus}.conll" for corpus in JOINED]
        for file in files:
            sentences = part(file.stem, "train").read_bytes().split(b"\n\n")
            file.write_bytes(b"\n\n".join(sentences[: int(share * len(sentences))]))
        n_tokens = sum(len(d.text.split()) for d in read_corpus(files).documents)
        seconds, peak = train_ours(files, folder / "joined.rubricate")
        show(f"{n_tokens:,}", seconds, 1e6 * seconds / n_tokens, round(peak))


def first_runs(folder: Path) -> None:
    """With an empty cache of kernels, by the clock."""
    extract = ["extract", "--model", "resume", Path(__file__).parents[1] / "examples/resume.pdf"]
    train = ["train", part("kn-kaner", "dev"), "-o", folder / "first.rubricate"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}
    run = partial(subprocess.run, env=environment, capture_output=True, check=True)
    for name, arguments in (
        ("A machine's first extract", extract),
        ("  its first train", train),
        ("  extract", extract),
    ):
        show(f"{name}, s", seconds_of(run, [*COMMAND, *arguments], clock=time.perf_counter))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=[*TWELVE, "en-btc", "joined", "first"])
    parser.add_argument("--spacy")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        train_ours([part("kn-kaner", "dev")], Path(name, "warm.rubricate"))  # the first run compiles
        show("", "Rubricate", "peer", "times faster")
        for corpus in options.corpora:
            if corpus == "joined":
                scale(Path(name))
            elif corpus == "first":
                first_runs(Path(name))
            else:
                compare(corpus, Path(name), options.spacy)


if __name__ == "__main__":
    main()
