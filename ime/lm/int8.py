"""Layers that multiply in int8, which on a processor is several times faster than float32.

Inputs are scaled row by row, so a row's result does not depend on the rest of its batch. The
steps around each product are in numpy, whose calls cost less than torch's on rows this small.
"""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ime.lm.tables import Array
from ime.lm.weights import Weights

_RANGE = 63.0  # seven bits: without VNNI, sums of full eight-bit products saturate


def supported() -> bool:
    packable = torch.cpu._is_avx2_supported() and hasattr(torch.ops.quantized, "linear_prepack")
    return bool(torch.cpu._is_vnni_supported() or packable)


def _pack(matrix: Tensor) -> object:
    """For FBGEMM. torch calls it deprecated, but its successor is three times slower on one row."""
    with warnings.catch_warnings(action="ignore"):
        steps = torch._make_per_tensor_quantized_tensor(matrix, 1.0, 0)
    return torch.ops.quantized.linear_prepack(steps, None)


class Linear(nn.Module):
    def __init__(self, weights: Weights, name: str, *biases: str) -> None:
        super().__init__()
        matrix = torch.from_numpy(weights.arrays[name])
        self.scale = weights.arrays[f"{name}:scale"] / _RANGE
        self.bias = sum((weights.arrays[bias] for bias in biases), np.zeros_like(self.scale))
        self.direct = torch.cpu._is_vnni_supported()  # elsewhere _int_mm is a plain loop
        self.matrix: Any = matrix.T if self.direct else _pack(matrix)

    def forward(self, x: Tensor) -> Tensor:
        rows = x.numpy().reshape(-1, x.shape[-1])
        peak = np.abs(rows).max(1, keepdims=True) + 1e-6
        result = self.product(rows * (_RANGE / peak))
        result *= peak
        result += self.bias
        return torch.from_numpy(result.reshape(*x.shape[:-1], -1))

    def product(self, rows: Array) -> Array:
        """Without the bias, for rows that were scaled to fill the range."""
        if self.direct:
            sums = torch._int_mm(torch.from_numpy(np.rint(rows).astype(np.int8)), self.matrix)
        else:
            multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32
            sums = multiply(torch.from_numpy(rows), 1.0, 64, self.matrix)
        result: Array = sums.numpy().astype(np.float32, copy=False)
        result *= self.scale
        return result


class LSTM(nn.Module):
    """Called as a one-layer, batch-first `nn.LSTM` is."""

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        biases = f"{name}.bias_ih_l0", f"{name}.bias_hh_l0"
        self.from_input = Linear(weights, f"{name}.weight_ih_l0", *biases)
        self.from_hidden = Linear(weights, f"{name}.weight_hh_l0")
        # sigmoid(x) is (1 + tanh(x / 2)) / 2, so one tanh serves all four gates.
        self.halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], "f4"), len(self.from_input.scale) // 4)

    def forward(
        self, x: Tensor, carry: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        hidden, cell = carry[0].numpy()[0], carry[1].numpy()[0]
        inputs, recur = self.from_input(x).numpy(), self.from_hidden.product
        halves, lift = self.halves, 1 - self.halves
        outputs = np.empty((*x.shape[:2], hidden.shape[1]), np.float32)
        for step in range(x.shape[1]):
            gates = np.tanh((recur(hidden * _RANGE) + inputs[:, step]) * halves) * halves + lift
            enter, keep, new, show = gates.reshape(len(gates), 4, -1).swapaxes(0, 1)
            cell = keep * cell + enter * new
            hidden = outputs[:, step] = np.tanh(cell) * show
        return torch.from_numpy(outputs), (
            torch.from_numpy(hidden[None]),
            torch.from_numpy(cell[None]),
        )


class Embedding(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.rows = torch.from_numpy(weights.arrays[name])
        self.scale = torch.from_numpy(weights.arrays[f"{name}:scale"])[:, None]

    def forward(self, tokens: Tensor) -> Tensor:
        return self.rows[tokens] * self.scale[tokens]
