"""Which spellings are real words, and how each is romanised. Every Hindi model shares these."""

from __future__ import annotations

from enum import IntEnum
from pathlib import Path

import numpy as np

from ime.core import paths
from ime.lm.ngram import LEVELS
from ime.lm.tries import MappedTrie

FOLDER = paths.MODELS / "devanagari"
WORDS_FILE, ROMANISATIONS_FILE = "words.npz", "romanisations.npz"


class Standing(IntEnum):
    UNKNOWN = 0
    MISSPELLED = 1
    RARE = 2
    COMMON = 3
    LISTED = 4
    """In a dictionary."""

    @property
    def is_sound(self) -> bool:
        return self >= Standing.COMMON


class Way(IntEnum):
    """How a word comes to be romanised so, and what the number beside it is."""

    IN_FULL = 0
    """The probability of the letters, given the word."""
    SHORTENED = 1
    """The same, given also that it is shortened."""
    IN_CHAT = 2
    """The share of all words of real messages that are this word with these letters."""


_STANDINGS, _WAYS = list(Standing), list(Way)


class Lexicon(MappedTrie):
    def __init__(self, folder: Path = FOLDER) -> None:
        super().__init__(folder / WORDS_FILE)
        self.folder = folder
        self._standings, self._frequencies = self.array("standings"), self.array("frequencies")

    def standing(self, word: str) -> Standing:
        number = self.trie.get(word)
        return Standing.UNKNOWN if number is None else _STANDINGS[self._standings[number]]

    def frequency(self, word: str) -> float:
        number = self.trie.get(word)
        return 0.0 if number is None else float(LEVELS[self._frequencies[number]])


class Romanisations(MappedTrie):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon.folder / ROMANISATIONS_FILE)
        self._lexicon = lexicon
        self._starts = self.array("sizes", lambda sizes: np.r_[0, sizes].cumsum(dtype=np.uint32))
        self._entries = self.array("entries", lambda planes: planes.T.copy().view("<u4").ravel())
        """From the lowest bit: a probability's level (8), the way (2), and the word's number."""

    def words(self, letters: str) -> list[tuple[str, Way, float]]:
        if (number := self.trie.get(letters)) is None:
            return []
        entries = self._entries[self._starts[number] : self._starts[number + 1]].tolist()
        word = self._lexicon.trie.restore_key
        return [(word(e >> 10), _WAYS[e >> 8 & 3], float(LEVELS[e & 255])) for e in entries]
