"""From a torch network to the bytes of an ONNX file."""

import io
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


def export(network: torch.nn.Module, example: Mapping[str, Array]) -> Array:
    """The network takes a dict of tensors. Every axis of every input may have another size later."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():  # of tracing; the tests compare the results
        torch.onnx.export(
            _ByPosition(network.cpu(), list(example)).eval(),
            tuple(torch.from_numpy(array) for array in example.values()),
            file,  # type: ignore[arg-type]
            input_names=list(example),
            dynamic_axes={name: {i: f"{name}{i}" for i in range(array.ndim)} for name, array in example.items()},
            opset_version=17,
            dynamo=False,  # torch.export unrolls recurrent layers to the example's length
        )
    return np.frombuffer(file.getvalue(), np.uint8)


def quantise(stored: Array) -> Array:
    """The same network with int8 weights in its products and tables.

    Weights keep 7 bits, with a scale for each column: with 8, sums overflow on x86 processors that lack VNNI.
    """
    from onnxruntime.quantization import quantize_dynamic

    def quiet(record: logging.LogRecord) -> bool:  # it gives advice through the root logger
        return "onnxruntime" not in record.pathname

    logging.root.addFilter(quiet)
    try:
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
            stored.tofile(source)
            quantize_dynamic(source, target, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
            return np.fromfile(target, np.uint8)
    finally:
        logging.root.removeFilter(quiet)
