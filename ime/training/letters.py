"""Learns which Devanagari each Latin letter stands for, from pairs of spellings."""

from __future__ import annotations

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ime.core.errors import ImeError
from ime.core.scripts import DEVANAGARI_WORD
from ime.core.textfile import lines
from ime.languages.hindi.letter_model import FILE, SHAPES_FILE
from ime.languages.hindi.text import normalise
from ime.lm.ngram import BREAK, NGram
from ime.training import kneser_ney
from ime.training.corpus import Corpus

_ORDER = 6
_MOST = 3
"""Devanagari code points that one Latin letter may write, and the other way round."""
_FLAP = re.compile("[डढ]\u093c")
_OTHER_D = re.compile("[दध]|[डढ](?!\u093c)")
Pair = tuple[str, str]
Probabilities = defaultdict[str, float]


def read_pairs(paths: Sequence[Path]) -> list[Pair]:
    """Lines of `latin<TAB>devanagari`. A third column may say how many people spelled it so."""
    pairs = []
    for path in paths:
        rows = csv.reader(map(str.lower, lines(path)), delimiter="\t")
        found = [
            (row[0].strip(), normalise(row[1].strip()))
            for row in rows
            if len(row) > 1
            and re.fullmatch("[a-z]+", row[0].strip())
            and DEVANAGARI_WORD.fullmatch(row[1].strip())
            for _ in range(min(int(row[2]), 20) if row[2:] and row[2].isdecimal() else 1)
        ]
        if not found:
            raise ImeError(f"{path} has no lines of the form latin<TAB>devanagari.")
        pairs += found
    return pairs


def with_flaps_as_r(pairs: Sequence[Pair]) -> list[Pair]:
    """Many write `larka` for लड़का, but the lists of pairs nearly always have `ladka`."""
    flapped = [pair for pair in pairs if _FLAP.search(pair[1]) and not _OTHER_D.search(pair[1])]
    respelled = [(re.sub("r?d+", "r", latin), word) for latin, word in flapped if "d" in latin]
    return [*pairs, *respelled[::2]]


def train(pairs: Sequence[Pair], folder: Path) -> None:
    _model(_aligned(with_flaps_as_r(pairs)), _ORDER).save(folder / FILE)


def reverse_model(pairs: Sequence[Pair], order: int) -> NGram:
    """Each of its words is one Devanagari code point and the Latin letters, if any, for it."""
    return _model(_aligned([(word, latin) for latin, word in pairs]), order)


def train_shapes(pairs: Sequence[Pair], folder: Path) -> None:
    _model([word for _, word in pairs], _ORDER - 1).save(folder / SHAPES_FILE)


def _aligned(pairs: Sequence[Pair]) -> list[tuple[str, ...]]:
    """Each pair as tokens: a letter of its first side, and what that writes of the second."""
    distinct = list(dict.fromkeys(pairs))
    sample = random.Random(0).sample(distinct, min(len(distinct), 12_000))
    probabilities: Probabilities = defaultdict(lambda: 1.0)
    for _ in range(5):
        probabilities = _reestimate(sample, probabilities)
    aligned = {pair: _align(*pair, probabilities) for pair in distinct}
    return [aligned[pair] for pair in pairs if aligned[pair]]


def _model(rows: Sequence[Sequence[str]], order: int) -> NGram:
    numbers = {BREAK: 0}
    ids = [
        numbers.setdefault(token, len(numbers)) for row in rows for token in (*BREAK * order, *row)
    ]
    corpus = Corpus(
        list(numbers), np.array([*ids, 0]), np.array([0, len(ids) + 1]), np.ones(1, "f4")
    )
    return kneser_ney.estimate(corpus, order, 600_000, np.bincount(ids) > len(ids) // 600_000)


def _steps(source: str, target: str) -> Iterator[tuple[int, int, int, str]]:
    """Letter i writes target[start:stop], which makes this token."""
    for i, letter in enumerate(source):
        least = len(target) - _MOST * (len(source) - i)
        for start in range(max(0, least), min(len(target), _MOST * i) + 1):
            for stop in range(start, min(len(target), start + _MOST) + 1):
                yield i, start, stop, letter + target[start:stop]


def _reestimate(pairs: Sequence[Pair], probabilities: Probabilities) -> Probabilities:
    """One round of expectation and maximisation."""
    counts: Probabilities = defaultdict(float)
    for source, target in pairs:
        steps = [(*step, probabilities[step[3]]) for step in _steps(source, target)]
        ahead = [[0.0] * (len(target) + 1) for _ in range(len(source) + 1)]
        behind = [row.copy() for row in ahead]
        ahead[0][0] = behind[-1][-1] = 1.0
        for i, start, stop, _, probability in steps:
            ahead[i + 1][stop] += ahead[i][start] * probability
        if total := ahead[-1][-1]:
            for i, start, stop, token, probability in reversed(steps):
                onward = probability * behind[i + 1][stop]
                behind[i][start] += onward
                counts[token] += ahead[i][start] * onward / total
    total = sum(counts.values())
    return defaultdict(lambda: 1e-9, {t: n / total for t, n in counts.items() if n / total > 1e-9})


def _align(source: str, target: str, probabilities: Probabilities) -> tuple[str, ...]:
    best: dict[tuple[int, int], tuple[float, tuple[str, ...]]] = {(0, 0): (1.0, ())}
    for i, start, stop, token in _steps(source, target):
        if before := best.get((i, start)):
            probability = before[0] * probabilities.get(token, 1e-9)
            if probability > best.get((i + 1, stop), (0.0,))[0]:
                best[i + 1, stop] = probability, (*before[1], token)
    return best.get((len(source), len(target)), (0.0, ()))[1]
