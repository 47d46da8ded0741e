"""The corpus as the network reads it: tokens, word ends, and batches in a repeatable order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ime.core.arrays import spans
from ime.languages.hindi.text import rare_class
from ime.lm.ngram import BREAK, UNKNOWN
from ime.training.corpus import Corpus


@dataclass
class Spelling:
    """The network's vocabulary, and each corpus word's tokens in it."""

    vocabulary: list[str]
    starts: NDArray[np.int64]
    tokens: NDArray[np.int32]

    @classmethod
    def commonest(cls, corpus: Corpus, size: int, whole_words: bool = False) -> Spelling:
        """With a vocabulary of the corpus's `size` commonest characters, or words."""
        frequencies = corpus.frequencies()
        common = {corpus.words[i] for i in np.argsort(-frequencies, kind="stable")[:size]}
        counts: Counter[str] = Counter()
        for word, frequency in zip(corpus.words, frequencies, strict=True):
            for token in _tokens(word, common, whole_words):
                counts[token] += frequency
        tokens = [BREAK, UNKNOWN, *(token for token, _ in counts.most_common(size))]
        return cls.within(corpus, list(dict.fromkeys(tokens)), whole_words)

    @classmethod
    def within(cls, corpus: Corpus, vocabulary: list[str], whole_words: bool) -> Spelling:
        number = {token: i for i, token in enumerate(vocabulary)}
        spelled = [
            [number.get(token, number[UNKNOWN]) for token in _tokens(word, number, whole_words)]
            for word in corpus.words
        ]
        starts = np.cumsum([0, *map(len, spelled)])
        return cls(vocabulary, starts, np.fromiter((t for s in spelled for t in s), np.int32))

    def spell(self, ids: NDArray[np.int32]) -> NDArray[np.int32]:
        """Twice each token's number, plus one where it ends a word."""
        lengths = np.diff(self.starts)[ids]
        coded = self.tokens[spans(self.starts[ids], lengths)] * 2
        coded[lengths.cumsum() - 1] += 1
        return coded

    def frequencies(self, corpus: Corpus) -> NDArray[np.float64]:
        weights = np.repeat(corpus.frequencies(), np.diff(self.starts))
        counts = np.bincount(self.tokens, weights, len(self.vocabulary)) + 0.5
        return np.asarray(counts / counts.sum())


def _tokens(word: str, known: Container[str], whole_words: bool) -> Sequence[str]:
    if not whole_words:
        return list(word)
    return [word if word in known else rare_class(word)]


def cut(coded: NDArray[np.int32], rows: int, steps: int) -> Iterator[NDArray[np.int32]]:
    """Batches whose rows go on from the batch before. Each has the token before and after."""
    coded = np.resize(coded, max(len(coded), rows * (steps + 2)))
    table = coded[: len(coded) // rows * rows].reshape(rows, -1)
    for start in range(0, table.shape[1] - steps - 1, steps):
        yield table[:, start : start + steps + 2]


def batches(
    corpus: Corpus, spelling: Spelling, rows: int, steps: int
) -> Iterator[NDArray[np.int32]]:
    """Shuffled passages without end. A passage of weight w comes back every 1/w rounds."""
    random = np.random.default_rng(0)
    phase = random.random(len(corpus.weights))
    rate = corpus.weights / corpus.weights.max()
    for turn in count():
        due = np.flatnonzero(np.floor(phase + rate * (turn + 1)) > np.floor(phase + rate * turn))
        if len(due):
            yield from cut(spelling.spell(corpus.select(random.permutation(due)).ids), rows, steps)
