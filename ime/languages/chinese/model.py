"""Chinese prediction and conversion."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from operator import itemgetter
from os.path import commonprefix
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from ime.core.candidate import Candidate, Conversion
from ime.languages.chinese.association import associate
from ime.languages.chinese.conversion import Converter
from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.segmenter import Segmenter, guess_words
from ime.languages.chinese.text import WORD, fold
from ime.languages.model import Language
from ime.lm.blend import Habits, Pool, Reading, evidence
from ime.lm.ngram import BREAK
from ime.lm.predictor import Key
from ime.lm.tables import Array, largest

_HALF_TYPED = 3
"""The most characters of an unfinished word that are looked for."""


class _Case(NamedTuple):
    reading: Reading
    among: slice
    """The words that could finish it."""
    chances: Array
    """The n-gram's probability of each of them, this reading's own included."""
    recalled: list[str]


class Chinese(Language):
    NAME, WORD, GAP, WIDTH = "Chinese", WORD, "", 10
    FEATURES: ClassVar = ["one_character", "three_or_more", "completion"]

    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(folder, device)
        lexicon = Lexicon.load(folder)
        self.segmenter = Segmenter(zip(self.ngram.words, lexicon.counts.tolist(), strict=True))
        self.converter = Converter(lexicon, self.ngram, self.predictor)
        self._words = slice(self.ngram.starting("\u3400").start, self.ngram.starting("\u9fff").stop)
        self._common = {self.ngram.words[i] for i in np.flatnonzero(self.ngram.frequency > 4e-5)}

    def key(self, text: str) -> Key:
        return self.predictor.context(fold(text[-400:]), 32, 80)

    def predict(self, text: str, width: int, habits: Habits | None) -> Iterator[Candidate]:
        return (Candidate(ending, 0, chance) for ending, chance in self.ranked(text, width, habits))

    def convert(
        self, text: str, letters: str, habits: Habits | None, fuzzy: frozenset[str]
    ) -> Iterator[Conversion]:
        history = [BREAK, *self.segmenter.tokens(text)]
        return self.converter.convert(history, self.key(text), letters, habits, fuzzy)

    def words(self, line: str) -> list[str]:
        return self.segmenter.tokens(line)

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]:
        loose = "".join([word if len(word) == 1 else " " for word in words])
        for run in WORD.finditer(loose):
            if len(run[0]) > 1 and not self._common.issuperset(run[0]):
                start = run.start()
                for word in guess_words(run[0]):
                    if len(word) > 1 and not self._common.issuperset(word):
                        yield start, word
                    start += len(word)

    def spelling(self, word: str) -> str:
        unknown = len(word) > 1 and self.ngram.number(word) == self.ngram.unknown
        return self.converter.lexicon.spell(word) if unknown else ""

    def pool(self, text: str, width: int, habits: Habits | None) -> Pool:
        cases = self._cases(text, width, habits)
        proposed: dict[str, float] = defaultdict(float)
        for reading, among, chances, recalled in cases:
            skip = len(reading.typed)
            likely = np.flatnonzero(chances > 3e-4 * min(1, chances.max(initial=0) * 30))
            likely = likely[largest(chances[likely], 2 * width)]
            for i, chance in zip(likely.tolist(), chances[likely].tolist(), strict=True):
                proposed[self.ngram.words[among.start + i][skip:]] += chance
            shares = reading.shares(recalled) + (
                habits.shares(reading.history, recalled) if habits else 0
            )
            for word, share in zip(recalled, shares.sum(1).tolist(), strict=True):
                proposed[word[skip:]] += 0.15 * reading.weight * share
        proposed = dict(nlargest(3 * width, proposed.items(), itemgetter(1)))
        readings, counts = [case.reading for case in cases], self.segmenter.counts

        def lookup(ending: str) -> int:
            return max([counts.get(reading.typed + ending, -1) for reading in readings])

        network = associate(self.predictor, self.key(text), proposed, lookup, width)
        endings = nlargest(2 * width + 4, network, lambda e: network[e] + proposed.get(e, 0))
        numbers = [self.ngram.numbers([r.typed + e for e in endings]) for r in readings]
        counted = np.zeros((len(cases), len(endings)))
        for row, number, (_, among, chances, _) in zip(counted, numbers, cases, strict=True):
            known = (number >= among.start) & (number < among.stop)
            row[known] = chances[number[known] - among.start]
        total, lengths = counted.sum(0), np.array(list(map(len, endings)))
        neural, usual = np.array([network[e] for e in endings]), self.ngram.usual(numbers[0])
        return Pool(
            endings,
            evidence(endings, neural, total, usual, readings, habits),
            np.array([lengths == 1, lengths > 2, counted[1:].sum(0) / (total + 1e-12)]).T,
        )

    def _cases(self, text: str, width: int, habits: Habits | None) -> list[_Case]:
        """The caret may be between words, which is the first case, or inside one."""
        folded = fold(text)
        last = WORD.match(folded[::-1])
        run = last[0][::-1] if last else ""
        earlier = [BREAK, *self.segmenter.words(folded.removesuffix(run))]
        # Long runs are cut once; only their last words can change with the last characters.
        whole = self.segmenter.cut(run)
        earlier, run = earlier + whole[:-5], "".join(whole[-5:])
        tails = [
            self.segmenter.cut(run[: len(run) - n]) for n in range(min(_HALF_TYPED, len(run)) + 1)
        ]
        shared = len(earlier) + len(commonprefix(tails))
        cases, masses = [], []
        for length, tail in enumerate(tails):
            reading = Reading(earlier + tail, run[len(run) - length :])
            among = self.ngram.starting(reading.typed) if length else self._words
            if length and self.ngram.number(reading.typed) == among.start:
                among = slice(among.start + 1, among.stop)
            recalled = list(dict.fromkeys(filter(WORD.match, reading.recalled(habits, width))))
            if among.start < among.stop or recalled or not length:
                start = max(0, shared - 3)
                chances, state = self.ngram.read(reading.history[start:])
                reading.weight = float(chances[shared - start :].prod(dtype=np.float64))
                following = self.ngram.distribution(state, among)
                cases.append(_Case(reading, among, following, recalled))
                masses.append(reading.weight * (float(following.sum()) if length else 1))
        for case in cases:
            case.reading.weight /= sum(masses)
            case.chances[:] *= case.reading.weight
        return [
            case
            for case, mass in zip(cases, masses, strict=True)
            if case is cases[0] or case.recalled or mass > 0.002 * sum(masses)
        ]
