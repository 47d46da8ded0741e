"""Layers that multiply in int8, which on a processor is several times faster than float32.

Inputs are scaled row by row, so a row's result does not depend on the rest of its batch.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ime.neural.weights import Weights

_RANGE = 63.0  # seven bits: without VNNI, sums of full eight-bit products saturate


def supported() -> bool:
    return bool(torch.cpu._is_avx2_supported() and torch.backends.mkldnn.is_available())


class Linear(nn.Module):
    def __init__(self, weights: Weights, name: str, *biases: str) -> None:
        super().__init__()
        matrix = torch.from_numpy(weights.arrays[name])
        self.scale = torch.from_numpy(weights.arrays[f"{name}:scale"]) / _RANGE
        self.bias = sum(
            (torch.from_numpy(weights.arrays[b]) for b in biases), torch.zeros(len(matrix))
        )
        self.direct = torch.cpu._is_vnni_supported()  # elsewhere _int_mm is a plain loop
        self.matrix = matrix.T if self.direct else torch.ops.onednn.qlinear_prepack(matrix, None)
        self.origin = torch.zeros(len(matrix), dtype=torch.long)

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        peak = rows.abs().amax(1, keepdim=True).clamp_min_(1e-6)
        return torch.addcmul(self.bias, self.product(rows / peak), peak).view(*x.shape[:-1], -1)

    def product(self, rows: Tensor) -> Tensor:
        """Without the bias, for rows within -1..1."""
        steps = (rows * _RANGE).round_()
        if self.direct:
            return torch._int_mm(steps.to(torch.int8), self.matrix) * self.scale
        shifted = steps.add_(64).to(torch.uint8)
        arguments: tuple[object, ...] = (
            self.scale,
            self.origin,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        result: Tensor = torch.ops.onednn.qlinear_pointwise(
            shifted, 1.0, 64, self.matrix, *arguments
        )
        return result


class LSTM(nn.Module):
    """Called as a one-layer, batch-first `nn.LSTM` is."""

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        biases = f"{name}.bias_ih_l0", f"{name}.bias_hh_l0"
        self.from_input = Linear(weights, f"{name}.weight_ih_l0", *biases)
        self.from_hidden = Linear(weights, f"{name}.weight_hh_l0")

    def forward(
        self, x: Tensor, carry: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        hidden, cell = carry[0][0], carry[1][0]
        size, outputs = hidden.shape[1], []
        for gates in self.from_input(x).unbind(1):
            gates = self.from_hidden.product(hidden).add_(gates)
            enter, keep, _, show = gates.sigmoid().chunk(4, 1)
            cell = (keep * cell).addcmul_(enter, gates.narrow(1, 2 * size, size).tanh())
            hidden = cell.tanh().mul_(show)
            outputs.append(hidden)
        return torch.stack(outputs, 1), (hidden[None], cell[None])


class Embedding(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.rows = torch.from_numpy(weights.arrays[name])
        self.scale = torch.from_numpy(weights.arrays[f"{name}:scale"])[:, None]

    def forward(self, tokens: Tensor) -> Tensor:
        return self.rows[tokens] * self.scale[tokens]
