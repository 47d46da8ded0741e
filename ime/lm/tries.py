"""A model file that holds a trie, and arrays by the numbers of its keys. All of it is mapped."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from ime.core.arrays import Array
from ime.lm import tables
from ime.lm.mapped import mapped


class MappedTrie:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._bytes = self.array("trie")  # the trie reads them, but does not keep them alive
        self.trie = Trie().map(self._bytes)

    @staticmethod
    def save(path: Path, trie: Trie, **arrays: Array) -> None:
        tables.save(path, trie=np.frombuffer(trie.tobytes(), np.uint8), **arrays)

    def array(self, name: str, unpack: Callable[[Array], Array] = np.asarray) -> Array:
        def read() -> Array:
            with tables.load(self._path) as saved:
                return unpack(saved[name])

        with tables.reading(self._path):
            return mapped(self._path, name, read)
