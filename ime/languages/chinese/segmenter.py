"""Splits Chinese text into words with jieba."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np

from ime.core.arrays import Array
from ime.languages.chinese import text
from ime.lm import tables
from ime.lm.vocabulary import Vocabulary

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports the deprecated pkg_resources
    import jieba

FILE = "pinyin.npz"
"""In a model's folder: jieba's count of each word of its n-gram."""
_LONGEST = 16
"""Characters in the longest word of jieba's dictionary."""


class Dictionary:
    """Words and jieba's counts of them. A word with a count of zero is never cut out."""

    def __init__(self, words: Vocabulary, counts: Array) -> None:
        self.words, self._counts, self._total = words, counts.data, int(counts.sum()) + 1

    @classmethod
    def of_jieba(cls) -> Dictionary:
        """Not by `initialize`, which trusts a cache file in the shared temporary folder."""
        counts, _ = jieba.Tokenizer.gen_pfdict(jieba.Tokenizer().get_dict_file())
        words = sorted(word for word in counts if counts[word])
        return cls(Vocabulary.of(words), np.array([counts[word] for word in words], np.int32))

    @classmethod
    def load(cls, folder: Path, words: Vocabulary) -> Dictionary:
        with tables.load(folder / FILE) as saved:
            return cls(words, saved["counts"])

    def save_counts(self, words: Vocabulary, folder: Path) -> None:
        tables.save(folder / FILE, counts=np.array(self.counts(words), np.int32))

    def counts(self, words: Iterable[str]) -> list[int]:
        return [self._counts[n] if n >= 0 else 0 for n in self.words.numbers(words, -1)]

    def cut(self, run: str) -> list[str]:
        """The likeliest words of a run of Han characters. jieba is given just those in it."""
        tokenizer = jieba.Tokenizer()
        tokenizer.total = self._total
        ends: dict[int, list[int]] = {}
        for start in range(len(run)):
            found = []
            for word, number in self.words.openings(run[start : start + _LONGEST]):
                if count := self._counts[number]:
                    tokenizer.FREQ[word] = count
                    found.append(start + len(word) - 1)
            ends[start] = found or [start]
        route: dict[int, tuple[float, int]] = {}
        tokenizer.calc(run, ends, route)
        words, start = [], 0
        while start < len(run):
            stop = route[start][1] + 1
            words.append(run[start:stop])
            start = stop
        return words


class Segmenter:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.cut = lru_cache(1024)(dictionary.cut)

    def words(self, folded: str) -> list[str]:
        return text.words(folded, self.cut)

    def tokens(self, line: str) -> list[str]:
        return self.words(text.fold(line))


def guess_words(characters: str) -> Iterable[str]:
    """Split characters that are no known words by jieba's hidden Markov model."""
    return list(jieba.finalseg.cut(characters))
