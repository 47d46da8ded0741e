"""The LSTM encoder and iterative attention decoder, in the terms of the Chinese paper."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

WINDOW = 10
"""How many encoder states the decoder attends to, the newest included."""

Carry = list[tuple[Tensor, Tensor]]
"""The hidden and cell state of each LSTM layer."""


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    hidden: int = 512
    width: int = 256
    """Of the embeddings, the context vectors and the decoder's GRU."""
    passes: int = 3
    """Of the decoder. With none, the network is the paper's regular LSTM."""
    pairs: int = 0
    """Rows in the hashed table of two-token embeddings."""
    word_ends: bool = False
    """Whether the network also says if a token ends a word."""


class Decoder(nn.Module):
    """Looks at the last context vectors several times, each pass refining the one before."""

    def __init__(self, width: int, passes: int) -> None:
        super().__init__()
        self.passes = passes
        size = width // 8
        self.key = nn.Linear(width, size)
        self.query = nn.Linear(width, size)
        self.distance = nn.Parameter(torch.randn(WINDOW, size) * 0.3)
        self.score = nn.Parameter(torch.randn(size) * size**-0.5)
        self.from_context = nn.Linear(width, 3 * width)
        self.from_state = nn.Linear(width, 3 * width)

    def forward(self, context: Tensor, drop: float = 0.0) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield each pass's state and attention, for all but the first WINDOW - 1 positions."""
        state = context[:, WINDOW - 1 :]
        if drop:  # DropContext zeroes whole context vectors
            context = context * F.dropout(torch.ones_like(context[..., :1]), drop)
        keys = self.key(context).unfold(1, WINDOW, 1).transpose(2, 3)
        keys = keys + self.distance.to(keys.dtype)
        for _ in range(self.passes):
            scores = torch.tanh(keys + self.query(state).unsqueeze(2)) @ self.score
            attention = scores.softmax(-1)
            state = self._gru(_banded(attention) @ context, state)
            yield state, attention

    def _gru(self, seen: Tensor, state: Tensor) -> Tensor:
        reset_x, keep_x, new_x = self.from_context(seen).chunk(3, -1)
        reset_h, keep_h, new_h = self.from_state(state).chunk(3, -1)
        new = torch.tanh(torch.addcmul(new_x, torch.sigmoid(reset_x + reset_h), new_h))
        return torch.lerp(new, state.to(new.dtype), torch.sigmoid(keep_x + keep_h))


def _banded(attention: Tensor) -> Tensor:
    """Shift row t right by t, so that one matrix product sums every sliding window."""
    steps = attention.shape[1]
    return F.pad(attention, (0, steps)).flatten(1)[:, :-steps].view(len(attention), steps, -1)


class AttentionLSTM(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.tokens = _table(shape.vocabulary, shape.width)
        self.pairs = _table(shape.pairs, shape.width) if shape.pairs else None
        self.ends = _table(shape.vocabulary, shape.width) if shape.word_ends else None
        self.layers = nn.ModuleList(
            nn.LSTM(size, shape.hidden, batch_first=True) for size in (shape.width, shape.hidden)
        )
        self.project = nn.Linear(shape.hidden, shape.width)
        self.decoder = Decoder(shape.width, shape.passes) if shape.passes else None
        self.norm = nn.LayerNorm(shape.width)
        self.bias = nn.Parameter(torch.zeros(shape.vocabulary))

    def prime(self, unigram: Tensor) -> AttentionLSTM:
        """Fill the tables for training, and start the output at the tokens' frequencies."""
        for table in filter(None, [self.pairs, self.ends]):
            nn.init.zeros_(table.weight)
        nn.init.normal_(self.tokens.weight, std=0.05)
        self.bias.data = unigram.log()
        return self

    def encode(self, tokens: Tensor, carry: Carry, dropout: float = 0.0) -> tuple[Tensor, Carry]:
        """Context vectors for all of `tokens` but the first column, which was read before."""
        embedded = self.tokens(tokens[:, 1:])
        if self.pairs is not None:
            embedded = embedded + self.pairs(
                (tokens[:, :-1] * 40503 + tokens[:, 1:] * 7919) % self.shape.pairs
            )
        embedded = _normal(embedded)
        lower, first = self.layers[0](F.dropout(embedded, dropout), carry[0])
        upper, second = self.layers[1](_normal(lower), carry[1])
        projected = self.project(F.dropout(_normal(lower + upper), dropout))
        return projected + 0.3 * embedded.to(projected.dtype), [first, second]

    def decode(self, context: Tensor, drop: float = 0.0) -> Tensor:
        """The vector that scores the next token, after the last pass."""
        state = None
        if self.decoder is not None:
            *_, (state, _) = self.decoder(context, drop)
        return self.output(context, state)

    def output(self, context: Tensor, state: Tensor | None) -> Tensor:
        newest = context[:, WINDOW - 1 :]
        result: Tensor = self.norm(newest if state is None else newest + 2 * state)
        return result

    def end_logits(self, output: Tensor, tokens: Tensor) -> Tensor:
        """The log odds that each of `tokens`, coming next, is the last of its word."""
        assert self.ends is not None
        return torch.linalg.vecdot(output, self.ends(tokens).to(output.dtype))  # type: ignore[no-any-return]

    def blank(self, rows: int) -> tuple[Carry, Tensor]:
        """The carry and the earlier context vectors before any text."""
        zeros = self.bias.new_zeros
        hidden = (1, rows, self.shape.hidden)
        carry = [(zeros(hidden), zeros(hidden)) for _ in self.layers]
        return carry, zeros(rows, WINDOW - 1, self.shape.width)


def _table(rows: int, width: int) -> nn.Embedding:
    """Left unfilled, so that it takes no memory until training or loading fills it."""
    return nn.Embedding(rows, width, sparse=True, _weight=torch.empty(rows, width))


def _normal(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])
