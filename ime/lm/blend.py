"""Joins the evidence on each word into one probability."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ime.core.arrays import Array
from ime.lm import tables
from ime.lm.evidence import MEMORIES, SOURCES

FILE = "blend.json"
SEEN = [f"seen_{memory}_{order}" for memory in MEMORIES for order in ("word", "pair")]
"""Features of every language: whether these sources know the word at all."""
_SEEN_COLUMNS = [SOURCES.index(name.removeprefix("seen_")) for name in SEEN]
_LEAST_OUTSIDE = 0.002
"""Rounding can make a pool seem to hold everything, but no candidate is ever certain."""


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
        return np.column_stack([self.features, self.sources[:, _SEEN_COLUMNS] > 0])

    @property
    def outside(self) -> float:
        """The probability that the models leave for words that are not in the pool."""
        return max(1 - float(self.sources[:, :2].sum()) / 2, _LEAST_OUTSIDE)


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
