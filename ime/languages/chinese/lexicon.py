"""The words that each row of pinyin syllables can stand for."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ime.core.arrays import Array, spans
from ime.lm import tables

FILE = "pinyin.npz"
_SAVED_AS = {name: name for name in ("keys", "starts", "words", "usual", "counts")}
_SAVED_AS["log_probs"] = "costs"


@dataclass
class Lexicon:
    """A trie over syllables, laid out as the n-gram's is. Each node has a run of entries."""

    syllables: list[str]
    """Sorted, so that the syllables with a prefix are a range."""
    keys: Array
    starts: Array
    """Where each node's entries start."""
    words: Array
    """Each entry's number in the n-gram, or minus the code point of a character not in it."""
    log_probs: Array
    """The log probability that the entry's word is read this way."""
    usual: Array
    """The usual syllable of each code point, or -1."""
    counts: Array
    """jieba's count for each word of the n-gram."""

    def children(self, nodes: Array, first: Array, stop: Array) -> tuple[Array, Array]:
        """The nodes that syllables first..stop lead to, and which of `nodes` each came from."""
        base = (nodes + 1) * len(self.syllables)
        low, high = self.keys.searchsorted(base + first), self.keys.searchsorted(base + stop)
        return spans(low, high - low), np.arange(len(nodes)).repeat(high - low)

    def entries(self, nodes: Array) -> tuple[Array, Array]:
        """The entries of the nodes, and which of `nodes` each belongs to."""
        sizes = self.starts[nodes + 1] - self.starts[nodes]
        return spans(self.starts[nodes], sizes), np.arange(len(nodes)).repeat(sizes)

    def spell(self, word: str) -> str:
        """The usual pinyin of the characters, or nothing if one has none."""
        numbers = [self.usual[ord(c)] if ord(c) < len(self.usual) else -1 for c in word]
        return "" if -1 in numbers else "".join(self.syllables[n] for n in numbers)

    def save(self, folder: Path) -> None:
        arrays = {name: getattr(self, field) for field, name in _SAVED_AS.items()}
        tables.save(folder / FILE, syllables=tables.pack(self.syllables), **arrays)

    @classmethod
    def load(cls, folder: Path) -> Lexicon:
        with tables.load(folder / FILE) as saved:
            arrays = {field: saved[name] for field, name in _SAVED_AS.items()}
            return cls(tables.unpack(saved["syllables"]), **arrays)
