"""The sizes of a network, where code without torch can read them."""

from __future__ import annotations

from dataclasses import dataclass

WINDOW = 10
"""How many encoder states the decoder attends to, the newest included."""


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

    @property
    def state_parts(self) -> list[int]:
        """The lengths of what a state holds, in order.

        These are the hidden and cell state of both LSTM layers, the context vectors that the
        decoder will still attend to, and the output vector, which scores the next token.
        """
        return [*[self.hidden] * 4, (WINDOW - 1) * self.width, self.width]
