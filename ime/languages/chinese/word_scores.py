"""How likely each entry of the lexicon is, by the n-gram, the word lists and the document."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array
from ime.languages.chinese.lexicon import LOG_PROBS, Lexicon, Weights
from ime.languages.chinese.text import LATIN
from ime.lm.ngram import NGram

AS_TYPED = -1
"""In place of an entry: Latin letters that stay as they are."""
_FREQUENCIES = np.exp(LOG_PROBS)
_LISTED = 0.1
"""What a word's frequency in the lists adds to its probability in the n-gram."""
_DOCUMENT_SMOOTHING = 30
"""Words added to the document's length, so that a short one does not lift its words too far."""


class Facts(NamedTuple):
    """About some entries, whatever stands before them."""

    tokens: Array
    """In the n-gram."""
    listed: Array
    """Their frequencies by the word lists."""
    lift: Array


class WordScores:
    def __init__(
        self, lexicon: Lexicon, weights: Weights, ngram: NGram, tokens: Array, history: list[str]
    ) -> None:
        """`tokens` has the n-gram's word for each entry."""
        self.lexicon, self.weights, self.ngram, self._tokens = lexicon, weights, ngram, tokens
        self.start = ngram.state(history)
        self._latin = ngram.number(LATIN)
        self._lifted, self._lifts = _document_lifts(ngram, history)

    def facts(self, entries: Array) -> Facts:
        typed = entries == AS_TYPED
        tokens = np.where(typed, self._latin, self._tokens[entries]).astype(int)
        listed = _FREQUENCIES[self.weights.frequencies[entries]]
        listed[typed] = self.ngram.frequency[self._latin]
        at = self._lifted.searchsorted(tokens)
        return Facts(tokens, listed, self._lifts[at] * (self._lifted[at] == tokens))

    def promise(self, facts: Facts) -> Array:
        """A log probability that costs no search."""
        return np.asarray(np.log(self.ngram.usual(facts.tokens) + _LISTED * facts.listed))

    def advance(self, states: Array, tokens: Array, listed: Array) -> tuple[Array, Array]:
        """The log probability of each word after its state, and the state that follows."""
        probabilities, following = self.ngram.advance(states, tokens)
        known = tokens != self.ngram.unknown
        return np.log(probabilities * known + _LISTED * listed), following


def lift(share: Array, usual: Array) -> Array:
    """The log of how much likelier a word is for having this share of the writer's text.

    The writer counts as a tenth of the evidence, damped because the network has read the text too.
    """
    return np.asarray(0.6 * np.log1p(0.1 * share / (usual + 1e-7)))


def _document_lifts(ngram: NGram, history: list[str]) -> tuple[Array, Array]:
    """The n-gram's words that the document has, in order, and their lifts. An end mark follows."""
    uses = Counter(word for word in history if len(word) > 1)
    counts = dict(zip(ngram.numbers(list(uses)).tolist(), uses.values(), strict=True))
    numbers = sorted(counts.keys() - {ngram.unknown})
    shares = np.array([counts[n] for n in numbers]) / (len(history) + _DOCUMENT_SMOOTHING)
    lifts = lift(shares, ngram.frequency[numbers])
    return np.array([*numbers, len(ngram.words)]), np.append(lifts, 0)
