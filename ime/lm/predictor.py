"""Runs a trained network for a typist, remembering its state after each text that it has read."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np

from ime.core.arrays import Array
from ime.lm.backends import open_backend
from ime.lm.ngram import BREAK, UNKNOWN
from ime.lm.shape import WINDOW
from ime.lm.weights import FILE, Weights

REMEMBERED = 512
"""States. That holds the searches of many keys, or of a long clause, in 9 MB."""
_AHEAD = 8
"""Tokens: a pick, and a phrase that follows it."""
Prefix = str
"""A row of tokens, each as the character with its number, so that it hashes and slices quickly.

The first token is not read: it only pairs with the second.
"""


class Predictor:
    def __init__(self, folder: Path, device: str = "auto", remembered: int = REMEMBERED) -> None:
        weights = Weights.load(folder / FILE)
        self.backend = open_backend(folder, weights, device)
        self.shape, self.vocabulary = weights.shape, weights.vocabulary
        self.numbers = {token: i for i, token in enumerate(self.vocabulary)}
        self.unknown = self.numbers[UNKNOWN]
        # One fixed block of rows, so that memory stays level however long the typing goes on.
        self._states = np.zeros((remembered, sum(self.shape.state_parts)), np.float32)
        self._blank = np.zeros_like(self._states[:1])
        self._slots: OrderedDict[Prefix, int] = OrderedDict()

    def encode(self, tokens: Iterable[str]) -> Prefix:
        return "".join(map(chr, map(self.numbers.get, tokens, repeat(self.unknown))))

    def context(self, tokens: Sequence[str], least: int, most: int) -> Prefix:
        """The last `least` to `most` tokens.

        They start where a hash of two tokens is smallest. So the start depends on the text alone,
        and yet stays in place for many keys, each of which then costs one step.
        """
        prefix = self.encode([BREAK, BREAK, *tokens[-most:]])
        if len(tokens) < most:
            return prefix
        numbers = _numbers([prefix[2 : len(prefix) - least + 1]])[0]
        return prefix[2 + int(_scramble(numbers[:-1], numbers[1:]).argmin()) :]

    def read_ahead(self, tokens: Sequence[str], least: int, most: int) -> None:
        """Read the contexts that the next few tokens will move to, whatever those tokens are."""
        longer = {n: self.context([*tokens, *BREAK * n], least, most) for n in range(1, _AHEAD + 1)}
        self.outputs([prefix[:-n] for n, prefix in longer.items()])

    def outputs(self, prefixes: Sequence[Prefix]) -> Array:
        """The vector that scores what follows each prefix."""
        missing = [prefix for prefix in dict.fromkeys(prefixes) if not self._touch(prefix)]
        if one_step := [prefix for prefix in missing if self._touch(prefix[:-1])]:
            self._read(self._recall([prefix[:-1] for prefix in one_step]), one_step, 1)
        for prefix in missing:
            if prefix not in self._slots:
                self._read_from_longest_known(prefix)
        return self._states[[self._slots[prefix] for prefix in prefixes], -self.shape.width :]

    def probabilities(self, outputs: Array) -> Array:
        """The probability of every token, a row for each output vector."""
        return self.backend.run("probabilities", outputs)

    def word_ends(self, outputs: Array, tokens: Array) -> Array:
        """The probability that each token, after its output vector, ends a word."""
        return self.backend.run("word_ends", outputs, tokens)

    def passes(self, prefix: Prefix) -> list[tuple[Array, Array]]:
        """For each pass of the decoder: the attention over the window, and the probabilities."""
        if not self.shape.passes:
            return []
        passes = self.backend.run("passes", self._blank, _numbers([prefix]))[0]
        attention, outputs = passes[:, :WINDOW], passes[:, WINDOW:].copy()
        return list(zip(attention, self.probabilities(outputs), strict=True))

    def _touch(self, prefix: Prefix) -> bool:
        """Whether its state is remembered. If so, it becomes the last to be dropped."""
        if found := prefix in self._slots:
            self._slots.move_to_end(prefix)
        return found

    def _recall(self, prefixes: Sequence[Prefix]) -> Array:
        return self._states[[self._slots[prefix] for prefix in prefixes]]

    def _read_from_longest_known(self, prefix: Prefix) -> None:
        for known in range(len(prefix) - 1, 1, -1):
            if prefix[:known] in self._slots:
                self._read(self._recall([prefix[:known]]), [prefix], len(prefix) - known)
                return
        self._read(self._blank, [prefix], len(prefix) - 1)

    def _read(self, states: Array, prefixes: Sequence[Prefix], count: int) -> None:
        """Read the last `count` tokens of each prefix, and remember where that leads."""
        tokens = _numbers([prefix[-count - 1 :] for prefix in prefixes])
        after = self.backend.run("advance", states, tokens)
        for prefix in prefixes:
            full = len(self._slots) == len(self._states)
            self._slots[prefix] = self._slots.popitem(last=False)[1] if full else len(self._slots)
        self._states[[self._slots[prefix] for prefix in prefixes]] = after


def _numbers(prefixes: Sequence[Prefix]) -> Array:
    return np.array([list(map(ord, prefix)) for prefix in prefixes], np.int64)


def _scramble(first: Array, second: Array) -> Array:
    """A hash of pairs of tokens. Any primes would do."""
    return np.asarray(((first * 7919 + second * 104729 + 1) % 65521) ** 2 % 65521)
