"""The method of Kudim and Proskudina, "Extracting structure from text documents based on machine learning" (2022).

A network with one hidden layer labels each paragraph from counts in a window of three and from the last label before
it. `python -m benchmarks.sections paper` runs it. Our choices, where the description of the paper that we have makes
none: a tanh hidden layer, linear outputs, and counts scaled by log(1 + x) and then by their largest value.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import torch

from rubricate.document import Document, Span
from rubricate.scores import LINE

HIDDEN, MAX_EPOCHS, TARGET_ERROR, WORDS_PER_LABEL = 40, 50, 0.001, 10
TOKEN = re.compile(r"\w+|\S")


def paragraph_network(taught: Sequence[Document], held_out: Sequence[Document], seed: int = 0) -> list[list[Span]]:
    torch.manual_seed(seed)
    labels = [None, *sorted({span.label for document in taught for span in document.spans})]
    describe = Features(taught)
    targets = [[labels.index(label) for _, label in _paragraphs(document)] for document in taught]
    one_hot = torch.eye(len(labels))
    inputs = torch.cat(
        [
            torch.cat([describe(document), one_hot[_last_labels(target)]], dim=1)
            for document, target in zip(taught, targets, strict=True)
        ]
    )
    wanted = one_hot[[label for target in targets for label in target]]
    network = torch.nn.Sequential(
        torch.nn.Linear(inputs.shape[1], HIDDEN), torch.nn.Tanh(), torch.nn.Linear(HIDDEN, len(labels))
    )
    optimiser = torch.optim.Rprop(network.parameters())
    for _ in range(MAX_EPOCHS):
        optimiser.zero_grad()
        error = torch.nn.functional.mse_loss(network(inputs), wanted)
        if error.item() < TARGET_ERROR:
            break
        error.backward()
        optimiser.step()
    return [_sections(document, _decode(network, describe(document), one_hot), labels) for document in held_out]


class Features:
    """Each paragraph's counts beside those of its two neighbours: [n_paragraphs, 3 * n_counts]."""

    def __init__(self, taught: Sequence[Document]) -> None:
        by_label: dict[str, Counter[str]] = {}
        for span in (span for document in taught for span in document.spans):
            by_label.setdefault(span.label, Counter()).update(filter(str.isalpha, TOKEN.findall(span.text.lower())))
        words = {word for counts in by_label.values() for word, _ in counts.most_common(WORDS_PER_LABEL)}
        characters = {character for document in taught for character in document.text}
        self.words = {word: place for place, word in enumerate(sorted(words))}
        self.characters = {character: place for place, character in enumerate(sorted(characters), len(words))}
        self.scale = np.max([self._counts(document).max(axis=0) for document in taught], axis=0).clip(min=1e-6)

    def __call__(self, document: Document) -> torch.Tensor:
        padded = np.pad(self._counts(document) / self.scale, ((1, 1), (0, 0)))
        return torch.from_numpy(np.hstack([padded[:-2], padded[1:-1], padded[2:]]))

    def _counts(self, document: Document) -> np.ndarray:
        rows = []
        for paragraph in LINE.finditer(document.text):
            text, tokens = paragraph[0], TOKEN.findall(paragraph[0])
            kinds = (str.isalpha, str.isdigit, str.islower, str.istitle, str.isupper)
            general = [paragraph.start(), len(tokens), *(sum(map(kind, tokens)) for kind in kinds)]
            general += [text.count("."), text.count(","), tokens[0].isupper(), tokens[0].istitle(), tokens[0].isdigit()]
            places = [*map(self.words.get, map(str.lower, tokens)), *map(self.characters.get, text)]
            known = [place for place in places if place is not None]
            rows.append(np.append(general, np.bincount(known, minlength=len(self.words) + len(self.characters))))
        return np.log1p(np.array(rows, np.float32))


def _paragraphs(document: Document) -> list[tuple[re.Match[str], str | None]]:
    return [
        (line, next((span.label for span in document.spans if span.start <= line.start() < span.end), None))
        for line in LINE.finditer(document.text)
    ]


def _last_labels(labels: list[int]) -> list[int]:
    """For each paragraph, the last non-empty label before it."""
    last = [0]
    for label in labels[:-1]:
        last.append(label or last[-1])
    return last


@torch.no_grad()
def _decode(network: torch.nn.Module, features: torch.Tensor, one_hot: torch.Tensor) -> list[int]:
    """From the top down; the label before a paragraph is the network's own output."""
    labels, last = [], 0
    for row in features:
        labels.append(int(network(torch.cat([row, one_hot[last]])).argmax()))
        last = labels[-1] or last
    return labels


def _sections(document: Document, predicted: list[int], labels: Sequence[str | None]) -> list[Span]:
    spans = []
    for label, run in groupby(zip(predicted, LINE.finditer(document.text), strict=True), key=lambda pair: pair[0]):
        lines = [line for _, line in run]
        if name := labels[label]:
            spans.append(Span.of(document.text, lines[0].start(), lines[-1].end(), name))
    return spans
