"""An interpolated n-gram model in three flat arrays, asked about many words at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ime.core.arrays import Array, spans
from ime.lm import tables
from ime.lm.mapped import mapped
from ime.lm.vocabulary import Vocabulary

FILE = "ngram.npz"
BREAK = "\n"
"""The word that ends a paragraph."""
UNKNOWN = "*"
_LEVELS_PER_NAT = 12
"""So that a byte reaches down to 6e-10, in steps of 8%."""
LEVELS = np.exp(-np.arange(256) / _LEVELS_PER_NAT).astype(np.float32)
"""The probability that each byte stands for."""
LEVELS[-1] = 0


@dataclass
class NGram:
    """A trie whose node i has the key (parent + 1) * len(words) + word, in sorted order.

    The first nodes are the words themselves. A state holds the nodes of the last one, two and
    three words, or -1 where there is none.
    """

    words: Vocabulary
    order: int
    keys: Array
    own: Array
    """The share that a node's parent gives it directly."""
    backoff: Array
    """The share that a node leaves to shorter histories."""
    frequency: Array
    """Of each word in the training text, whatever the history."""
    unknown: int = field(init=False)

    def __post_init__(self) -> None:
        (self.unknown,) = self.words.numbers([UNKNOWN], 0)
        self._unigram = LEVELS[self.own[: len(self.words)]]

    def number(self, word: str) -> int:
        return self.words.numbers([word], self.unknown)[0]

    def numbers(self, words: Sequence[str]) -> Array:
        return np.array(self.words.numbers(words, self.unknown), np.int64)

    def usual(self, numbers: Array) -> Array:
        """Each word's frequency, and zero for an unknown one."""
        return np.asarray(self.frequency[numbers] * (numbers != self.unknown))

    def advance(self, states: Array, words: Array) -> tuple[Array, Array]:
        """The probability of each word after its state, and the state that follows."""
        known = states >= 0
        histories = states[known]
        wanted = (histories + 1) * len(self.words) + words.repeat(known.sum(1))
        order = wanted.argsort()  # searching in order is twice as fast
        nodes = np.empty_like(order)
        nodes[order] = np.minimum(self._search(wanted[order]), len(self.keys) - 1)
        found = self.keys[nodes] == wanted

        own, backoff = np.zeros(states.shape, np.float32), np.ones(states.shape, np.float32)
        own[known] = LEVELS.take(self.own[nodes]) * found
        backoff[known] = LEVELS.take(self.backoff[histories])
        probabilities = self._unigram[words]
        for level in range(self.order - 1):
            probabilities = own[:, level] + backoff[:, level] * probabilities
        following = np.full((len(words), self.order), -1)
        following[:, 0] = words
        following[:, 1:][known] = np.where(found, nodes, -1)
        return probabilities, following[:, :-1]

    def read(self, rows: Sequence[Sequence[str]]) -> list[tuple[Array, Array]]:
        """For each row of words: each word's probability after those before it, and the last state.

        The rows are read together, since a search costs little more for many words than for one.
        """
        numbers = self.numbers(list(chain.from_iterable(rows)))
        stops = list(accumulate(map(len, rows)))
        starts = [0, *stops[:-1]]
        before = np.full((len(numbers), self.order - 1), -1)
        before[1:, 0] = numbers[:-1]
        for _ in range(self.order - 1):  # each round reaches one word further back
            before[starts] = -1
            probabilities, after = self.advance(before, numbers)
            before[1:] = after[:-1]
        return [(probabilities[a:b], after[b - 1]) for a, b in zip(starts, stops, strict=True)]

    def state(self, history: Sequence[str]) -> Array:
        ((_, state),) = self.read([history[1 - self.order :]])
        return state

    def distribution(self, state: Array, among: slice) -> Array:
        """The probability of each word in a range."""
        nodes = [node for node in state.tolist() if node >= 0]
        backoffs = LEVELS[self.backoff[nodes]].tolist()
        probabilities: Array = self._unigram[among] * math.prod(backoffs)
        for level, node in enumerate(nodes):
            base = (node + 1) * len(self.words) + among.start
            first, last = self._search([base, base + len(probabilities)])
            own = (LEVELS * math.prod(backoffs[level + 1 :])).take(self.own[first:last])
            np.add.at(probabilities, self.keys[first:last] - base, own)
        return probabilities

    def distributions(self, states: Array, among: slice) -> Array:
        """A row for each state. For many states and a short range, this is the faster."""
        probabilities = np.tile(self._unigram[among], (len(states), 1))
        for nodes in states.T:
            rows = np.flatnonzero(nodes >= 0)
            probabilities[rows] *= LEVELS[self.backoff[nodes[rows]], None]
            bases = (nodes[rows] + 1) * len(self.words) + among.start
            first, last = self._search([bases, bases + probabilities.shape[1]])
            entries, sizes = spans(first, last - first), last - first
            columns = self.keys[entries] - bases.repeat(sizes)
            probabilities[rows.repeat(sizes), columns] += LEVELS[self.own[entries]]
        return probabilities

    def _search(self, wanted: ArrayLike) -> Array:
        """For values of another type, numpy would convert all the keys."""
        return self.keys.searchsorted(np.asarray(wanted, self.keys.dtype))

    def save(self, path: Path) -> None:
        steps = np.diff(self.keys, prepend=0).astype("<i8")
        tables.save(
            path,
            words=tables.pack(self.words),
            order=self.order,
            steps=np.ascontiguousarray(steps.view(np.uint8).reshape(-1, 8).T[:5]),
            own=self.own,
            backoff=self.backoff,
            frequency=to_levels(self.frequency),
        )

    @classmethod
    def load(cls, path: Path) -> NGram:
        with tables.load(path) as saved:
            words = Vocabulary.mapped(path, lambda: tables.unpack(saved["words"]))
            return cls(
                words,
                int(saved["order"]),
                mapped(path, "keys", lambda: _keys(saved["steps"], len(words))),
                mapped(path, "own", lambda: saved["own"]),
                mapped(path, "backoff", lambda: saved["backoff"]),
                LEVELS[saved["frequency"]],
            )


def _keys(steps: Array, words: int) -> Array:
    """From the steps between keys, a byte plane a row, which compresses best."""
    keys = np.zeros(steps.shape[1], "<i8")
    for byte, plane in enumerate(steps):
        keys.view(np.uint8)[byte::8] = plane
    np.cumsum(keys, out=keys)
    return keys.astype(np.int32) if (len(keys) + 2) * words < 2**31 else keys


def to_levels(probabilities: Array) -> Array:
    levels = np.rint(-_LEVELS_PER_NAT * np.log(np.maximum(probabilities, 1e-30))).clip(0, 254)
    return np.where(probabilities > 0, levels, 255).astype(np.uint8)
