"""Ranks the lattice's readings with the network, which reads the text before the caret."""

from __future__ import annotations

import re

import numpy as np

from ime.core.arrays import Array, largest, softmax
from ime.languages.chinese.lattice import Beam, Path
from ime.languages.chinese.spellers import LATIN_LETTER
from ime.languages.chinese.text import LATIN
from ime.languages.chinese.word_scores import lift
from ime.lm.evidence import UserModel
from ime.lm.ngram import NGram
from ime.lm.predictor import Predictor, Prefix

_NETWORK, _NGRAM = 0.6, 0.4
"""The weights of their log probabilities. The network reads further back, and so counts more."""
_ONE_WORD, _FIRST_WORD = 0.03, 1.0
"""How far the word lists speak for letters that spell one word: after some text, and before any."""
_EMPTY = 2
"""Tokens in the network's context when there is no text."""
_RARE_CHARACTER = -8
"""The network has one token for all the characters that it lacks, of which thousands are in use."""
_MOST_SCORED = 20_000
"""Bounds the memory of one endless composition."""
_LATIN_RUN = re.compile("[A-Za-z]+")


class Ranker:
    def __init__(self, ngram: NGram, predictor: Predictor) -> None:
        self._ngram, self._predictor = ngram, predictor
        self._context: Prefix | None = None
        self._scored: dict[Prefix, float] = {}
        """The network's log probability of each text that has followed that context."""

    def ranked(
        self, beam: Beam, context: Prefix, user: UserModel | None
    ) -> list[tuple[Path, float]]:
        """The paths with their probabilities, best first."""
        if not (paths := beam.paths):
            return []
        spelling = np.array([path.spelling_log_prob for path in paths])
        network = self._network(context, [_as_read(path) for path in paths])
        scores = _NETWORK * network + _NGRAM * (beam.scores - spelling)
        alone = np.array([path.listed for path in paths])
        one_word = _ONE_WORD if len(context) > _EMPTY else _FIRST_WORD
        scores = np.logaddexp(scores, np.log(one_word * alone + 1e-300)) + spelling
        if user:
            words = list({word: None for path in paths for word in path.words})
            usual = self._ngram.frequency[self._ngram.numbers(words)]
            lifts = dict(zip(words, lift(user.shares([], words)[:, 0], usual), strict=True))
            scores += [sum(lifts[word] for word in path.words) for path in paths]
        probabilities = softmax(scores)
        return [(paths[i], float(probabilities[i])) for i in largest(probabilities, len(paths))]

    def _network(self, context: Prefix, texts: list[str]) -> Array:
        """The log probability of each text. Beginnings that were scored before cost nothing."""
        if context != self._context or len(self._scored) > _MOST_SCORED:
            self._context, self._scored = context, {"": 0.0}
        predictor, scored = self._predictor, self._scored
        encoded = [predictor.encode(text) for text in texts]
        for length in range(1, max(map(len, encoded)) + 1):
            new = list({text[:length]: None for text in encoded if text[:length] not in scored})
            if not new:
                continue
            rows = {stem: i for i, stem in enumerate({text[:-1]: None for text in new})}
            following = predictor.probabilities(predictor.outputs([context + s for s in rows]))
            tokens = np.array([ord(text[-1]) for text in new])
            steps = np.log(following[[rows[text[:-1]] for text in new], tokens] + 1e-12)
            steps = steps + _RARE_CHARACTER * (tokens == predictor.unknown)
            for text, step in zip(new, steps.tolist(), strict=True):
                scored[text] = scored[text[:-1]] + step
        return np.array([scored[text] for text in encoded])


def _as_read(path: Path) -> str:
    """A token for each Latin word, so that two which touch cost more than one."""
    if path.manner & LATIN_LETTER:
        return "".join([_LATIN_RUN.sub(LATIN, word) for word in path.words])
    return path.text
