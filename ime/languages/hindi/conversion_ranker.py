"""Weighs what speaks for each conversion, by a network with one hidden layer."""

from __future__ import annotations

import math
import re
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ime.core.arrays import Array
from ime.languages.hindi.lexicon import Lexicon, Standing
from ime.languages.hindi.proposals import Proposals, Proposer, Route
from ime.lm import tables

FILE = "ranker.npz"
UNSEEN = 2e-9
"""The probability of a word that no model knows."""
_OWN_FREQUENCY = 1e-5
"""A word of the user's own is taken to be as common as the 8,000th word of the language."""
_LEXICON_SHARE = 0.03
_LOWEST = -30.0
_NATS, _LETTERS = 5.0, 5.0
"""Units that bring the features near one."""
_LONGEST = 16
"""Lengths are cut here, since the ranker has seen few longer words."""
_VOWEL = re.compile("[aeiou]")


@dataclass
class ConversionRanker:
    hidden: Array
    hidden_bias: Array
    output: Array
    """Two columns: a word's own score, and the log of the weight that its context has."""
    output_bias: Array

    def scores(self, features: Array, likelihoods: Array) -> Array:
        """A word that is likelier in its context always gains, whichever model says so."""
        layer = np.tanh(features @ self.hidden + self.hidden_bias)
        own, weight = (layer @ self.output + self.output_bias).T
        return np.asarray(own + np.exp(weight) * context_scores(likelihoods))

    def save(self, folder: Path) -> None:
        tables.save(folder / FILE, **vars(self))

    @classmethod
    def load(cls, folder: Path) -> ConversionRanker:
        with tables.load(folder / FILE) as saved:
            return cls(*(saved[name] for name in cls.__dataclass_fields__))


def context_scores(likelihoods: Array) -> Array:
    return np.asarray(np.log1p(likelihoods / UNSEEN))


def with_lexicon(likelihoods: Array, frequencies: Array) -> Array:
    """A model that was trained on other text need not know the lexicon's words."""
    return np.asarray(likelihoods + _LEXICON_SHARE * frequencies)


def frequencies_of(words: list[str], own_words: Set[str], lexicon: Lexicon) -> Array:
    least = [_OWN_FREQUENCY if word in own_words else 0.0 for word in words]
    return np.asarray(np.maximum([lexicon.frequency(word) for word in words], least))


def features(
    letters: str, found: Proposals, has_context: bool, own_words: Set[str], proposer: Proposer
) -> Array:
    """A row for each word."""
    lexicon = proposer.lexicon
    words = list(found)
    routes = np.full((len(words), len(Route)), np.nan)
    for row, by_route in enumerate(found.values()):
        routes[row, list(by_route)] = list(by_route.values())
    spelled = ~np.isnan(routes[:, Route.SPELLED])
    shapes = np.zeros(len(words))
    if spelled.any():
        shapes[spelled] = proposer.letter_model.shapes(
            [w for w in words if Route.SPELLED in found[w]]
        )
    # The letter model favours common shapes. Without that, it says how well the letters fit.
    fit = np.where(spelled, routes[:, Route.SPELLED] - shapes, 0)
    best = routes[spelled, Route.SPELLED].max(initial=-math.inf)
    routes[:, Route.SPELLED] -= best

    standings = [Standing.LISTED if w in own_words else lexicon.standing(w) for w in words]
    frequencies = frequencies_of(words, own_words, lexicon)
    lengths = np.array([len(word) for word in words])
    of_letters = [
        min(len(letters), _LONGEST) / _LETTERS,
        len(letters) < 3,
        len(_VOWEL.findall(letters)) / len(letters),
        max(best / len(letters), -_NATS),
        has_context,
    ]
    return np.column_stack(
        [
            ~np.isnan(routes),
            np.maximum(np.nan_to_num(routes), _LOWEST) / _NATS,
            np.clip(fit, _LOWEST, -_LOWEST) / _NATS,
            np.eye(len(Standing))[standings],
            context_scores(frequencies) / _NATS,
            np.clip(lengths - len(letters), -_LONGEST, _LONGEST) / _LETTERS,
            np.tile(of_letters, (len(words), 1)),
        ]
    ).astype(np.float32)
