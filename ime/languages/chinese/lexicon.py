"""The words that each row of pinyin syllables can stand for. All Chinese models share it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ime.core import paths
from ime.core.arrays import Array, spans
from ime.languages.chinese.text import LATIN
from ime.lm import tables
from ime.lm.mapped import mapped
from ime.lm.ngram import NGram

FOLDER = paths.MODELS / "pinyin"
FILE = "lexicon.npz"
ROOT = -1
STEPS_PER_NAT = 8
"""Log probabilities are kept in a byte."""
NOTHING = 255
"""The byte for a probability of zero."""
LOG_PROBS = np.append(-np.arange(NOTHING) / STEPS_PER_NAT, -np.inf)


class Weights(NamedTuple):
    """How the mainland, or Taiwan, uses each entry."""

    readings: Array
    """In signed steps: the log probability that the word is read, and chosen, this way."""
    frequencies: Array
    """The word's frequency by the word lists, as a place in LOG_PROBS."""


class Lexicon:
    """A trie over syllables, laid out as the n-gram's is. Each node has a run of entries.

    The capitals A to Z count as syllables, which spell English words and the T of T恤.
    """

    def __init__(self, folder: Path = FOLDER) -> None:
        path = self._path = folder / FILE
        with tables.load(path) as saved:

            def table(name: str, unpack: Callable[[Array], Array] = lambda array: array) -> Array:
                return mapped(path, name, lambda: unpack(saved[name]))

            self.syllables = tables.unpack(saved["syllables"])
            """Sorted, so that the syllables with a prefix are a range."""
            self._keys = table("key_steps", lambda steps: steps.cumsum(dtype=np.int32))
            self._starts = table("entry_counts", lambda n: np.append(0, n).cumsum(dtype=np.int32))
            self._characters = tables.unpack(saved["characters"])[0]
            self._texts = table("texts").data
            """All entries' characters, by their places in those. The shortest words come first."""
            counts = saved["words_by_length"].tolist()
            self._first_entries = [0, *accumulate(counts)]
            self._first_characters = [0, *accumulate(n * c for n, c in enumerate(counts, 1))]
            self.onward = table("onward")
            """For each node, the frequency of the best longer word, as a place in LOG_PROBS."""
            self.mainland, self.taiwan = (
                Weights(table(f"{region}_readings"), table(f"{region}_frequencies"))
                for region in ("mainland", "taiwan")
            )
            self._usual = table("usual")
            """The usual syllable of each code point, or -1."""

    def children(self, nodes: Array, first: Array, stop: Array) -> tuple[Array, Array]:
        """The nodes that syllables first..stop lead to, and which of `nodes` each came from."""
        base = (nodes + 1) * len(self.syllables)
        low = self._keys.searchsorted((base + first).astype(np.int32))
        sizes = self._keys.searchsorted((base + stop).astype(np.int32)) - low
        return spans(low, sizes), np.arange(len(nodes)).repeat(sizes)

    def entries(self, nodes: Array) -> tuple[Array, Array]:
        """The entries of the nodes, and which of `nodes` each belongs to."""
        starts = self._starts[nodes]
        sizes = self._starts[nodes + 1] - starts
        return spans(starts, sizes), np.arange(len(nodes)).repeat(sizes)

    def text(self, entry: int) -> str:
        length = bisect_right(self._first_entries, entry)
        start = (
            self._first_characters[length - 1] + (entry - self._first_entries[length - 1]) * length
        )
        return "".join([self._characters[n] for n in self._texts[start : start + length]])

    def numbers_in(self, ngram: NGram, ngram_path: Path) -> Array:
        """The n-gram's word for each entry."""

        def look_up() -> Array:
            texts = map(self.text, range(self._first_entries[-1]))
            tokens = (LATIN if text.isascii() else text for text in texts)
            return np.array(ngram.words.numbers(tokens, ngram.unknown), np.int32)

        return mapped(ngram_path, "entries", look_up, self._path.parent)

    def usual_syllables(self, word: str) -> list[str]:
        """The usual pinyin of the characters, or nothing if one has none."""
        numbers = [self._usual[ord(c)] if ord(c) < len(self._usual) else -1 for c in word]
        return [] if -1 in numbers else [self.syllables[n] for n in numbers]

    def spell(self, word: str) -> str:
        return "".join(self.usual_syllables(word))


@cache
def shipped() -> Lexicon:
    return Lexicon()
