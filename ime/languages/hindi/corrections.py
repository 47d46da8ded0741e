"""What a Devanagari word may be a misspelling of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from ime.core.arrays import Array
from ime.languages.hindi import misspellings
from ime.languages.hindi.conversion_ranker import with_lexicon
from ime.languages.hindi.lexicon import Lexicon, Standing
from ime.languages.hindi.variants import plainest
from ime.lm.ngram import NGram

_LENGTHS = range(2, 21)
_AS_WRITTEN = {Standing.MISSPELLED: 0.02, Standing.RARE: 0.3, Standing.LISTED: 3.0}
"""Times a spelling's probability in the corpus, which has its share of misspellings."""
_NEW_WORD = 1e-9
"""The probability that a spelling which no list has is meant: a name, say."""
_UNFINISHED = 0.05
"""Against its real value of one, so that a correction shows though the word might go on."""
_HOPELESS = 0.003
"""The context seldom saves a correction that is this unlikely without it."""
_FAR_SEARCH = 2e-6
"""What is commoner than this is never outweighed by a word two mistakes or a slip away."""
_MOST = 8


class Corrector:
    def __init__(self, vocabulary: NGram, lexicon: Lexicon) -> None:
        self._vocabulary, self._lexicon = vocabulary, lexicon
        self._near = lru_cache(16)(self._near_words)

    def corrections(
        self,
        written: str,
        longer: Sequence[str],
        likelihoods: Callable[[list[str]], Array],
    ) -> dict[str, float]:
        """With the probability that each was meant, best first.

        `longer` are the likeliest words that start so, if the word may be unfinished.
        `likelihoods` gives the probability of words in the context.
        """
        if len(written) not in _LENGTHS or not (near := self._near(written, bool(longer))):
            return {}
        words = [*near, written, *longer]
        usual = np.array([self._lexicon.frequency(word) for word in words])
        weights = [*near.values(), self._trust(written), *[_UNFINISHED] * len(longer)]
        joint = with_lexicon(likelihoods(words), usual) * weights
        meant = zip(near, (joint / (joint.sum() + _NEW_WORD)).tolist(), strict=False)
        return dict(sorted(meant, key=lambda pair: -pair[1]))

    def _trust(self, written: str) -> float:
        return _AS_WRITTEN.get(self._lexicon.standing(written), 1.0)

    def _near_words(self, written: str, may_go_on: bool) -> dict[str, float]:
        """Real words, and how likely each is to be written so."""
        lexicon, vocabulary = self._lexicon, self._vocabulary
        rival = lexicon.frequency(written) * self._trust(written) + _NEW_WORD
        if may_go_on:
            longer = vocabulary.frequency[vocabulary.words.starting(written)][1:]
            rival += _UNFINISHED * float(longer.sum())
        meant = misspellings.by_one_confusion(written)
        if rival < _FAR_SEARCH:
            far = misspellings.by_two_confusions(written), misspellings.by_a_slip(written)
            meant = chain(meant, *far)
        is_sound, same, known = lexicon.standing(written).is_sound, plainest(written), lexicon.trie
        near: dict[str, float] = {}
        for word, probability in meant:
            if word in known and word != written and probability > near.get(word, 0):
                is_variant = is_sound and plainest(word) == same
                if lexicon.standing(word).is_sound and not is_variant:
                    near[word] = probability
        usual = {word: probability * lexicon.frequency(word) for word, probability in near.items()}
        best = sorted(usual, key=lambda word: -usual[word])[:_MOST]
        return {word: near[word] for word in best if usual[word] > _HOPELESS * rival}
