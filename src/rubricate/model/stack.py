"""Training a stack of layers, one after the other, each on the true labels of those above it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rubricate import engines
from rubricate.compiled import Array
from rubricate.document import Document, Span
from rubricate.engines import Epoch, Knowledge, NeuralInputs, Role, Task, Units
from rubricate.errors import CorpusError, UsageError
from rubricate.model.calibration import calibrate, dev_f1, usual_calibration
from rubricate.model.config import Config, LayerPlan
from rubricate.model.gold import gold_mask, join_sentences, token_spans, unit_spans
from rubricate.model.layer import Layer, Outline, learn_nesting, tags_above
from rubricate.model.reranker import train_reranker
from rubricate.model.sections import labels_met_once
from rubricate.model.split import fold_bounds
from rubricate.text.spans import reading_order
from rubricate.text.style import Style
from rubricate.text.tokens import FLAGS, NEW_LINE, NEW_SENTENCE, cut

_MOST_TOKENS = 40_000  # with more, only as many folds are held out as there would be networks anyway
_FEWEST_TO_RECALIBRATE = 50  # held-out documents; with fewer, a layer that goes on keeps its calibration and reranker


class Progress:
    """Hears how training goes, and says nothing. Override what should be shown."""

    def planned(self, layers: Sequence[LayerPlan]) -> None:
        """The layers have been worked out."""

    def advanced(self, layer: int, epoch: Epoch) -> None:
        """A layer, counted from 0, has finished an epoch."""

    def validated(self, documents: Sequence[Document], predicted: Sequence[list[Span]]) -> None:
        """Training is over. These documents were given these spans by networks that had not learned from them.

        Each layer saw the true spans of those above it. A layer that was copied from another model gives none.
        """


@dataclass
class StackTrainer:
    """The layers that have been trained so far on one batch of documents."""

    documents: list[Document]
    """The dev data, the training data, and then what a teacher labelled."""
    n_dev: int
    n_given: int
    """All but the teacher's."""
    held_out: bool
    """The dev data was taken from the training data, and is learned once it has served."""
    style: Style
    knowledge: Knowledge
    config: Config
    seed: int
    progress: Progress
    neural_inputs: NeuralInputs
    layers: list[Layer] = field(default_factory=list)
    notes: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._tokens = cut([d.text for d in self.documents], [d.tokenised for d in self.documents], self.style)
        self._above = np.empty((0, len(self._tokens.table)), np.int32)
        self._predicted: list[list[Span]] = [[] for _ in self.documents]
        self._n_predicted = self.n_given

    def add_layer(self, plan: LayerPlan, previous: Layer | None, changes: bool) -> None:
        by_sentence = previous.outline.by_sentence if previous else plan.unit == "token" and self._are_sentences()
        given = token_spans(self.documents, self._tokens, plan.labels)
        join_sentences(self._tokens, given)
        units = Units.of(self.documents, self._tokens, self._above, plan.unit, by_sentence)
        spans = unit_spans(units, given)
        if previous and not changes:
            self.layers.append(previous)
        elif not len(spans):
            raise CorpusError(
                f"No span of {', '.join(plan.labels)} covers a {plan.unit}, so there is nothing to learn."
            )
        else:
            self.layers.append(self._train(plan, by_sentence, units, spans, previous))
            self.notes[-1]["spans_left_out"] = len(given) - len(spans)
        self._above = tags_above(units, spans, len(plan.labels))

    def report_validation(self) -> None:
        if self._n_predicted:
            predicted = [sorted(spans, key=reading_order) for spans in self._predicted[: self._n_predicted]]
            self.progress.validated(self.documents[: self._n_predicted], predicted)

    def _are_sentences(self) -> bool:
        given, n_tokens = self.documents[: self.n_given], self._tokens.texts[self.n_given, 1]
        n_sentences = np.count_nonzero(self._tokens.table[:n_tokens, FLAGS] & (NEW_SENTENCE | NEW_LINE))
        return all(d.tokenised for d in given) or bool(n_sentences < 1.3 * len(given))

    def _train(self, plan: LayerPlan, by_sentence: bool, units: Units, spans: Array, previous: Layer | None) -> Layer:
        config, number, epochs = self.config, len(self.layers), []
        name, settings = ("crf", config.lines) if plan.unit == "line" else (config.engine, config.settings)
        if previous and previous.outline.engine != name:
            raise UsageError(
                f"That model's layer {number + 1} goes on only with the engine {previous.outline.engine!r}."
            )

        def on_epoch(epoch: Epoch) -> None:
            epochs.append(_percent(epoch.quality))
            self.progress.advanced(number, epoch)

        role = Role(plan.unit, by_sentence, len(plan.labels), self.knowledge)
        folds = []
        if role.reads_documents and name == "crf" and self.held_out and not previous:
            folds = fold_bounds(self.documents[: self.n_given], settings.folds)
            if units.size > _MOST_TOKENS:
                folds = folds[: settings.members + 1]
        n_dev = folds[-1] if folds else self.n_dev
        task = Task(
            role=role,
            units=units,
            gold=gold_mask(units, spans, plan.labels),
            n_dev=self._sequences(units, [n_dev])[0],
            may_learn_dev=self.held_out,
            seed=self.seed,
            on_epoch=on_epoch,
            previous=previous.engine if previous else None,
            neural_inputs=self.neural_inputs,
            folds=self._sequences(units, folds),
        )
        engine, dev_scores = engines.package_of(name).train(task, settings)
        kept = previous if self.held_out and n_dev < _FEWEST_TO_RECALIBRATE else None
        if kept and (kept.reranker or not role.reads_documents):
            calibration = kept.outline.calibration
        else:
            calibration = calibrate(task, dev_scores, engine.transitions, usual_calibration(name, role))
        quality = dev_f1(task, dev_scores, engine.transitions, calibration)
        self.notes.append({"layer": number + 1, "dev_f1": _percent(quality), "dev_f1_by_epoch": epochs})
        nesting = (previous.outline.bounded_by, previous.outline.parents) if previous else learn_nesting(units, spans)
        once: tuple[int, ...] = ()
        if plan.unit == "line":
            once = labels_met_once(units, spans, previous.outline.once if previous else None)
        layer = Layer(Outline(plan.labels, plan.unit, by_sentence, name, *nesting, calibration, once), engine)
        dev = units._replace(bounds=task.dev_bounds)
        scores, mask = layer.calibrated(dev, dev_scores)
        if kept and kept.reranker:
            layer.reranker = kept.reranker
            found = kept.reranker.choose(dev, *layer.rivals(dev, scores, mask, plan.labels))
        elif role.reads_documents:
            candidates = layer.rivals(dev, scores, mask, plan.labels)
            layer.reranker, found = train_reranker(task, spans, *candidates, quality)
        else:
            found = layer.find(dev, scores, mask)
        texts = [document.text for document in self.documents]
        for predicted, own in zip(self._predicted, layer.spans_of(texts, dev, *found), strict=True):
            predicted += own
        self._n_predicted = min(self._n_predicted, n_dev)
        return layer

    def _sequences(self, units: Units, documents: list[int]) -> tuple[int, ...]:
        """The first sequence of each of these documents."""
        return tuple(units.first[units.bounds].searchsorted(self._tokens.texts[documents, 1]).tolist())


def _percent(share: float | None) -> float | None:
    return share if share is None else round(100 * share, 2)
