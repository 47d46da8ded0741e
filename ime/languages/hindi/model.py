"""Hindi prediction, related words and conversion."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np

from ime.core.candidate import Candidate, Conversion
from ime.languages.hindi import rules
from ime.languages.hindi.tagger import Tagger
from ime.languages.hindi.text import (
    LETTERS,
    WORD,
    history,
    normalise,
    rare_class,
    split_typed,
    tokens,
)
from ime.languages.hindi.transliteration import Transliterator
from ime.languages.hindi.vectors import Vectors
from ime.languages.model import Language
from ime.lm.blend import Habits, Pool, Reading, evidence
from ime.lm.ngram import BREAK
from ime.lm.predictor import Key
from ime.lm.tables import Array, largest

NEAREST = 100
_FINISHED = 0.6
"""A typed word that is this likely to be whole already is followed, not only completed."""
_LAST_WORD = re.compile(f"([{LETTERS}]+)( ?)\\Z")
_TOUCHES_NEXT = "\n([{\"'“‘-/"


class Hindi(Language):
    NAME, WORD, GAP, WIDTH = "Hindi", WORD, " ", 20
    FEATURES: ClassVar = ["cbow_last_word", "cbow_topic", "pos_rule"]

    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(folder, device)
        self.vectors = Vectors.load(folder)
        self.tagger = Tagger.load(folder)
        self.transliterator = Transliterator(folder, self.ngram)
        words, frequency = self.ngram.words, self.ngram.frequency
        self._tokens = np.array([self._token(word) for word in words])
        # A rare word gets its share of what the network gives to its class.
        self._share = (frequency / np.bincount(self._tokens, frequency)[self._tokens]).astype("f4")
        self._words = slice(self.ngram.starting("\u0900").start, self.ngram.starting("\u0963").stop)

    def key(self, text: str) -> Key:
        return self._key(history(split_typed(text)[0]))

    def predict(self, text: str, width: int, habits: Habits | None) -> Iterator[Candidate]:
        before, typed = split_typed(text)
        touching = typed or not before or before[-1].isspace() or before[-1] in _TOUCHES_NEXT
        lead = typed if touching else " "
        ranked = dict(self.ranked(text, width, habits))
        whole = ranked.pop("", 0.0)
        found = [Candidate(f"{lead}{end} ", len(typed), chance) for end, chance in ranked.items()]
        if whole > _FINISHED:
            following = self.ranked(text + " ", width, habits)
            found += [Candidate(f" {word} ", 0, whole * chance) for word, chance in following]
            found.sort(key=lambda candidate: -candidate.probability)
        return iter(found)

    def pool(self, text: str, width: int, habits: Habits | None) -> Pool:
        before, typed = split_typed(text)
        reading = Reading(history(before), normalise(typed))
        among = self.ngram.starting(reading.typed) if reading.typed else self._words
        network = self._network(reading.history)
        mixed = self.ngram.distribution(self.ngram.state(reading.history), among)
        mixed += network[self._tokens[among]] * self._share[among]
        if reading.typed:
            reading.weight = 2 / (float(mixed.sum()) + 1e-7)
        likely = np.flatnonzero(mixed > mixed.max(initial=0) * 1e-4)
        words = [
            self.ngram.words[among.start + i] for i in likely[largest(mixed[likely], 2 * width)]
        ]
        words = list(
            dict.fromkeys([*words, *filter(WORD.match, reading.recalled(habits, 2 * width))])
        )
        return self._weigh(reading, words, network, habits)

    def convert(
        self, text: str, letters: str, habits: Habits | None, fuzzy: frozenset[str]
    ) -> Iterator[Conversion]:
        reading = Reading(history(text), "")

        def likelihoods(words: list[str]) -> Array:
            pool = self._weigh(reading, words, self._network(reading.history), habits)
            return self.blend.probabilities(pool)

        return self.transliterator.convert(letters, likelihoods)

    def words(self, line: str) -> list[str]:
        return tokens(line)

    def related(self, text: str) -> Iterator[Candidate]:
        """The paper's method as written: the nearest words, those that its rules name first."""
        last = _LAST_WORD.search(text[-80:])
        if not last:
            return
        words = history(text)
        if (number := self.ngram.number(words[-1])) == self.ngram.unknown:
            return
        original = self._tags(words)[-1]
        nearest = {
            self.ngram.words[i]: cosine for i, cosine in self.vectors.nearest(number, NEAREST)
        }
        tags = dict(zip(nearest, self.tagger.tag_next([], list(nearest)), strict=True))
        for word in sorted(nearest, key=lambda word: not rules.recommends(original, tags[word])):
            yield Candidate(word + last[2], len(last[0]), nearest[word])

    def _weigh(
        self, reading: Reading, words: list[str], network: Array, habits: Habits | None
    ) -> Pool:
        numbers = self.ngram.numbers(words)
        known = (numbers != self.ngram.unknown) * reading.weight
        states = np.tile(self.ngram.state(reading.history), (len(words), 1))
        counted = self.ngram.advance(states, numbers)[0] * known
        neural = network[self._tokens[numbers]] * self._share[numbers] * known
        endings = [word[len(reading.typed) :] for word in words]
        sources = evidence(endings, neural, counted, self.ngram.usual(numbers), [reading], habits)
        return Pool(endings, sources, self._features(reading.history, words, numbers))

    def _features(self, before: list[str], words: list[str], numbers: Array) -> Array:
        """What the paper's method says of each word: its cosines, and whether a rule names it."""
        earlier = self.ngram.numbers(before[-40:])
        context = self.vectors.of(earlier)
        topic = (1e-4 / (1e-4 + self.ngram.frequency[earlier])) @ context  # rare words tell more
        topic /= np.linalg.norm(topic) + 1e-6
        tags = self._tags(before)
        named = [
            bool(tags) and rules.recommends(tags[-1], t) for t in self.tagger.tag_next(tags, words)
        ]
        vectors = self.vectors.of(numbers)
        return np.column_stack([vectors @ context[-1], vectors @ topic, named])

    def _tags(self, words: list[str]) -> list[str]:
        recent = words[-5:]
        start = max((i + 1 for i, word in enumerate(recent) if word in (BREAK, "।")), default=0)
        return self.tagger.tag(recent[start:])

    def _token(self, word: str) -> int:
        numbers = self.predictor.numbers
        return numbers[word] if word in numbers else numbers.get(rare_class(word), 1)

    def _key(self, words: Sequence[str]) -> Key:
        known = [self.predictor.vocabulary[self._token(word)] for word in words[1:][-64:]]
        return self.predictor.context(known, 24, 64)

    def _network(self, words: Sequence[str]) -> Array:
        return np.asarray(self.predictor.chances(self.predictor.outputs([self._key(words)]))[0])
