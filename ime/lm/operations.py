"""What typing asks of the network, as functions from tensors to tensors.

torch runs them as they are, and the onnxruntime graphs are exported from them. The shapes are
those of `network.py`; S is the length of a state (`Shape.state_parts`), and V the vocabulary.
"""

from __future__ import annotations

import torch
from torch import Tensor

from ime.lm.network import AttentionLSTM
from ime.lm.shape import WINDOW


def advance(network: AttentionLSTM, states: Tensor, tokens: Tensor) -> Tensor:
    """From states [B, S] and tokens [B, 1 + T] to the states [B, S] after them."""
    window, carry = _encode(network, states, tokens)
    return torch.cat([*carry, window[:, 1:].flatten(1), network.decode(window)[:, 0]], 1)


def probabilities(network: AttentionLSTM, outputs: Tensor) -> Tensor:
    """From output vectors [B, W] to the probability of every token, [B, V]."""
    return network.logits(outputs).softmax(1)


def word_ends(network: AttentionLSTM, outputs: Tensor, tokens: Tensor) -> Tensor:
    """The probability [B] that each of tokens [B], after its output vector, ends a word."""
    return network.end_logits(outputs, tokens).sigmoid()


def passes(network: AttentionLSTM, states: Tensor, tokens: Tensor) -> Tensor:
    """Each pass's attention and then its output vector, [B, passes, WINDOW + W]."""
    assert network.decoder is not None
    window, _ = _encode(network, states, tokens)
    each = [
        torch.cat([attention, network.output(window, state)], 2)
        for state, attention in network.decoder(window)
    ]
    return torch.cat(each, 1)


def _encode(network: AttentionLSTM, states: Tensor, tokens: Tensor) -> tuple[Tensor, list[Tensor]]:
    """The last context vectors [B, WINDOW, W], and the four parts of the carry, each [B, H]."""
    *parts, earlier, _ = states.split(network.shape.state_parts, 1)
    h1, c1, h2, c2 = (part.contiguous().unsqueeze(0) for part in parts)
    context, carry = network.encode(tokens, [(h1, c1), (h2, c2)])
    earlier = earlier.unflatten(1, (WINDOW - 1, network.shape.width))
    window = torch.cat([earlier, context], 1)[:, -WINDOW:]
    return window, [part.squeeze(0) for layer in carry for part in layer]
