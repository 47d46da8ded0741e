"""The runtimes that can run the network, and the choice between them."""

from __future__ import annotations

import ctypes
import sys
from pathlib import Path
from typing import Literal, Protocol

from ime.core.arrays import Array
from ime.core.errors import ImeError
from ime.lm.weights import Weights

Operation = Literal["advance", "probabilities", "word_ends", "passes"]
"""The functions of `ime.lm.operations`."""


class Backend(Protocol):
    description: str

    def run(self, operation: Operation, *arguments: Array) -> Array:
        """States and tokens go in, and states or probabilities come out."""


def open_backend(folder: Path, weights: Weights, device: str) -> Backend:
    """torch on a GPU that works, unless `device` is cpu. Otherwise onnxruntime."""
    if device != "cpu" and has_nvidia_driver():  # torch takes a second and 190 MB to import
        from ime.lm.backends import torch_backend

        if torch_backend.cuda_available():
            if backend := torch_backend.try_on_gpu(weights):
                return backend
            device = "cpu"
    if device == "cuda":
        raise ImeError("CUDA is not available. Set the device to auto or cpu.")
    from ime.lm.backends.onnx_backend import OnnxBackend

    return OnnxBackend(folder, weights)


def has_nvidia_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True
