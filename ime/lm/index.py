"""A model file that holds texts under short keys, in a trie."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from marisa_trie import Trie

from ime.lm.tries import MappedTrie


class Index(MappedTrie):
    @staticmethod
    def write(path: Path, rows: Iterable[tuple[str, str]]) -> None:
        MappedTrie.save(path, Trie([f"{key}\t{value}" for key, value in rows]))

    def values(self, key: str) -> list[str]:
        """In sorted order."""
        return sorted(row[len(key) + 1 :] for row in self.trie.iterkeys(key + "\t"))

    def starting(self, prefix: str) -> list[list[str]]:
        """Each key that starts with this, with a value of it."""
        return [row.split("\t") for row in self.trie.iterkeys(prefix)]


@cache
def shipped(path: Path) -> Index:
    """Opened when it is first needed, and then kept."""
    return Index(path)
