"""Joins what the network, the n-gram, the document and the user's habits say of each word."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from ime import tables
from ime.ngram import NGram
from ime.tables import Array

FILE = "blend.json"
ORDERS = 3
_MEMORY = ["word", "pair", "triple", "fit", "lift"]
SOURCES = [
    "network",
    "ngram",
    "both",
    *(f"{memory}_{name}" for memory in ("document", "personal") for name in _MEMORY),
]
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

    def recalled(self, habits: Habits | None) -> list[str]:
        """Words worth scoring because the document or the user has used them."""
        after = [word for _, word in self._followers()]
        recent = [word for word in self.history[:-200:-1] if word.startswith(self.typed)]
        words = [word for word in after if word.startswith(self.typed)][-8:]
        words += list(dict.fromkeys(word for word in recent if len(word) > 1))[:40]
        return words + (habits.proposals(self.history, self.typed) if habits else [])

    def shares(self, words: Sequence[str]) -> Array:
        """As `Habits.shares`, for the document itself."""
        followers = self._followers()
        counts = [
            Counter(self.history),
            Counter(word for _, word in followers),
            Counter(word for second, word in followers if [second] == self.history[-2:-1]),
        ]
        seen = np.array([[count.get(word, 0) for word in words] for count in counts]).T
        return np.asarray(seen / (_DOUBT + [count.total() for count in counts]))

    def _followers(self) -> list[tuple[str, str]]:
        """The words on either side of each earlier use of the last word."""
        words, last = self.history, self.history[-1]
        return [(words[i - 1], words[i + 1]) for i in range(1, len(words) - 1) if words[i] == last]


@dataclass
class Pool:
    """The ways to finish the word at the caret, and the evidence for each."""

    endings: list[str]
    sources: Array
    """Probabilities: a row an ending, a column for each of SOURCES."""
    features: Array
    """What the language's re-ranker looks at."""

    @property
    def outside(self) -> float:
        """The probability that the models leave for words that are not in the pool."""
        return max(1 - float(self.sources[:, :2].sum()) / 2, 0.002)


def evidence(
    endings: Sequence[str],
    network: Array,
    counted: Array,
    readings: Sequence[Reading],
    ngram: NGram,
    habits: Habits | None,
) -> Array:
    """The columns of SOURCES, given the network's and the n-gram's."""
    memories = np.zeros((2, len(endings), ORDERS + 1))
    for reading in readings:
        words = [reading.typed + ending for ending in endings]
        numbers = ngram.numbers(words)
        usual = np.where(numbers == ngram.unknown, 0, ngram.frequency[numbers]) + 2e-6
        shares = [
            reading.shares(words),
            *([habits.shares(reading.history, words)] if habits else []),
        ]
        for memory, share in zip(memories, shares, strict=False):
            memory[:, :ORDERS] += reading.weight * share
            if reading is readings[0]:
                memory[:, ORDERS] = share[:, 0] / usual
    columns = [network, counted, np.sqrt(network * counted)]
    for *shares, surplus in memories.transpose(0, 2, 1):
        columns += [*shares, np.sqrt(network * shares[0]), network * np.sqrt(surplus)]
    return np.column_stack(columns)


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
        return cls(start, dict.fromkeys(features, 0.0))

    def probabilities(self, pool: Pool) -> Array:
        scores = pool.sources @ np.array([self.sources[name] for name in SOURCES])
        scores *= np.exp(pool.features @ np.array(list(self.features.values())))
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
                {name: float(saved["features"][name]) for name in features},
            )
