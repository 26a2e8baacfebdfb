"""A trained model: text or files in, results out."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np

from rubricate.document import Span
from rubricate.engines import Knowledge, Units
from rubricate.model.batch import PLAIN, Batch, Found, Text, batches_of, document_of
from rubricate.model.layer import Layer, tags_above
from rubricate.model.parts import parts_of
from rubricate.model.pieces import find_in_pieces
from rubricate.model.reading_order import find_in_rows
from rubricate.model.result import Result
from rubricate.records import Field, RecordOptions, kind_named
from rubricate.text.spans import reading_order
from rubricate.text.style import Style
from rubricate.text.tokens import cut
from rubricate.threads import cores, map_in_threads

File = str | os.PathLike[str] | bytes

_MOST_THREADS = 4  # more would wait for the interpreter lock


@dataclass(eq=False)
class Model:
    """A stack of layers, each of which sees what those above it found. Made by `train` or `load`."""

    name: str
    kind: str
    """The name of the `Kind` of its records."""
    layers: list[Layer]
    style: Style
    knowledge: Knowledge
    fields: dict[str, Field]
    about: dict[str, Any]
    """The part of the card that training or its caller wrote."""
    rows: frozenset[str] | None = None
    """If it reads a document that comes in pieces by rows: the labels whose pieces in a row are one value."""

    @property
    def labels(self) -> list[str]:
        return [label for layer in self.layers for label in layer.outline.labels]

    @property
    def card(self) -> dict[str, Any]:
        """What the model finds, and what it learned from."""
        outlines = [layer.outline for layer in self.layers]
        layers = [{"labels": list(o.labels), "unit": o.unit, "engine": o.engine} for o in outlines]
        return {"name": self.name, "record": self.kind, "labels": self.labels, "layers": layers} | self.about

    @cached_property
    def digest(self) -> str:
        """The same for two models exactly when their files are."""
        from rubricate.model.archive import digest_of

        return digest_of(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        from rubricate.model.archive import save

        save(self, path)

    def tag(self, text: Text, *, as_of: date | None = None) -> Result:
        """The result for a text, a list of tokens or a Document. `as_of` is the day that "Present" means."""
        return next(self._tag_batch(Batch.of(document_of(text)), as_of))

    def tag_many(
        self, texts: Iterable[Text], *, as_of: date | None = None, threads: int | None = None
    ) -> Iterator[Result]:
        """The same results as from `tag`, in order, a batch at a time; by default on up to four cores."""
        if isinstance(texts, str):
            raise TypeError("tag_many takes several texts; for one, call tag.")
        if threads is None:  # a neural engine has threads of its own
            threads = min(cores(), _MOST_THREADS) if all(one.outline.engine == "crf" for one in self.layers) else 1
        tag, batches = partial(self._tag_batch, as_of=as_of), batches_of(texts)
        first = next(batches)
        batches = chain([first], batches)
        if threads > 1 and first.is_full():  # a few texts need no thread
            self.warm()  # so that what is loaded on first use is loaded once
            tagged = map_in_threads(tag, batches, threads, Batch.is_large)
        else:
            tagged = map(tag, batches)
        for results in tagged:
            yield from results

    def extract(self, file: File, *, as_of: date | None = None, **reading: Any) -> Result:
        """The result for a file, or its bytes. `reading` takes `password`, `language` and `encoding`."""
        from rubricate.readers import ReadOptions, read

        return self.tag(read(file, options=ReadOptions(**reading)), as_of=as_of)

    def extract_many(self, files: Iterable[File], *, as_of: date | None = None, **reading: Any) -> Iterator[Result]:
        """The same results as from `extract`, in order, and one for each document in an archive.

        A bad file raises once those before it have been given.
        """
        from rubricate.readers import ReadOptions, read_each

        if isinstance(files, str | bytes):
            raise TypeError("extract_many takes several files; for one, call extract.")
        documents = (whole for file in files for whole in read_each(file, options=ReadOptions(**reading)))
        return self.tag_many((part for whole in documents for part in parts_of(whole, self.kind)), as_of=as_of)

    def warm(self) -> None:
        """Compile or load the kernels now, and not at the first document."""
        self.tag("Warm up.")

    def _tag_batch(self, batch: Batch, as_of: date | None) -> Iterator[Result]:
        """The tagging is done at once, and each result is made when it is taken."""
        kind = kind_named(self.kind)
        find = partial(self._find, weighed=kind.weighed)
        if self.rows is not None:
            find = partial(find_in_rows, find=find)
        found, rivals = find_in_pieces(batch, find, self._once)
        options = replace(self._options, as_of=as_of) if as_of else self._options
        given = [text if document is PLAIN else document for text, document in zip(*batch, strict=True)]
        return (
            Result(one, kind.sift(spans), self.kind, replace(options, rivals=others) if others else options)
            for one, spans, others in zip(given, found, rivals, strict=True)
        )

    def _find(self, batch: Batch, weighed: frozenset[str]) -> Found:
        """Each text's spans, and the runners-up of the `weighed` labels."""
        texts, documents = batch
        tokens = cut(texts, [document.tokenised for document in documents], self.style)
        found: list[Iterator[list[Span]]] = []
        rivals: list[Iterator[list[Span]]] = []
        layers = self.layers if len(tokens.table) else []
        above = np.empty((0, len(tokens.table)), np.int32)
        for layer in layers:
            if layer is self.layers[-1] and layer.has_no_room(above):
                break
            outline = layer.outline
            units = Units.of(documents, tokens, above, outline.unit, outline.by_sentence)
            scores, mask = layer.score(units)
            if not weighed.isdisjoint(outline.labels):
                rivals.append(layer.spans_of(texts, units, *layer.rivals(units, scores, mask, weighed)))
            spans, probabilities = layer.find(units, scores, mask)
            found.append(layer.spans_of(texts, units, spans, probabilities))
            if layer is not self.layers[-1]:
                above = tags_above(units, spans, len(outline.labels))
        return _merged(found, len(documents)), _merged(rivals, len(documents))

    @cached_property
    def _once(self) -> set[str]:
        return {layer.outline.labels[number - 1] for layer in self.layers for number in layer.outline.once}

    @cached_property
    def _options(self) -> RecordOptions:
        parents, languages = frozenset(self.about.get("holding", ())), self.about.get("languages", ("en",))
        scripts, joined = self.about.get("scripts", ()), self.rows or frozenset()
        return RecordOptions(self.fields, parents=parents, languages=languages, scripts=scripts, joined=joined)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the model's file, left uncompressed since it is mostly sent to another process."""
        from rubricate.model.archive import from_bytes, to_bytes

        return from_bytes, (to_bytes(self, compressed=False),)

    def __repr__(self) -> str:
        return f"<Model {self.name}: {', '.join(self.labels)}>"


def _merged(layers: list[Iterator[list[Span]]], n_documents: int) -> Iterator[list[Span]]:
    """Each document's spans from all layers."""
    if not layers:
        return ([] for _ in range(n_documents))
    if len(layers) == 1:
        return layers[0]
    return (sorted(chain(*lists), key=reading_order) for lists in zip(*layers, strict=True))
