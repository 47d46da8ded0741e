"""The CBOW word vectors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ime.core.arrays import Array, largest
from ime.lm import tables
from ime.lm.mapped import mapped

FILE = "vectors.npz"


@dataclass
class Vectors:
    words: Array
    """Each row's word, as its number in the n-gram's vocabulary. Sorted."""
    rows: Array
    """In int8. Times `scale`, each has length one."""
    scale: Array

    def of(self, words: Sequence[int] | Array) -> Array:
        """A row a word; zeros for a word that has no vector."""
        at = np.minimum(self.words.searchsorted(words), len(self.words) - 1)
        return np.asarray(self.rows[at] * (self.scale[at] * (self.words[at] == words))[:, None])

    def nearest(self, word: int, count: int) -> list[tuple[int, float]]:
        """Other words by cosine, nearest first."""
        vector = self.of([word])[0]
        if not vector.any():
            return []
        blocks = np.array_split(self.rows, 64)  # to float a block at a time, which stays in cache
        cosines = np.concatenate([block @ vector for block in blocks]) * self.scale
        found = [(int(self.words[i]), float(cosines[i])) for i in largest(cosines, count + 1)]
        return [pair for pair in found if pair[0] != word][:count]

    def save(self, folder: Path) -> None:
        tables.save(folder / FILE, **vars(self))

    @classmethod
    def load(cls, folder: Path) -> Vectors:
        with tables.load(folder / FILE) as saved:
            return cls(
                saved["words"], mapped(folder / FILE, "rows", lambda: saved["rows"]), saved["scale"]
            )
