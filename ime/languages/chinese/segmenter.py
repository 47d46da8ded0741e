"""Splits Chinese text into words with jieba."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import lru_cache, partial

from ime.languages.chinese import text

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports the deprecated pkg_resources
    import jieba


class Segmenter:
    def __init__(self, counts: Iterable[tuple[str, int]] | None = None) -> None:
        """With jieba's dictionary, or with part of it, which loads faster and is smaller."""
        self._jieba = jieba.Tokenizer()
        # Not by `initialize`, which trusts a cache file in the shared temporary folder.
        if counts is None:
            known = self._jieba.gen_pfdict(self._jieba.get_dict_file())[0]
        else:
            known = dict(counts)
            beginnings = {word[:-1] for word in known}
            while beginnings := {b for b in beginnings if b and b not in known}:
                known |= dict.fromkeys(beginnings, 0)
                beginnings = {beginning[:-1] for beginning in beginnings}
        self._jieba.FREQ, self._jieba.total = known, sum(known.values()) + 1
        self._jieba.initialized = True
        self.counts: dict[str, int] = self._jieba.FREQ
        """Of each word, and zero for what only starts one."""
        self.cut = lru_cache(1024)(partial(_cut, self._jieba))

    def words(self, folded: str) -> list[str]:
        return text.words(folded, self.cut)

    def tokens(self, line: str) -> list[str]:
        return self.words(text.fold(line))


def _cut(tokenizer: jieba.Tokenizer, run: str) -> list[str]:
    """The likeliest words of a run of Han characters, by the dictionary alone."""
    route: dict[int, tuple[float, int]] = {}
    tokenizer.calc(run, tokenizer.get_DAG(run), route)
    words, start = [], 0
    while start < len(run):
        stop = route[start][1] + 1
        words.append(run[start:stop])
        start = stop
    return words


def guess_words(characters: str) -> Iterable[str]:
    """Split characters that are no known words by jieba's hidden Markov model."""
    return list(jieba.finalseg.cut(characters))
