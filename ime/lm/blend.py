"""Joins what the network, the n-gram, the document and the user's habits say of each word."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Protocol

import numpy as np

from ime.lm import tables
from ime.lm.tables import Array

FILE = "blend.json"
ORDERS = 3
_MEMORY = ["word", "pair", "triple", "fit", "lift"]
SOURCES = [
    "network",
    "ngram",
    "both",
    *(f"{memory}_{name}" for memory in ("document", "personal") for name in _MEMORY),
]
SEEN = [f"seen_{memory}_{n}" for memory in ("document", "personal") for n in _MEMORY[:2]]
"""Features of every language: whether these sources know the word at all."""
_DOUBT = np.array([[30.0, 1.0, 0.5]])
"""Added to the count of each history, so that a history seen once is not taken for a rule."""


class Habits(Protocol):
    """What one user has taught the assistant, in one language."""

    def version(self) -> object:
        """Something that changes whenever the answers below may."""

    def proposals(self, history: Sequence[str], prefix: str) -> list[str]:
        """Words starting with `prefix` that the user writes often, or writes after `history`."""

    def shares(self, history: Sequence[str], words: Sequence[str]) -> Array:
        """How often each word came after none, one and two words of `history`: a row a word."""

    def spelled(self, spellings: Sequence[str]) -> list[tuple[str, str, float]]:
        """What the user means by these Latin spellings: (spelling, text, strength below one)."""


@dataclass
class Reading:
    """One way to take the end of the text: whole words, then the start of another."""

    history: list[str]
    typed: str
    weight: float = 1.0
    """Turns a word's probability after `history` into its probability given `typed` too."""

    def recalled(self, habits: Habits | None, count: int) -> list[str]:
        """Longer words worth scoring because the document or the user has used them."""
        used, after, _ = self._counts
        typed, least = self.typed, max(1, len(self.typed))
        words = [word for word in after if word.startswith(typed) and word != typed][-8:]
        words += [word for word in used if len(word) > least and word.startswith(typed)][-count:]
        return words + (habits.proposals(self.history, typed) if habits else [])

    def shares(self, words: Sequence[str]) -> Array:
        """As `Habits.shares`, for the document itself."""
        seen = np.array([list(map(count.get, words, repeat(0))) for count in self._counts]).T
        return np.asarray(seen / (_DOUBT + [count.total() for count in self._counts]))

    @cached_property
    def _counts(self) -> list[Counter[str]]:
        """Of all words, and of those that followed the last word, and the last two, before."""
        words, last = self.history, self.history[-1]
        uses = [i for i in range(1, len(words) - 1) if words[i] == last]
        pairs = [i for i in uses if words[i - 1] == words[-2]]
        return [Counter(words), *(Counter([words[i + 1] for i in at]) for at in (uses, pairs))]


@dataclass
class Pool:
    """The ways to finish the word at the caret, and the evidence for each."""

    endings: list[str]
    sources: Array
    """Probabilities: a row an ending, a column for each of SOURCES."""
    features: Array
    """What the language's re-ranker looks at, besides SEEN."""

    @property
    def all_features(self) -> Array:
        columns = [SOURCES.index(name.removeprefix("seen_")) for name in SEEN]
        return np.column_stack([self.features, self.sources[:, columns] > 0])

    @property
    def outside(self) -> float:
        """The probability that the models leave for words that are not in the pool."""
        return max(1 - float(self.sources[:, :2].sum()) / 2, 0.002)


def evidence(
    endings: Sequence[str],
    network: Array,
    counted: Array,
    usual: Array,
    readings: Sequence[Reading],
    habits: Habits | None,
) -> Array:
    """The columns of SOURCES. `usual` is each word's frequency in the first reading."""
    memories = np.zeros((2, len(endings), ORDERS + 1))
    for reading in readings:
        words = [reading.typed + ending for ending in endings]
        shares = [reading.shares(words)]
        shares += [habits.shares(reading.history, words)] if habits else []
        for memory, share in zip(memories, shares, strict=False):
            memory[:, :ORDERS] += reading.weight * share
            if reading is readings[0]:
                memory[:, ORDERS] = share[:, 0] / (usual + 2e-6)
    columns = [network, counted, np.sqrt(network * counted)]
    for *shares, surplus in memories.transpose(0, 2, 1):
        columns += [*shares, np.sqrt(network * shares[0]), network * np.sqrt(surplus)]
    return np.array(columns).T


@dataclass
class Blend:
    """A weighted sum of the sources, scaled by a log-linear re-ranker."""

    sources: dict[str, float]
    features: dict[str, float]

    @classmethod
    def plain(cls, features: Sequence[str]) -> Blend:
        """Fair weights where there is no text to fit them on."""
        start = {"network": 0.45, "ngram": 0.25, "both": 0.25}
        start |= {name: 0.002 if name.endswith("lift") else 0.04 for name in SOURCES[3:]}
        return cls(start, dict.fromkeys([*features, *SEEN], 0.0))

    def probabilities(self, pool: Pool) -> Array:
        scores = pool.sources @ np.array([self.sources[name] for name in SOURCES])
        scores *= np.exp(pool.all_features @ np.array(list(self.features.values())))
        return np.asarray(scores / (scores.sum() + pool.outside))

    def save(self, folder: Path) -> None:
        saved = {"format": tables.FORMAT, **vars(self)}
        (folder / FILE).write_text(json.dumps(saved, indent=2) + "\n")

    @classmethod
    def load(cls, folder: Path, features: Sequence[str]) -> Blend:
        with tables.reading(folder / FILE):
            saved = json.loads((folder / FILE).read_bytes())
            tables.check_format(folder / FILE, saved["format"])
            return cls(
                {name: float(saved["sources"][name]) for name in SOURCES},
                {name: float(saved["features"][name]) for name in [*features, *SEEN]},
            )
