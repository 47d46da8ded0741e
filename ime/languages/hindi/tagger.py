"""TnT (Brants, 2000): a trigram hidden Markov model that guesses unknown words by their endings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from ime.core.arrays import Array
from ime.lm import tables

FILE = "tagger.npz"
ENDING = "-"
"""Marks an entry that stands for the rare words with that ending."""
LONGEST_ENDING = 4


@dataclass
class Tagger:
    tags: list[str]
    """The first is the edge of a sentence."""
    transitions: Array
    """[a, b, c] is the log probability of tag c after a and b."""
    entries: Trie
    """As Python strings they would take 4 MB."""
    emissions: Array
    """For each entry and tag, log P(tag | entry) / P(tag)."""

    @classmethod
    def of(
        cls, tags: list[str], transitions: Array, entries: list[str], emissions: Array
    ) -> Tagger:
        trie = Trie(entries)
        return cls(tags, transitions, trie, emissions[np.argsort([trie[e] for e in entries])])

    def emit(self, words: Sequence[str]) -> Array:
        rows = self.entries

        def row(word: str) -> int:
            endings = (ENDING + word[-n:] for n in range(LONGEST_ENDING, 0, -1))
            entry = word if word in rows else next(filter(rows.__contains__, endings), ENDING)
            return int(rows[entry])

        return self.emissions[[row(word) for word in words]].astype(np.float32)

    def tag(self, words: Sequence[str]) -> list[str]:
        """The likeliest tags of a sentence, which may be unfinished."""
        best = np.full(self.transitions.shape[:2], -np.inf, np.float32)
        best[0, 0] = 0
        pointers = []
        for emission in self.emit(words):
            paths = best[:, :, None] + self.transitions
            pointers.append(paths.argmax(0))
            best = paths.max(0) + emission
        earlier, last = divmod(int(best.argmax()), len(self.tags))
        found = []
        for pointer in reversed(pointers):
            found.append(self.tags[last])
            earlier, last = pointer[earlier, last], earlier
        return found[::-1]

    def tag_next(self, before: Sequence[str], words: Sequence[str]) -> list[str]:
        """The likeliest tag of each word, were it to follow the tags `before`."""
        a, b = [0, 0, *map(self.tags.index, before)][-2:]
        return [self.tags[i] for i in (self.emit(words) + self.transitions[a, b]).argmax(1)]

    def save(self, folder: Path) -> None:
        tables.save(
            folder / FILE,
            tags=tables.pack(self.tags),
            transitions=self.transitions,
            entries=tables.pack(list(map(self.entries.restore_key, range(len(self.entries))))),
            emissions=self.emissions,
        )

    @classmethod
    def load(cls, folder: Path) -> Tagger:
        with tables.load(folder / FILE) as saved:
            tags, entries = tables.unpack(saved["tags"]), tables.unpack(saved["entries"])
            return cls.of(tags, saved["transitions"], entries, saved["emissions"])
