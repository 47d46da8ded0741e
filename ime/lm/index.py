"""A model file that holds texts under short keys, in a trie."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from ime.lm import tables


class Index:
    def __init__(self, path: Path) -> None:
        with tables.load(path) as saved:
            self._trie = Trie().frombytes(saved["trie"].tobytes())

    @staticmethod
    def save(path: Path, rows: Iterable[tuple[str, str]]) -> None:
        trie = Trie([f"{key}\t{value}" for key, value in rows])
        tables.save(path, trie=np.frombuffer(trie.tobytes(), np.uint8))

    def values(self, key: str) -> list[str]:
        """In sorted order."""
        return sorted(row[len(key) + 1 :] for row in self._trie.iterkeys(key + "\t"))

    def starting(self, prefix: str) -> list[list[str]]:
        """Each key that starts with this, with a value of it."""
        return [row.split("\t") for row in self._trie.iterkeys(prefix)]
