"""Chinese prediction and conversion."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path
from typing import ClassVar

import numpy as np

from ime.blend import Habits, Pool, Reading, evidence
from ime.candidate import Candidate, Conversion
from ime.chinese.association import associate
from ime.chinese.conversion import Converter
from ime.chinese.lexicon import Lexicon
from ime.chinese.segmenter import Segmenter, guess_words
from ime.chinese.text import WORD, fold
from ime.language import Language
from ime.neural.predictor import Key
from ime.ngram import BREAK
from ime.tables import Array, largest

_HALF_TYPED = 3
"""The most characters of an unfinished word that are looked for."""


class Chinese(Language):
    NAME, WORD, GAP = "Chinese", WORD, ""
    FEATURES: ClassVar = ["one_character", "three_or_more", "completion"]

    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(folder, device)
        lexicon = Lexicon.load(folder)
        self.segmenter = Segmenter(zip(self.ngram.words, lexicon.counts.tolist(), strict=True))
        self.converter = Converter(lexicon, self.ngram, self.predictor)
        self._is_word = np.array(
            [word[0] >= "\u3400" and bool(WORD.match(word)) for word in self.ngram.words]
        )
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
        readings, counted = self._readings(text)
        proposed: defaultdict[str, float] = defaultdict(float)
        for reading, (among, chances) in zip(readings, counted, strict=True):
            likely = np.flatnonzero(chances > 3e-4 * min(1, chances.max(initial=0) * 30))
            for i in likely[largest(chances[likely], 2 * width)].tolist():
                proposed[self.ngram.words[among.start + i][len(reading.typed) :]] += chances[i]
            words = [w for w in reading.recalled(habits) if w != reading.typed and WORD.match(w)]
            shares = reading.shares(words) + (
                habits.shares(reading.history, words) if habits else 0
            )
            for word, share in dict(zip(words, shares.sum(1).tolist(), strict=True)).items():
                proposed[word[len(reading.typed) :]] += 0.15 * reading.weight * share

        def lookup(ending: str) -> int | None:
            counts = [self.segmenter.counts.get(reading.typed + ending) for reading in readings]
            return max((count for count in counts if count is not None), default=None)

        network = associate(self.predictor, self.key(text), proposed, lookup, width)
        endings = list(network)
        by_reading = np.zeros((len(readings), len(endings)))
        for row, reading, (among, chances) in zip(by_reading, readings, counted, strict=True):
            at = self.ngram.numbers([reading.typed + ending for ending in endings]) - among.start
            known = (at >= 0) & (at < len(chances))
            row[known] = chances[at[known]]
        total, lengths = by_reading.sum(0), np.array([len(ending) for ending in endings])
        return Pool(
            endings,
            evidence(
                endings, np.array(list(network.values())), total, readings, self.ngram, habits
            ),
            np.column_stack([lengths == 1, lengths > 2, by_reading[1:].sum(0) / (total + 1e-12)]),
        )

    def _readings(self, text: str) -> tuple[list[Reading], list[tuple[slice, Array]]]:
        """The caret may be between words or inside one. Also the n-gram's view of each case."""
        folded = fold(text)
        cuts = [
            n for n in range(1, _HALF_TYPED + 1) if n <= len(folded) and WORD.fullmatch(folded[-n:])
        ]
        # All readings share the words before the last run of Han characters.
        split = next(
            (m.start() for m in WORD.finditer(folded) if m.end() == len(folded)), len(folded)
        )
        earlier, run = [BREAK, *self.segmenter.words(folded[:split])], folded[split:]
        tails = [self.segmenter.cut(run[: len(run) - n]) for n in [0, *cuts]]
        shared = len(earlier) + len(commonprefix(tails))
        readings, counted, total = [], [], 0.0
        for length, tail in enumerate(tails):
            history, typed = earlier + tail, run[len(run) - length :]
            start = max(0, shared - 3)
            chances, state = self.ngram.read(history[start:])
            weight = float(chances[shared - start :].prod(dtype=np.float64))
            among = self.ngram.starting(typed)
            if typed and self.ngram.words[among][:1] == [typed]:
                among = slice(among.start + 1, among.stop)
            following = self.ngram.distribution(state, among)
            total += weight * (float(following.sum()) if typed else 1)
            readings.append(Reading(history, typed, weight))
            counted.append((among, following * self._is_word[among]))
        for reading, (_, following) in zip(readings, counted, strict=True):
            reading.weight /= total
            following *= reading.weight
        return readings, counted
