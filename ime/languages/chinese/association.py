"""Word association: from the network's characters to whole words and their probabilities."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from ime.core.arrays import largest
from ime.languages.chinese.segmenter import Dictionary
from ime.lm.predictor import Predictor, Prefix

_LONGEST = 7
"""Characters in a word. Longer ones are too rare to search for."""
_FAINT, _FAINT_BEAM = 0.0015, 20
"""With that beam, a beginning less likely than this is dropped. A narrower beam asks for more."""
_SURE = 0.05
"""A search so narrow that it asks for this much wants only a sure word, and may stop at once."""
_NARROWING = 3
"""The beam shrinks by this factor with each character, as the number of likely words does."""
_RARE_SHARE = 0.002
"""Of the unknown token's probability, what one of the many rare characters gets."""


class Endings(NamedTuple):
    """The strings that finish a word of the dictionary, after any of some half-typed stems."""

    dictionary: Dictionary
    stems: list[str]

    def may_lead_to_word(self, ending: str) -> bool:
        return any(self.dictionary.words.begins(stem + ending) for stem in self.stems)

    def make_word(self, ending: str) -> bool:
        return any(self.dictionary.counts([stem + ending for stem in self.stems]))


def associate(
    predictor: Predictor,
    context: Prefix,
    proposed: Mapping[str, float],
    endings: Endings,
    beam: int,
) -> dict[str, float]:
    """The probability that the word at the caret ends with each of some likely strings.

    The search goes one character deeper a round, with all its beginnings in one batch. It
    follows what the network finds likely and what is `proposed`.
    """
    proposed_beneath: defaultdict[str, float] = defaultdict(float)
    proposed_next: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for word, probability in proposed.items():
        for length in range(len(word)):
            proposed_beneath[word[:length]] += probability
            proposed_next[word[:length]][word[length]] = None

    found: dict[str, float] = {}
    first_page = max(1, beam // 2)
    beginnings, reach = [""], np.ones(1)
    for depth in range(_LONGEST):
        outputs = predictor.outputs([context + predictor.encode(b) for b in beginnings])
        probabilities = predictor.probabilities(outputs)
        probabilities *= reach[:, None].astype(np.float32)
        flat = probabilities.ravel()
        likely = np.flatnonzero(flat > _FAINT / 4) if depth else np.arange(len(flat))
        rows, tokens = np.divmod(likely[largest(flat[likely], 2 * beam)], probabilities.shape[1])
        steps = {
            text: (row, token)
            for row, token in zip(rows.tolist(), tokens.tolist(), strict=True)
            if endings.may_lead_to_word(text := beginnings[row] + predictor.vocabulary[token])
        }
        for row, beginning in enumerate(beginnings):
            for character in proposed_next.get(beginning, ()):
                token = predictor.numbers.get(character, predictor.unknown)
                steps[beginning + character] = row, token
        if not steps:
            break

        rows, tokens = map(np.array, zip(*steps.values(), strict=True))
        texts, paths = list(steps), probabilities[rows, tokens]
        paths[tokens == predictor.unknown] *= _RARE_SHARE
        ends = predictor.word_ends(outputs[rows], tokens)
        for text, probability in zip(texts, (paths * ends).tolist(), strict=True):
            if text in proposed or endings.make_word(text):
                found[text] = probability

        unfinished = paths * (1 - ends)
        promise = unfinished + [proposed_beneath.get(text, 0.0) for text in texts]
        best = largest(promise, max(2, beam // _NARROWING**depth))
        floor = _FAINT * 2**depth * (_FAINT_BEAM / beam) ** 2
        if depth or floor > _SURE:
            best = best[promise[best] > floor]
        # What is less likely than the words of the first page cannot lead to one of them.
        if len(found) >= first_page:
            best = best[promise[best] > nlargest(first_page, found.values())[-1]]
        if not len(best):
            break
        beginnings, reach = [texts[i] for i in best.tolist()], unfinished[best]
    return found
