"""Runs the network as torch defines it, in float32."""

from __future__ import annotations

import numpy as np
import torch

from ime.core.arrays import Array
from ime.core.log import logger
from ime.lm import operations
from ime.lm.backends import Operation
from ime.lm.network import AttentionLSTM
from ime.lm.weights import Weights

GPU = "cuda"


class TorchBackend:
    def __init__(self, weights: Weights, device: str) -> None:
        self.description = f"{device}, torch, float32"
        self._device = device
        self._network = AttentionLSTM.from_weights(weights).to(device).eval()

    def run(self, operation: Operation, *arguments: Array) -> Array:
        with torch.inference_mode():
            tensors = [torch.from_numpy(argument).to(self._device) for argument in arguments]
            return np.asarray(getattr(operations, operation)(self._network, *tensors).cpu())


def cuda_available() -> bool:
    return torch.cuda.is_available()


def try_on_gpu(weights: Weights) -> TorchBackend | None:
    """None if a trial step fails, as on a card that is full, or too old for this torch."""
    blank = np.zeros((1, sum(weights.shape.state_parts)), np.float32)
    try:
        backend = TorchBackend(weights, GPU)
        if np.isfinite(backend.run("advance", blank, np.zeros((1, 2), np.int64))).all():
            return backend
    except (RuntimeError, AssertionError):  # torch raises both when CUDA cannot be used
        pass
    logger.warning("The GPU failed a trial product, so ime uses the processor.")
    return None
