"""Romanised Hindi to Devanagari, by an n-gram over Latin letters paired with what they write."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array, largest, softmax
from ime.core.candidate import Candidate
from ime.lm.ngram import BREAK, NGram

FILE, SHAPES_FILE = "letters.npz", "shapes.npz"
_FREE, _KNOWN = 12, 40
"""The beam: spellings that start no known word, and spellings that start one."""
_TRIED = 400
"""The best extensions that are looked at to fill the beam."""
# The weights below were fitted on Dakshina's development pairs.
_CONTEXT, _FREQUENCY = 0.8, -0.15
_SHAPE, _LENGTH = -0.55, 0.6
"""The letter model favours short, common shapes. That is the language model's job, so undo it."""
_UNSEEN = 2e-11
"""The probability of a word that no model knows."""
_COMPLETION = -4.5
"""The log probability that the user has stopped inside a word: about one time in a hundred."""
_COMPLETED, _COMPLETIONS = 6, 8
"""How many of the best spellings are completed, and by how many words each."""
_SHOWN = 5
_STRAY_SIGN = re.compile("(?<![क-ह\u093c])[\u093e-\u094d]|^[\u0901-\u0903\u093c]")
"""A vowel sign or virama with no consonant to sit on."""


class _Beam(NamedTuple):
    texts: list[str]
    scores: Array
    states: Array


class Transliterator:
    def __init__(self, folder: Path, vocabulary: NGram) -> None:
        self._pairs = NGram.load(folder / FILE)
        """Each of its words is one Latin letter and the Devanagari, if any, that it stands for."""
        self._written = [pair[1:] for pair in self._pairs.words]
        self._shapes = NGram.load(folder / SHAPES_FILE)
        """The same text without its Latin side."""
        self._vocabulary = vocabulary
        self._letters = ""
        self._beams = [
            _Beam([""], np.zeros(1), self._pairs.state([BREAK] * self._pairs.order)[None])
        ]

    def convert(
        self, letters: str, likelihoods: Callable[[list[str]], Array]
    ) -> Iterator[Candidate]:
        """`likelihoods` gives the probability of words in the context."""
        beam = self._read(letters.replace("'", ""))
        stop = np.full(len(beam.texts), self._pairs.number(BREAK))
        finished = np.log(self._pairs.advance(beam.states, stop)[0]) + beam.scores
        spelled: defaultdict[str, float] = defaultdict(lambda: -np.inf)
        for text, score in zip(beam.texts, finished.tolist(), strict=True):
            if text:
                spelled[text] = np.logaddexp(spelled[text], score)
        if not spelled:
            return
        for word, shape in zip(spelled, self._shape(list(spelled)), strict=True):
            spelled[word] += _SHAPE * shape + _LENGTH * len(word)
        scored = {**self._completions(spelled), **spelled}
        words = list(scored)
        numbers = self._vocabulary.numbers(words)
        usual = self._vocabulary.usual(numbers)
        scores = np.array(list(scored.values()))
        scores += _CONTEXT * np.log(likelihoods(words) + _UNSEEN)
        scores += _FREQUENCY * np.log(usual + _UNSEEN)
        probabilities = softmax(scores)
        # A name in no dictionary loses to known words, but its plain spelling must be in sight.
        plain = words.index(max(spelled, key=spelled.__getitem__))
        leading = largest(probabilities, _SHOWN - 1)
        if not usual[plain] and plain not in leading:
            probabilities[plain] = np.nextafter(probabilities[leading[-1]], 0)
        for i in largest(probabilities, len(words)):
            guessed = words[i] not in spelled
            yield Candidate(words[i] + " ", len(letters), float(probabilities[i]), guessed=guessed)

    def _shape(self, words: list[str]) -> Array:
        """The log probability of each word as a mere row of letters."""
        gap = BREAK * self._shapes.order
        scored = self._shapes.read([gap + word + BREAK for word in words])
        return np.array([np.log(steps[len(gap) :]).sum() for steps, _ in scored])

    def _completions(self, spelled: dict[str, float]) -> dict[str, float]:
        found: dict[str, float] = {}
        for text in sorted(spelled, key=lambda text: -spelled[text])[:_COMPLETED]:
            among = self._vocabulary.words.starting(text)
            for i in largest(self._vocabulary.frequency[among], _COMPLETIONS):
                found.setdefault(
                    self._vocabulary.words[among.start + i], spelled[text] + _COMPLETION
                )
        return found

    def _read(self, letters: str) -> _Beam:
        del self._beams[len(commonprefix([self._letters, letters])) + 1 :]
        self._letters = letters
        for letter in letters[len(self._beams) - 1 :]:
            self._beams.append(self._step(self._beams[-1], letter))
        return self._beams[-1]

    def _step(self, beam: _Beam, letter: str) -> _Beam:
        among = self._pairs.words.starting(letter)
        if among.start == among.stop:
            return beam
        probabilities = np.array([self._pairs.distribution(state, among) for state in beam.states])
        scores = (np.log(probabilities + 1e-30) + beam.scores[:, None]).ravel()
        room, texts, kept = {False: _FREE, True: _KNOWN}, [], []
        for i in largest(scores, _TRIED).tolist():
            row, pair = divmod(i, probabilities.shape[1])
            text = beam.texts[row] + self._written[among.start + pair]
            known = self._vocabulary.words.begins(text)
            if room[known] and not _STRAY_SIGN.search(text):
                room[known] -= 1
                texts.append(text)
                kept.append(i)
        if not kept:
            return beam
        rows, pairs = np.divmod(np.array(kept), probabilities.shape[1])
        return _Beam(
            texts, scores[kept], self._pairs.advance(beam.states[rows], pairs + among.start)[1]
        )
