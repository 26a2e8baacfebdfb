"""The `rnn` engine: LSTM or GRU layers over words, parts of speech and characters."""

from rubricate.engines import Task, Trained
from rubricate.engines.rnn.reader import restore
from rubricate.engines.rnn.settings import Settings
from rubricate.extras import require

__all__ = ["Settings", "restore", "train"]


def train(task: Task, settings: Settings) -> Trained:
    require("neural", "The rnn engine", "torch", "onnx", "onnxruntime")
    from rubricate.engines.rnn.training import fit_rnn

    return fit_rnn(task, settings)
