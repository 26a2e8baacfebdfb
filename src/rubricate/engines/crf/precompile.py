"""Precompiling: on a cold cache, a second process compiles the late kernels while the first does the early ones.

They meet in the cache on disk. The second process only ever saves time, so nothing waits for it or checks on it.
"""

import atexit
import functools
import os
import subprocess
import sys
from typing import Literal

import numpy as np

from rubricate.compiled.cache import is_cold
from rubricate.document import Document, Line, Run
from rubricate.engines import Knowledge, Role, Units
from rubricate.engines.crf.context import describe_context
from rubricate.engines.crf.features import WINDOW, Bags, Features, Items
from rubricate.engines.crf.network import Network
from rubricate.lattice import decode, prepare
from rubricate.lattice.rivals import likely_spans, without_overlaps
from rubricate.lattice.tags import Mask, exact_rows
from rubricate.text.characters import code_points
from rubricate.text.tokens import NEW_LINE, NEW_TEXT, Tokens, cut

Job = Literal["sentences", "documents", "training"]


@functools.cache
def precompile(job: Job) -> None:
    # The job must be sure to compile a kernel of this module, or every run would start a second process.
    module = "rubricate.engines.crf.descent" if job == "training" else "rubricate.model.layer"
    if is_cold(module) and (os.cpu_count() or 1) > 1 and not hasattr(sys, "frozen"):
        script = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.compile_late_kernels({job!r})"
        quiet = subprocess.DEVNULL
        process = subprocess.Popen([sys.executable, "-c", script, *sys.path], stdin=quiet, stdout=quiet, stderr=quiet)
        atexit.register(process.wait)
        atexit.register(process.terminate)


def compile_late_kernels(job: Job) -> None:
    """Run the late kernels on made-up units, with the types that they get in earnest.

    The order shares the work: this process is done with each kernel before the first one needs it.
    """
    bounds, mask = np.arange(2), Mask(exact_rows(1), np.ones(1, np.int32))
    lattice = np.zeros((1, 32), np.float32), bounds, mask, prepare(np.zeros((2, 2)))
    bags = Bags(np.zeros(1, np.uint32), np.zeros(2 * WINDOW + 1, np.int64))
    features = Features(Items(bags, np.zeros((2, 32), np.float32)), np.zeros(1, np.int64), bags)
    tokens = Tokens(code_points("a"), np.array([[0, 1, NEW_LINE | NEW_TEXT, 0, 0, 0]]), np.array([[0, 0], [1, 1]]))
    units = Units([Document("a")], tokens, bounds, bounds, np.empty((0, 1), np.int32))
    if job == "training":
        _descend(features, mask)
    describe_context(units, Role("token", False, 1, Knowledge()))
    if job != "documents":
        decode(*lattice)
        sparse = np.zeros((1, 32), np.float32 if job == "training" else np.int8)
        dense = (np.zeros(shape, np.float32) for shape in (2, (WINDOW * 32, 32), (32, 32), (1, 64)))
        Network(sparse, sparse, *dense).score_afresh(features, bounds)
    if job != "sentences":
        spans, _ = likely_spans(*lattice, np.ones(1, np.int64), 0.5)
        without_overlaps(spans, np.arange(len(spans)), 1)
    if job == "documents":
        _describe_document()


def _describe_document() -> None:
    from rubricate.engines.crf.whole import describe_in_document, united

    document = Document("a\nb", lines=[Line(0, 1, 1, (0, 0, 1, 1)), Line(2, 3, 1, (0, 2, 1, 3))], runs=[Run(0, 1)])
    units = Units.of([document], cut([document.text], [False]), np.empty((0, 2), np.int32), "token", False)
    united(describe_in_document(units))


def _descend(features: Features, mask: Mask) -> None:
    from rubricate.engines.crf.buffers import TrainingSet
    from rubricate.engines.crf.learner import Learner
    from rubricate.engines.crf.settings import Settings

    items, unmarked = features.items, np.zeros(2, np.uint8)
    data = TrainingSet(
        *items.bags, items.vectors, np.zeros((1, WINDOW), np.int32), *features.own, unmarked, unmarked, *mask
    )
    Learner(data, np.array([[0, 1]]), 1, Settings(), [0]).run_epoch(np.ones(1))
