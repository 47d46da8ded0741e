"""The LSTM encoder and the iterative attention decoder. This is their only definition.

They follow Huang, Xie, Liu, Zhang and Jin, "Deep Word Association: A Flexible Chinese Word
Association Method with Iterative Attention Mechanism" (2018). Hindi uses the same network, and
ranks its words again by Sharma and Gopalani, "An Approach for Predicting Related Word for the Hindi
Language". docs/training.md lists where we depart from them.

In the shapes, B is the rows of a batch, T the positions in a row, H `Shape.hidden`, W
`Shape.width`, and A the size of the attention's keys.
"""

from __future__ import annotations

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ime.lm.shape import WINDOW, Shape
from ime.lm.weights import Weights

Carry = list[tuple[Tensor, Tensor]]
"""The hidden and cell state of each LSTM layer, each [1, B, H]."""

# Trained weights depend on the next three, so they are part of the model format.
_PAIR_HASH = (40503, 7919)
"""Odd multipliers that scatter pairs of tokens over the table's rows."""
_EMBEDDING_SHORTCUT = 0.3
"""The share of the input that bypasses the LSTM, small enough not to drown its output."""
_DECODER_GAIN = 2
"""The GRU's state stays within ±1, and would otherwise count for less than the context vector."""

_PAIR_DROPOUT = 2
"""Times the dropout elsewhere. The table of pairs holds most weights, and overfits first."""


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
        """From context [B, WINDOW - 1 + T, W], yield each pass's state and attention."""
        state = context[:, WINDOW - 1 :]  # [B, T, W]
        context = _whole_dropout(context, drop)  # the paper's DropContext
        keys = self.key(context).unfold(1, WINDOW, 1).transpose(2, 3)  # [B, T, WINDOW, A]
        keys = keys + self.distance.to(keys.dtype)
        for _ in range(self.passes):
            scores = torch.tanh(keys + self.query(state).unsqueeze(2)) @ self.score
            attention = scores.softmax(-1)  # [B, T, WINDOW]
            attended = _banded(attention) @ context  # [B, T, W]
            state = self._gru(attended, state)
            yield state, attention

    def _gru(self, attended: Tensor, state: Tensor) -> Tensor:
        reset_x, keep_x, new_x = self.from_context(attended).chunk(3, -1)
        reset_h, keep_h, new_h = self.from_state(state).chunk(3, -1)
        new = torch.tanh(new_x + torch.sigmoid(reset_x + reset_h) * new_h)
        return new + torch.sigmoid(keep_x + keep_h) * (state.to(new.dtype) - new)


def _banded(attention: Tensor) -> Tensor:
    """Shift row t right by t, so that one matrix product sums every sliding window.

    [B, T, WINDOW] becomes [B, T, WINDOW - 1 + T].
    """
    rows, steps, _ = attention.shape
    if steps == 1:
        return attention
    return F.pad(attention, (0, steps)).flatten(1)[:, :-steps].view(rows, steps, -1)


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

    @classmethod
    def from_weights(cls, weights: Weights) -> AttentionLSTM:
        network = cls(weights.shape)
        names = network.state_dict()
        network.load_state_dict({name: torch.tensor(weights.floats(name)) for name in names})
        return network

    def to_weights(self, vocabulary: list[str]) -> Weights:
        floats = {name: t.float().cpu().numpy() for name, t in self.state_dict().items()}
        return Weights.quantised(self.shape, vocabulary, floats)

    def initialise(self, unigram: Tensor) -> AttentionLSTM:
        """Fill the tables for training, and start the output at the tokens' frequencies."""
        for table in filter(None, [self.pairs, self.ends]):
            nn.init.zeros_(table.weight)
        nn.init.normal_(self.tokens.weight, std=0.05)
        self.bias.data = unigram.log()
        return self

    def encode(self, tokens: Tensor, carry: Carry, dropout: float = 0.0) -> tuple[Tensor, Carry]:
        """From tokens [B, 1 + T], whose first column was read before, to context [B, T, W]."""
        previous, current = tokens[:, :-1], tokens[:, 1:]
        embedded = self.tokens(current)  # [B, T, W]
        if self.pairs is not None:
            hashed = previous * _PAIR_HASH[0] + current * _PAIR_HASH[1]
            pairs = self.pairs(hashed % self.shape.pairs)
            embedded = embedded + _whole_dropout(pairs, _PAIR_DROPOUT * dropout)
        embedded = _normalised(embedded)
        lower, first = self.layers[0](F.dropout(embedded, dropout), carry[0])  # [B, T, H]
        upper, second = self.layers[1](_normalised(lower), carry[1])  # [B, T, H]
        projected = self.project(F.dropout(_normalised(lower + upper), dropout))  # [B, T, W]
        return projected + _EMBEDDING_SHORTCUT * embedded.to(projected.dtype), [first, second]

    def decode(self, context: Tensor, drop: float = 0.0) -> Tensor:
        """From context [B, WINDOW - 1 + T, W] to the output vectors [B, T, W] of the last pass."""
        state = None
        if self.decoder is not None:
            state, _ = list(self.decoder(context, drop))[-1]
        return self.output(context, state)

    def output(self, context: Tensor, state: Tensor | None) -> Tensor:
        newest = context[:, WINDOW - 1 :]
        result: Tensor = self.norm(newest if state is None else newest + _DECODER_GAIN * state)
        return result

    def logits(self, output: Tensor) -> Tensor:
        """From output vectors [B, W] to a score for every token. The embeddings are tied."""
        return F.linear(output, self.tokens.weight, self.bias)

    def end_logits(self, output: Tensor, tokens: Tensor) -> Tensor:
        """The log odds [B] that each of tokens [B], after output [B, W], is a word's last."""
        assert self.ends is not None
        return (output * self.ends(tokens).to(output.dtype)).sum(-1)  # type: ignore[no-any-return]

    def blank(self, rows: int) -> tuple[Carry, Tensor]:
        """The carry and the earlier context vectors [B, WINDOW - 1, W] before any text."""
        zeros = self.bias.new_zeros
        hidden = (1, rows, self.shape.hidden)
        carry = [(zeros(hidden), zeros(hidden)) for _ in self.layers]
        return carry, zeros(rows, WINDOW - 1, self.shape.width)


def _table(rows: int, width: int) -> nn.Embedding:
    """Left unfilled, so that it takes no memory until training or loading fills it."""
    return nn.Embedding.from_pretrained(torch.empty(rows, width), freeze=False, sparse=True)  # type: ignore[no-any-return]


def _whole_dropout(x: Tensor, share: float) -> Tensor:
    """Zeroes whole vectors, and not single numbers in them."""
    return x * F.dropout(torch.ones_like(x[..., :1]), share) if share else x


def _normalised(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])
