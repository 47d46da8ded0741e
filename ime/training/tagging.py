"""Trains and scores the TnT tagger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from ime.core.arrays import Array
from ime.core.errors import ImeError
from ime.core.textfile import lines
from ime.languages.hindi.tagger import ENDING, LONGEST_ENDING, Tagger
from ime.languages.hindi.text import tokens

Sentence = list[tuple[str, str]]
_RARE = 5
"""Words seen at most this often stand for the unknown ones, which are tagged by their endings."""
_ENDING_SMOOTHING, _WORD_SMOOTHING = 6, 0.3
"""Counts lent by the next shorter ending. A word's own tags are far surer than an ending's."""


def read_treebank(path: Path) -> list[Sentence]:
    """Lines of `word<TAB>tag`, with a blank line between sentences."""
    rows = [line.split("\t") if line else [] for line in lines(path)]
    if wrong := next((number for number, row in enumerate(rows, 1) if len(row) == 1), 0):
        raise ImeError(f"{path}, line {wrong}: expected a word, a tab and a tag.")
    return [
        [("".join(tokens(row[0])) or row[0], row[1].strip()) for row in sentence]
        for filled, sentence in groupby(rows, bool)
        if filled
    ]


def train(sentences: Sequence[Sentence]) -> Tagger:
    tags = ["", *sorted({tag for sentence in sentences for _, tag in sentence})]
    size = len(tags)
    triples = np.zeros((size, size, size))
    counts: defaultdict[str, Array] = defaultdict(lambda: np.zeros(size))
    for sentence in sentences:
        a = b = 0
        for word, tag in sentence:
            c = tags.index(tag)
            triples[a, b, c] += 1
            counts[word][c] += 1
            a, b = b, c
    prior = (triples.sum((0, 1)) + 1e-6) / (triples.sum() + 1e-6)

    endings: defaultdict[str, Array] = defaultdict(lambda: np.zeros(size))
    for word, count in counts.items():
        if count.sum() > _RARE:
            continue
        for length in range(min(len(word), LONGEST_ENDING) + 1):
            endings[word[len(word) - length :]] += count
    guesses = {"": (endings[""] + prior) / (endings[""].sum() + 1)}
    for ending in sorted(endings, key=len)[1:]:  # each ending leans on the next shorter one
        guesses[ending] = (endings[ending] + _ENDING_SMOOTHING * guesses[ending[1:]]) / (
            endings[ending].sum() + _ENDING_SMOOTHING
        )
    entries = {ENDING + ending: guess for ending, guess in guesses.items()}
    for word, count in counts.items():
        guess = guesses.get(word[-2:], guesses[""])
        entries[word] = (count + _WORD_SMOOTHING * guess) / (count.sum() + _WORD_SMOOTHING)
    emissions = np.log(np.array(list(entries.values())) / prior + 1e-5).round(1).astype(np.float16)
    emissions[:, 0] = -1000
    return Tagger.of(tags, _transitions(triples), list(entries), emissions)


def _transitions(triples: Array) -> Array:
    """Trigrams, bigrams and unigrams, weighted by deleted interpolation."""
    orders = [triples.sum((0, 1), keepdims=True), triples.sum(0, keepdims=True), triples]
    totals = [count.sum(2, keepdims=True) for count in orders]
    deleted = [(n - 1) / np.maximum(total - 1, 1) for n, total in zip(orders, totals, strict=True)]
    winners = np.argmax(np.broadcast_arrays(*deleted), 0)
    weights = np.bincount(winners.ravel(), triples.ravel(), 3) / max(triples.sum(), 1)
    mixed = sum(w * n / np.maximum(t, 1) for w, n, t in zip(weights, orders, totals, strict=True))
    return np.asarray(np.log(mixed + 1e-9), np.float32)


def accuracy(tagger: Tagger, sentences: Sequence[Sentence]) -> float:
    right = [
        found == tag
        for sentence in sentences
        for found, (_, tag) in zip(
            tagger.tag([word for word, _ in sentence]), sentence, strict=True
        )
    ]
    return sum(right) / len(right)
