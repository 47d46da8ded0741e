"""Gathers the words that romanised Hindi may stand for, with what speaks for each."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from ime.core import keyboard
from ime.core.arrays import largest
from ime.languages.hindi import scheme
from ime.languages.hindi.letter_model import LetterModel
from ime.languages.hindi.lexicon import Lexicon, Romanisations, Way
from ime.lm.ngram import NGram


class Route(IntEnum):
    """How a word was found. The first three are the lexicon's ways."""

    IN_FULL = 0
    SHORTENED = 1
    IN_CHAT = 2
    SPELLED = 3
    """By the letter model."""
    STRETCHED = 4
    """Once a key that was struck again and again, as in `yrrr`, counts once."""
    SLIP = 5
    COMPLETED = 6
    INITIALS = 7


Proposals = dict[str, dict[Route, float]]
"""For each word, the log probability that each route gives it."""
_COMPLETED, _COMPLETIONS = 4, 6
"""How many of the best spellings are completed, and by how many words each."""
_SLIPS = 12
"""Words, the likeliest by their frequency. A short word is one slip away from a hundred."""
_SLIP_LENGTHS = range(3, 25)
_MOST_INITIALS = 6
_SWAPPED, _DOUBLED, _DROPPED, _VOWEL, _BESIDE, _ELSEWHERE = 1.0, 1.0, 0.5, 0.3, 0.3, 0.1
"""How likely each kind of slip is beside the others. The ranker knows how likely slips are."""
_REPEATED = re.compile(r"(.)\1+")
_REPEATED_AT_END = re.compile(r"(.)\1+$")
_ALPHABET, _VOWELS = "abcdeghijklmnoprstuvy", "aeiou"


class Proposer:
    def __init__(self, folder: Path, vocabulary: NGram, lexicon: Lexicon) -> None:
        """The folder holds the letter model."""
        self.letter_model = LetterModel(folder, vocabulary.words.begins)
        self.lexicon, self._romanisations = lexicon, Romanisations(lexicon)
        self._vocabulary = vocabulary

    def propose(self, letters: str, own_words: list[str]) -> Proposals:
        """For small letters. `own_words` are the user's, which no model need know."""
        found: Proposals = {}

        def add(word: str, route: Route, log_prob: float) -> None:
            routes = found.setdefault(word, {})
            routes[route] = max(log_prob, routes.get(route, -math.inf))

        spelled = self.letter_model.spellings(letters)
        if missing := [word for word in own_words if word not in spelled]:
            spelled |= self.letter_model.spellings_among(letters, missing)
        for word, log_prob in spelled.items():
            add(word, Route.SPELLED, log_prob)
        for word, way, probability in self._romanisations.words(letters):
            add(word, Route(way), math.log(probability))
        for word, probability in self._stretched(letters):
            add(word, Route.STRETCHED, math.log(probability))
        for word, probability in self._slips(letters):
            add(word, Route.SLIP, math.log(probability))
        for word, log_prob in self._completions(spelled):
            add(word, Route.COMPLETED, log_prob)
        if len(letters) <= _MOST_INITIALS:
            add(scheme.as_initials(letters), Route.INITIALS, 0.0)
        return found

    def _stretched(self, letters: str) -> Iterator[tuple[str, float]]:
        plainer = {pattern.sub(r"\1", letters) for pattern in (_REPEATED_AT_END, _REPEATED)}
        for meant in sorted(plainer - {letters}):
            for word, way, probability in self._romanisations.words(meant):
                if way is not Way.IN_CHAT:
                    yield word, probability

    def _slips(self, letters: str) -> list[tuple[str, float]]:
        found: dict[str, float] = {}
        for meant, likelihood in _undone_slips(letters) if len(letters) in _SLIP_LENGTHS else ():
            for word, way, probability in self._romanisations.words(meant):
                if way is Way.IN_FULL and meant != letters:
                    found[word] = found.get(word, 0.0) + likelihood * probability
        sound = [row for row in found.items() if self.lexicon.standing(row[0]).is_sound]
        return sorted(sound, key=lambda row: -row[1] * self.lexicon.frequency(row[0]))[:_SLIPS]

    def _completions(self, spelled: dict[str, float]) -> Iterator[tuple[str, float]]:
        """With the score of the spelling that each goes on from, against the best one's."""
        best = sorted(spelled, key=lambda text: -spelled[text])[:_COMPLETED]
        for text in best:
            among = self._vocabulary.words.starting(text)
            for i in largest(self._vocabulary.frequency[among], _COMPLETIONS).tolist():
                if (word := self._vocabulary.words[among.start + i]) != text:
                    yield word, spelled[text] - spelled[best[0]]


def _undone_slips(letters: str) -> Iterator[tuple[str, float]]:
    for place, letter in enumerate(letters):
        start, after = letters[:place], letters[place + 1 :]
        yield start + after[:1] + letter + after[1:], _SWAPPED
        yield start + after, _DOUBLED if start.endswith(letter) else _ELSEWHERE
        for others, likelihood in (
            (keyboard.beside(letter), _BESIDE),
            (keyboard.above_and_below(letter), _ELSEWHERE),
            (_VOWELS if letter in _VOWELS else "", _VOWEL),
        ):
            for other in others:
                yield start + other + after, likelihood
        for dropped in _ALPHABET:
            yield start + dropped + letter + after, _DROPPED
