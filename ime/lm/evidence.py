"""What the network, the n-gram, the document and the user's past writing say of each word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import repeat
from typing import Protocol

import numpy as np

from ime.core.arrays import Array
from ime.lm.document import Document

ORDERS = 3
"""Words are counted alone, and after one and two others."""
MEMORIES = ("document", "personal")
SOURCES = [
    "network",
    "ngram",
    "both",
    *(f"{memory}_{s}" for memory in MEMORIES for s in ("word", "pair", "triple", "fit", "lift")),
]
"""`both` is the geometric mean of the two models, and `fit` that of the network and a memory.

`lift` is the network's probability, raised by how far the memory's share exceeds the usual one.
"""
_SMOOTHING = np.array([30.0, 1.0, 0.5])
"""Added to the count of each history, so that a history seen once is not taken for a rule."""
_RAREST = 2e-6
"""The frequency that an unknown word is taken to have. It bounds the lift."""
_FOLLOWERS = 8
"""How many of the words that followed the last word earlier in the document are proposed."""


class UserModel(Protocol):
    """What one user has taught the assistant, in one language."""

    def version(self) -> object:
        """Something that changes whenever the answers below may."""

    def proposals(self, history: Sequence[str], prefix: str) -> list[str]:
        """Words starting with `prefix` that the user writes often, or writes after `history`."""

    def shares(self, history: Sequence[str], words: Sequence[str]) -> Array:
        """How often each word came after none, one and two words of `history`: a row a word."""

    def spelled(self, spellings: Sequence[str]) -> list[tuple[str, str, float]]:
        """What the user means by these Latin spellings: (spelling, text, strength below one)."""

    def forms(self, words: Sequence[str]) -> list[tuple[str, str, float]]:
        """How the user writes these words in another script: (word, form, strength below one)."""

    def sentences(self, start: str) -> list[list[str]]:
        """The tokens of recurring sentences that start so, spaces aside. The most used is first."""


class WordContext:
    """One way to take the end of the text: whole words, then the start of another."""

    def __init__(self, document: Document, clause: list[str], typed: str) -> None:
        self._document, self._clause = document, clause
        self.history, self.typed = document.words + clause, typed
        self.weight = 1.0
        """Turns a word's probability after `history` into its probability given `typed` too."""

    def recalled(self, user: UserModel | None, count: int) -> list[str]:
        """Longer words worth scoring because the document or the user has used them."""
        used, followers, _ = self._counts
        typed, shortest = self.typed, max(1, len(self.typed)) + 1
        words = [w for w in followers if w.startswith(typed) and w != typed][-_FOLLOWERS:]
        words += [w for w in used if len(w) >= shortest and w.startswith(typed)][-count:]
        return words + (user.proposals(self.history, typed) if user else [])

    def shares(self, words: Sequence[str]) -> Array:
        """As `UserModel.shares`, for the document itself."""
        seen = np.array([list(map(count.get, words, repeat(0))) for count in self._counts]).T
        _, followers, pair_followers = self._counts
        totals = len(self.history), followers.total(), pair_followers.total()
        return np.asarray(seen / (_SMOOTHING + totals))

    @cached_property
    def _counts(self) -> list[Counter[str]]:
        """Of all words, and of those that followed the last word, and the last two, before."""
        words, used = self.history, self._document.counts.copy()
        used.update(self._clause)
        uses = list(_earlier_uses(words))
        pairs = [i for i in uses if words[i - 1] == words[-2]]
        return [used, *(Counter([words[i + 1] for i in places]) for places in (uses, pairs))]


def _earlier_uses(words: list[str]) -> Iterator[int]:
    """Where the last word stood before."""
    place = 0
    with suppress(ValueError):
        while True:
            place = words.index(words[-1], place + 1, len(words) - 1)
            yield place


def gather(
    endings: Sequence[str],
    network: Array,
    ngram: Array,
    usual: Array,
    contexts: Sequence[WordContext],
    user: UserModel | None,
) -> Array:
    """A row an ending, and a column for each of SOURCES.

    `usual` is the frequency of the word that each ending makes in the first context.
    """
    shares = np.zeros((len(MEMORIES), len(endings), ORDERS))
    surplus = np.zeros((len(MEMORIES), len(endings)))
    for context in contexts:
        words = [context.typed + ending for ending in endings]
        remembered = [context.shares(words)]
        if user:
            remembered.append(user.shares(context.history, words))
        for memory, share in enumerate(remembered):
            shares[memory] += context.weight * share
            if context is contexts[0]:
                surplus[memory] = share[:, 0] / (usual + _RAREST)
    columns = [network, ngram, np.sqrt(network * ngram)]
    for memory in range(len(MEMORIES)):
        word, pair, triple = shares[memory].T
        columns += [word, pair, triple, np.sqrt(network * word), network * np.sqrt(surplus[memory])]
    return np.array(columns).T
