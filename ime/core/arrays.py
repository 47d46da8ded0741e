"""Small numpy helpers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def spans(starts: Array, lengths: Array) -> Array:
    """The ranges start..start + length, joined."""
    joined: Array = (starts - lengths.cumsum() + lengths).repeat(lengths)
    joined += np.arange(len(joined))
    return joined


def largest(values: Array, count: int) -> Array:
    """The places of the `count` largest values, largest first. The earlier of equals wins."""
    negated = -values
    if len(values) <= count:
        return negated.argsort(kind="stable")
    best = negated.argpartition(count)[:count]
    return best[np.lexsort((best, negated[best]))]


def softmax(scores: Array) -> Array:
    weights: Array = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights
