"""Estimates a pruned Kneser-Ney model from weighted text."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ime.core.arrays import Array
from ime.lm.ngram import BREAK, UNKNOWN, NGram, to_levels
from ime.lm.vocabulary import Vocabulary
from ime.training.corpus import Corpus


@dataclass
class _Level:
    """The distinct n-grams of one length."""

    parent: Array
    """The n-gram without its last word, in the level below."""
    suffix: Array
    """The n-gram without its first word, likewise."""
    word: Array
    count: Array
    weight: Array
    """The mean weight of the text it came from."""
    kept: Array


def estimate(corpus: Corpus, order: int, size: int, known: Array | None = None) -> NGram:
    """Keep the `size` n-grams that add the most. Words not marked in `known` count as one."""
    spelled = corpus.words
    if known is not None:
        spelled = [word if keep else UNKNOWN for word, keep in zip(spelled, known, strict=True)]
    words = sorted({*spelled, BREAK, UNKNOWN})
    number = {word: i for i, word in enumerate(words)}
    text = np.array([number[word] for word in spelled], np.int64)[corpus.ids]
    levels = _count(text, corpus.word_weights(), len(words), order)
    _prune(levels, size)
    owns, backoffs = _smooth(levels)

    keys, nodes, start = [], np.array([-1]), 0
    for level in levels:
        keys.append((nodes[level.parent[level.kept]] + 1) * len(words) + level.word[level.kept])
        nodes = start + np.cumsum(level.kept) - 1
        start += len(keys[-1])
    frequency = levels[0].count * levels[0].weight

    def kept(values: list[Array]) -> Array:
        return to_levels(np.concatenate([v[x.kept] for v, x in zip(values, levels, strict=True)]))

    return NGram(
        Vocabulary.of(words),
        order,
        np.concatenate(keys),
        kept(owns),
        kept([*backoffs[1:], np.ones(len(levels[-1].word))]),
        frequency / frequency.sum(),
    )


def _count(text: Array, weights: Array, size: int, order: int) -> list[_Level]:
    def level(parent: Array, suffix: Array, word: Array, at: Array) -> _Level:
        count = np.maximum(np.bincount(at, minlength=len(word)), 1)
        weight = np.maximum(np.bincount(at, weights[: len(at)], len(word)) / count, 1e-3)
        kept = np.ones(len(word), bool)
        return _Level(parent, suffix, word, count.astype(np.int32), weight.astype(np.float32), kept)

    root = np.zeros(size, np.int32)
    levels, at = [level(root, root, np.arange(size), text)], text
    for n in range(1, order):
        keys, here = np.unique(at[:-1] * size + text[n:], return_inverse=True)
        suffix = np.empty(len(keys), np.int32)
        suffix[here] = at[1:]
        parent, word = (part.astype(np.int32) for part in np.divmod(keys, size))
        levels.append(level(parent, suffix, word, here))
        at = here
    return levels


def _smooth(levels: list[_Level]) -> tuple[list[Array], list[Array]]:
    """Each n-gram's own share, and each history's backoff.

    A lower order counts the histories that it follows. A pruned n-gram hands its whole count
    down instead, because the lower order now answers for it.
    """
    owns, backoffs = [], []
    count, weight = levels[-1].count.astype(np.float64), levels[-1].weight
    for level, below in zip(levels[:0:-1], levels[-2::-1], strict=True):
        size = len(below.word)
        total = np.bincount(level.parent, count * weight, size)
        own = (count - _discounts(count)) * weight * level.kept / total[level.parent]
        owns.append(own.astype(np.float32))
        backoffs.append((1 - np.bincount(level.parent, own, size)).astype(np.float32))
        handed = np.where(level.kept, 1, count)
        count = np.maximum(np.bincount(level.suffix, handed, size), 1)
        weight = np.maximum(np.bincount(level.suffix, handed * weight, size) / count, 1e-3)
    owns.append((count * weight / (count * weight).sum()).astype(np.float32))
    return owns[::-1], [np.ones(1), *backoffs[::-1]]


def _discounts(count: Array) -> Array:
    """Chen and Goodman's three discounts, for counts of one, two and more."""
    capped = np.minimum(count, 5).astype(np.int8)
    n = np.bincount(capped, minlength=6) + 1.0
    y = n[1] / (n[1] + 2 * n[2])
    table = [0.0, *(np.clip(k - (k + 1) * y * n[k + 1] / n[k], 0.1, k - 0.05) for k in (1, 2, 3))]
    return np.asarray(np.array(table)[np.minimum(capped, 3)])


def _prune(levels: list[_Level], size: int) -> None:
    if sum(len(level.word) for level in levels[1:]) <= size:
        return
    owns, backoffs = _smooth(levels)
    probability, gains = owns[0], []
    for level, own, backoff in zip(levels[1:], owns[1:], backoffs[1:], strict=True):
        without = backoff[level.parent] * probability[level.suffix]
        probability = own + without
        gains.append(
            (level.weight * (level.count - 0.85) * np.log(probability / without)).astype("f4")
        )
    least = np.partition(np.concatenate(gains), -size)[-size]
    for level, gain in zip(levels[1:], gains, strict=True):
        level.kept = gain > least
    for level, below in zip(levels[:1:-1], levels[-2:0:-1], strict=True):
        below.kept[level.parent[level.kept]] = True
