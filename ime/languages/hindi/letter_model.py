"""Spells Latin letters in Devanagari, by an n-gram over each letter paired with what it writes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array, largest
from ime.languages.hindi.text import STRAY_SIGN
from ime.lm.ngram import BREAK, NGram

FILE, SHAPES_FILE = "letters.npz", "shapes.npz"
_FREE, _KNOWN = 12, 40
"""The beam: spellings that start no known word, and spellings that start one."""
_TRIED = 400
"""The best extensions that are looked at to fill the beam."""


class _Beam(NamedTuple):
    texts: list[str]
    scores: Array
    states: Array


class LetterModel:
    def __init__(self, folder: Path, begins_word: Callable[[str], bool]) -> None:
        self._pairs = NGram.load(folder / FILE)
        """Each of its words is one Latin letter and the Devanagari, if any, that it stands for."""
        self._written = [pair[1:] for pair in self._pairs.words]
        self._shapes = NGram.load(folder / SHAPES_FILE)
        """The same text without its Latin side."""
        self._begins_word = begins_word
        self._letters = ""
        self._beams = [
            _Beam([""], np.zeros(1), self._pairs.state([BREAK] * self._pairs.order)[None])
        ]

    def spellings(self, letters: str) -> dict[str, float]:
        """The likeliest, each with the log probability of it and the letters together."""
        del self._beams[len(commonprefix([self._letters, letters])) + 1 :]
        self._letters = letters
        for letter in letters[len(self._beams) - 1 :]:
            self._beams.append(self._step(self._beams[-1], letter, self._begins_word, _FREE))
        return self._finished(self._beams[-1])

    def spellings_among(self, letters: str, words: list[str]) -> dict[str, float]:
        """The same for those of these words that the letters can spell at all."""
        starts = {word[:length] for word in words for length in range(len(word) + 1)}
        beam = self._beams[0]
        for letter in letters:
            if (longer := self._step(beam, letter, starts.__contains__, 0)) is beam:
                return {}
            beam = longer
        return {word: score for word, score in self._finished(beam).items() if word in words}

    def shapes(self, words: list[str]) -> Array:
        """The log probability of each word as a mere row of letters."""
        gap = BREAK * (self._shapes.order - 1)
        scored = self._shapes.read([gap + word + BREAK for word in words])
        return np.array([np.log(steps[len(gap) :]).sum() for steps, _ in scored])

    def _finished(self, beam: _Beam) -> dict[str, float]:
        stop = np.full(len(beam.texts), self._pairs.number(BREAK))
        finished = np.log(self._pairs.advance(beam.states, stop)[0]) + beam.scores
        spelled: defaultdict[str, float] = defaultdict(lambda: -np.inf)
        for text, score in zip(beam.texts, finished.tolist(), strict=True):
            if text:
                spelled[text] = np.logaddexp(spelled[text], score)
        return dict(spelled)

    def _step(self, beam: _Beam, letter: str, is_known: Callable[[str], bool], free: int) -> _Beam:
        """The same beam if the letter leads nowhere."""
        among = self._pairs.words.starting(letter)
        if among.start == among.stop:
            return beam
        probabilities = self._pairs.distributions(beam.states, among)
        scores = (np.log(probabilities + 1e-30) + beam.scores[:, None]).ravel()
        room, texts, kept = {False: free, True: _KNOWN}, [], []
        for i in largest(scores, _TRIED).tolist():
            row, pair = divmod(i, probabilities.shape[1])
            text = beam.texts[row] + self._written[among.start + pair]
            known = is_known(text)
            if room[known] and not STRAY_SIGN.search(text):
                room[known] -= 1
                texts.append(text)
                kept.append(i)
        if not kept:
            return beam
        rows, pairs = np.divmod(np.array(kept), probabilities.shape[1])
        return _Beam(
            texts, scores[kept], self._pairs.advance(beam.states[rows], pairs + among.start)[1]
        )
