"""The default engine: a CRF over hashed features and word vectors, compiled from features to scores."""

from rubricate.engines import Task, Trained
from rubricate.engines.crf.engine import restore
from rubricate.engines.crf.settings import FOR_LINES, Settings

__all__ = ["FOR_LINES", "Settings", "restore", "train"]


def train(task: Task, settings: Settings) -> Trained:
    from rubricate.engines.crf.training import fit

    return fit(task, settings)
