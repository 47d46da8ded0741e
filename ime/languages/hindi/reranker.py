"""Sharma and Gopalani, "An Approach for Predicting Related Word for the Hindi Language".

CBOW vectors find near words, and part-of-speech rules say which of them to recommend. Here that
gives related words as in the paper, and the features that rank next words again.
"""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

import numpy as np

from ime.core.arrays import Array
from ime.languages.hindi import rules
from ime.languages.hindi.tagger import Tagger
from ime.languages.hindi.vectors import Vectors
from ime.lm.ngram import BREAK, NGram

FEATURES = ["cbow_last_word", "cbow_topic", "pos_rule"]
_NEAREST = 100
"""As in the paper."""
_TOPIC_WORDS = 40
"""About two sentences."""
_COMMON = 1e-4
"""A word this frequent counts half towards the topic, and rarer words more."""
_TAGGED_WORDS = 5
"""The tagger looks two tags back, so earlier words hardly change the last tag."""


class Reranker:
    def __init__(self, folder: Path, ngram: NGram) -> None:
        self.vectors, self.tagger, self._ngram = Vectors.load(folder), Tagger.load(folder), ngram
        self._tag = lru_cache(4)(self.tagger.tag)  # each key of a word has the same words before it

    def related(self, history: list[str]) -> dict[str, float]:
        """The words nearest the last one, and their cosines. Those that a rule names are first."""
        if (number := self._ngram.number(history[-1])) == self._ngram.unknown:
            return {}
        nearest = {self._ngram.words[i]: c for i, c in self.vectors.nearest(number, _NEAREST)}
        original = self._tags(history)[-1]
        tags = dict(zip(nearest, self.tagger.tag_next([], list(nearest)), strict=True))
        order = sorted(nearest, key=lambda word: not rules.recommends(original, tags[word]))
        return {word: nearest[word] for word in order}

    def cosines(self, word: str, others: list[str]) -> list[float]:
        """Zero for a word that has no vector."""
        numbers = self._ngram.numbers([word, *others])
        vectors = self.vectors.of(numbers) * (numbers != self._ngram.unknown)[:, None]
        return list(map(float, vectors[1:] @ vectors[0]))

    def features(self, history: list[str], words: list[str], numbers: Array) -> Array:
        """A row for each word that may come next, and a column for each of FEATURES."""
        earlier = self._ngram.numbers(history[-_TOPIC_WORDS:])
        context = self.vectors.of(earlier)
        topic = (_COMMON / (_COMMON + self._ngram.frequency[earlier])) @ context
        topic /= np.linalg.norm(topic) + 1e-6
        named = [False] * len(words)
        if tags := self._tags(history):
            named = [rules.recommends(tags[-1], tag) for tag in self.tagger.tag_next(tags, words)]
        vectors = self.vectors.of(numbers)
        return np.column_stack([vectors @ context[-1], vectors @ topic, named])

    def _tags(self, history: list[str]) -> list[str]:
        """Of the last words of the unfinished sentence."""
        recent = history[-_TAGGED_WORDS:]
        start = max((i + 1 for i, word in enumerate(recent) if word in (BREAK, "।")), default=0)
        return self._tag(tuple(recent[start:]))
