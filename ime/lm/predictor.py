"""Runs a trained network for a typist, remembering its state after each text that it has read."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ime.core.errors import ImeError
from ime.lm import int8
from ime.lm.network import WINDOW, AttentionLSTM
from ime.lm.ngram import BREAK, UNKNOWN
from ime.lm.tables import Array
from ime.lm.weights import FILE, Weights

REMEMBERED = 512
Key = str
"""A row of tokens, each as the character with its number. The first only pairs with the second."""


def choose_device(name: str = "auto") -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise ImeError("CUDA is not available. Set the device to auto or cpu.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


class Predictor:
    def __init__(self, folder: Path, device: str = "auto", quantised: bool = True) -> None:
        weights = Weights.load(folder / FILE)
        self.device = choose_device(device)
        self.vocabulary = weights.vocabulary
        self.numbers = {token: i for i, token in enumerate(self.vocabulary)}
        quantised = quantised and self.device.type == "cpu" and int8.supported()
        self.network, self._logits = _assemble(weights, quantised, self.device)
        shape = weights.shape
        self._sizes = [shape.hidden] * 4 + [(WINDOW - 1) * shape.width, shape.width]
        # One fixed block of rows, so that memory stays level however long the typing goes on.
        self._rows = torch.zeros(REMEMBERED, sum(self._sizes), device=self.device)
        self._slots: OrderedDict[Key, int] = OrderedDict()

    def spell(self, tokens: Iterable[str]) -> Key:
        unknown = self.numbers[UNKNOWN]
        return "".join([chr(self.numbers.get(token, unknown)) for token in tokens])

    def context(self, tokens: Sequence[str], least: int, most: int) -> Key:
        """The key of the last `least` to `most` tokens.

        It starts where a hash of the tokens is smallest. So it depends on the text alone, and yet
        stays in place for many keys, each of which then costs one step.
        """
        key = self.spell([BREAK, BREAK, *tokens[-most:]])
        if len(tokens) < most:
            return key
        start = min(
            range(2, len(key) - least),
            key=lambda i: (ord(key[i]) * 7919 + ord(key[i + 1]) * 104729 + 1) ** 2 % 65521,
        )
        return key[start:]

    def outputs(self, keys: Sequence[Key]) -> Tensor:
        """The vector that scores what follows each key."""
        with torch.inference_mode():
            return self._states(keys)[:, -self._sizes[-1] :]

    def chances(self, outputs: Tensor) -> Array:
        """The probability of every token, a row for each output vector."""
        with torch.inference_mode():
            return np.asarray(self._logits(outputs).softmax(1).cpu().numpy())

    def ends(self, outputs: Tensor, rows: Array, tokens: Array) -> Array:
        """The probability that tokens[i], after outputs[rows[i]], ends a word."""
        with torch.inference_mode():
            at, next_ = (torch.from_numpy(a).to(self.device) for a in (rows, tokens))
            return self.network.end_logits(outputs[at], next_).sigmoid().cpu().numpy()

    def passes(self, key: Key) -> list[tuple[Array, Array]]:
        """For each pass of the decoder: the attention over the window, and the probabilities."""
        if self.network.decoder is None:
            return []
        with torch.inference_mode():
            context, _ = self._encode(self._rows.new_zeros(1, self._rows.shape[1]), [key])
            return [
                (
                    attention[0, 0].cpu().numpy(),
                    self.chances(self.network.output(context, state)[0])[0],
                )
                for state, attention in self.network.decoder(context)
            ]

    def _states(self, keys: Sequence[Key]) -> Tensor:
        missing = [key for key in dict.fromkeys(keys) if not self._has(key)]
        steps = [key for key in missing if self._has(key[:-1])]
        if steps:
            self._read(self._recall([key[:-1] for key in steps]), steps, 1)
        for key in missing:
            if key not in self._slots:
                known = next((n for n in range(len(key) - 1, 1, -1) if key[:n] in self._slots), 1)
                start = (
                    self._recall([key[:known]]) if known > 1 else torch.zeros_like(self._rows[:1])
                )
                self._read(start, [key], len(key) - known)
        return self._recall(keys)

    def _has(self, key: Key) -> bool:
        if found := key in self._slots:
            self._slots.move_to_end(key)
        return found

    def _recall(self, keys: Sequence[Key]) -> Tensor:
        return self._rows.index_select(0, self._tensor([self._slots[key] for key in keys]))

    def _read(self, states: Tensor, keys: Sequence[Key], count: int) -> None:
        """Read the last `count` tokens of each key, and remember where that leads."""
        context, carry = self._encode(states, [key[-count - 1 :] for key in keys])
        parts = [*carry, context[:, 1:].flatten(1), self.network.decode(context)[:, 0]]
        for key in keys:
            full = len(self._slots) == REMEMBERED
            self._slots[key] = self._slots.popitem(last=False)[1] if full else len(self._slots)
        self._rows.index_copy_(0, self._tensor([self._slots[k] for k in keys]), torch.cat(parts, 1))

    def _encode(self, states: Tensor, keys: Sequence[Key]) -> tuple[Tensor, list[Tensor]]:
        *flat, earlier, _ = states.split(self._sizes, 1)
        h1, c1, h2, c2 = (part.contiguous()[None] for part in flat)
        tokens = self._tensor([list(map(ord, key)) for key in keys])
        context, carry = self.network.encode(tokens, [(h1, c1), (h2, c2)])
        context = torch.cat([earlier.unflatten(1, (WINDOW - 1, -1)), context], 1)[:, -WINDOW:]
        return context, [part[0] for layer in carry for part in layer]

    def _tensor(self, numbers: list[int] | list[list[int]]) -> Tensor:
        return torch.tensor(numbers, device=self.device)


def _assemble(
    weights: Weights, quantised: bool, device: torch.device
) -> tuple[AttentionLSTM, nn.Module]:
    """The network with its weights in place, and the layer that scores every token."""
    network = AttentionLSTM(weights.shape)
    logits: nn.Module
    if quantised:
        logits = int8.Linear(weights, "tokens.weight", "bias")
        for name, module in list(network.named_modules()):
            if isinstance(module, nn.LSTM):
                network.set_submodule(name, int8.LSTM(weights, name))
            elif isinstance(module, nn.Embedding):
                network.set_submodule(name, int8.Embedding(weights, f"{name}.weight"))
            elif isinstance(module, nn.Linear) and module.out_features >= weights.shape.width:
                network.set_submodule(name, int8.Linear(weights, f"{name}.weight", f"{name}.bias"))
    network.load_state_dict(
        {name: torch.from_numpy(weights.floats(name)) for name in network.state_dict()}
    )
    network.to(device).eval().requires_grad_(False)
    if not quantised:
        logits = nn.Linear(1, 1)
        logits.weight, logits.bias = network.tokens.weight, network.bias
    return network, logits
