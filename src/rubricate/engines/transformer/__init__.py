"""The `transformer` engine: a pretrained encoder, fine-tuned or frozen, that runs in int8."""

from rubricate.engines import Task, Trained
from rubricate.engines.transformer.reader import restore
from rubricate.engines.transformer.settings import Settings
from rubricate.extras import require

__all__ = ["Settings", "restore", "train"]


def train(task: Task, settings: Settings) -> Trained:
    require("neural", "The transformer engine", "torch", "transformers", "onnx", "onnxruntime")
    from rubricate.engines.transformer.training import fit_transformer

    return fit_transformer(task, settings)
