"""Word association: from the network's characters to whole words and their probabilities."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from ime.lm.ngram import UNKNOWN
from ime.lm.predictor import Key, Predictor
from ime.lm.tables import largest

LONGEST = 7
_FAINT = 0.0015
"""At width 20, a beginning less likely than this is not followed past its first character."""
_SURE = 0.05
"""A search so narrow that it asks for this much wants only a sure word, and may stop at once."""


def associate(
    predictor: Predictor,
    context: Key,
    proposed: Mapping[str, float],
    lookup: Callable[[str], int],
    width: int,
) -> dict[str, float]:
    """The probability that the word at the caret ends with each of some likely strings.

    The search goes one character deeper a round, with all its beginnings in one batch. It
    follows what the network finds likely and what is `proposed`. `lookup` gives a positive number
    for a word, zero for the mere beginning of one, and a negative one for anything else.
    """
    beneath: defaultdict[str, float] = defaultdict(float)
    wanted: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for word, chance in proposed.items():
        for length in range(len(word)):
            beneath[word[:length]] += chance
            wanted[word[:length]][word[length]] = None

    found: dict[str, float] = {}
    rare = predictor.numbers[UNKNOWN]
    beginnings, reach = [""], np.ones(1)
    for depth in range(LONGEST):
        outputs = predictor.outputs([context + predictor.spell(b) for b in beginnings])
        chances = predictor.chances(outputs) * reach[:, None].astype(np.float32)
        flat = chances.ravel()
        likely = np.flatnonzero(flat > (_FAINT / 4 if depth else 0))
        rows, tokens = np.divmod(likely[largest(flat[likely], 2 * width)], chances.shape[1])
        steps = {
            beginnings[row] + predictor.vocabulary[token]: (row, token)
            for row, token in zip(rows.tolist(), tokens.tolist(), strict=True)
        }
        steps = {text: step for text, step in steps.items() if lookup(text) >= 0}
        for row, beginning in enumerate(beginnings):
            for character in wanted.get(beginning, ()):
                steps[beginning + character] = row, predictor.numbers.get(character, rare)
        if not steps:
            break
        rows, tokens = np.array(list(steps.values())).T
        texts, paths = list(steps), chances[rows, tokens]
        paths[tokens == rare] *= 0.002  # one of the many rare characters
        ends = predictor.ends(outputs, rows, tokens)
        for text, chance in zip(texts, (paths * ends).tolist(), strict=True):
            if text in proposed or lookup(text) > 0:
                found[text] = chance
        going = paths * (1 - ends)
        promise = going + [beneath.get(text, 0.0) for text in texts]
        best = largest(promise, max(2, width // 3**depth))
        floor = _FAINT * 2**depth * (20 / width) ** 2
        if depth or floor > _SURE:
            best = best[promise[best] > floor]
        if not len(best):
            break
        beginnings, reach = [texts[i] for i in best], going[best]
    return found
