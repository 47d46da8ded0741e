"""A large sorted list of words, in a trie. As Python strings they take ten times the memory."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from ime.core.arrays import Array
from ime.lm.mapped import mapped


class Vocabulary:
    """A word's number is its place in sorted order, so the words with a prefix are a range."""

    def __init__(self, trie: Trie, keys: Array) -> None:
        """`keys` has the trie's own number for each word."""
        numbers = np.empty_like(keys)
        numbers[keys] = np.arange(len(keys))
        self._trie = trie
        self._keys, self._numbers = keys.data, numbers.data  # these give plain ints, and quickly

    @classmethod
    def of(cls, words: list[str]) -> Vocabulary:
        """From distinct words in sorted order."""
        trie = Trie(words)
        return cls(trie, np.fromiter(map(trie.key_id, words), np.int32))

    @classmethod
    def mapped(cls, path: Path, read_words: Callable[[], list[str]]) -> Vocabulary:
        """The words of a model file, which are read only if the cache does not have their trie."""
        built = cache(lambda: cls.of(read_words()))
        trie = mapped(path, "trie", lambda: np.frombuffer(built()._trie.tobytes(), np.uint8))
        keys = mapped(path, "trie_keys", lambda: np.asarray(built()._keys))
        return cls(Trie().frombytes(trie.tobytes()), keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, number: int) -> str:
        word: str = self._trie.restore_key(self._keys[number])
        return word

    def __iter__(self) -> Iterator[str]:
        return map(self._trie.restore_key, self._keys)

    def numbers(self, words: Iterable[str], missing: int) -> list[int]:
        numbers = self._numbers
        return [missing if key is None else numbers[key] for key in map(self._trie.get, words)]

    def starting(self, prefix: str) -> slice:
        if not self.begins(prefix):
            return slice(0, 0)
        return self.between(prefix, prefix)

    def between(self, first: str, last: str) -> slice:
        """The words that start with either of these, or with anything between them."""
        keys, word = self._keys, self._trie.restore_key
        start = bisect_left(keys, first, key=word)
        return slice(start, bisect_left(keys, last + "\U0010ffff", start, key=word))

    def begins(self, prefix: str) -> bool:
        """Whether any word starts with this."""
        return next(self._trie.iterkeys(prefix), None) is not None

    def openings(self, text: str) -> list[tuple[str, int]]:
        """The words that the text starts with, and their numbers."""
        return [(w, self._numbers[key]) for w, key in self._trie.iter_prefixes_with_ids(text)]
