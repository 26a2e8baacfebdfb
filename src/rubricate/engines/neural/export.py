"""From a torch network to the bytes of an ONNX file."""

import logging
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch

from rubricate.compiled import Array


class _ByPosition(torch.nn.Module):
    def __init__(self, network: torch.nn.Module, names: list[str]) -> None:
        super().__init__()
        self.network, self.names = network, names

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.network(dict(zip(self.names, inputs, strict=True)))


def export(network: torch.nn.Module, example: Mapping[str, Array], *, int8: bool = False) -> Array:
    """The network takes a dict of tensors. Every axis of every input may have another size later."""
    axes = {name: {i: f"{name}{i}" for i in range(array.ndim)} for name, array in example.items()}
    # Tracing warns of much that does no harm; the tests compare the results.
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"), torch.no_grad():
        path = Path(folder, "float.onnx")
        torch.onnx.export(
            _ByPosition(network.cpu(), list(example)).eval(),
            tuple(torch.from_numpy(array) for array in example.values()),
            str(path),
            input_names=list(example),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,  # the tracer keeps a recurrent layer as one operator, of any length
        )
        return np.fromfile(quantised(path) if int8 else path, np.uint8)


def quantised(source: Path) -> Path:
    """Weights keep 7 bits, with a scale for each column: with 8, sums overflow on x86 processors that lack VNNI."""
    from onnxruntime.quantization import quantize_dynamic

    target, ear = source.with_name("int8.onnx"), logging.NullHandler()
    logging.root.addHandler(ear)  # it gives advice to the root logger, which would set itself up to print it
    try:
        quantize_dynamic(source, target, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
    finally:
        logging.root.removeHandler(ear)
    return target
