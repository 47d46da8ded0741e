"""Pinyin to Chinese: the lattice proposes, and the network ranks by the text before the caret."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ime.core.candidate import Conversion
from ime.languages.chinese.lattice import Column, Lattice, lift
from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.spellers.pinyin import Syllables
from ime.lm.blend import Habits
from ime.lm.ngram import UNKNOWN, NGram
from ime.lm.predictor import Key, Predictor
from ime.lm.tables import Array, largest

_NETWORK, _NGRAM = 0.6, 0.4
_SENTENCES = 3
"""The most conversions of several words that are listed. Picking a part is quicker than more."""


class Converter:
    def __init__(self, lexicon: Lexicon, ngram: NGram, predictor: Predictor) -> None:
        self.lexicon, self._ngram, self._predictor = lexicon, ngram, predictor
        self._syllables = Syllables(lexicon.syllables)
        self._situation: object = None
        self._scored: dict[Key, float] = {}

    def convert(
        self,
        history: list[str],
        context: Key,
        letters: str,
        habits: Habits | None,
        fuzzy: frozenset[str],
    ) -> Iterator[Conversion]:
        situation = history, context, habits and habits.version(), fuzzy
        if situation != self._situation or len(self._scored) > 20_000:
            self._situation, self._scored = situation, {"": 0.0}
            self._lattice = Lattice(
                self.lexicon, self._syllables, self._ngram, history, habits, fuzzy
            )
        lattice = self._lattice
        last = lattice.read(letters)
        columns = [*lattice.columns, last]
        chances = self._rank(last, context, habits)
        order = largest(chances, len(chances))
        sentences = 0
        for path, chance in ((last.paths[i], float(chances[i])) for i in order):
            sentences += len(path.words) > 1
            if (
                len(path.words) == 1
                or sentences == 1
                or (sentences <= _SENTENCES and chance > 0.01)
            ):
                yield Conversion("".join(path.words), len(letters), chance, path.guessed)

        yield from _words(lattice, last, len(letters))
        if last.paths:
            best = last.paths[order[0]]
            yield Conversion(best.words[0], best.ends[0], 0.0, best.guessed)
        cuts = {path.ends[0] for path in last.paths}
        ends = [
            end for end in range(len(letters) - 1, 0, -1) if (columns[end].words.start == 0).any()
        ]
        clean = [end for end in ends if end in cuts or self._divides(letters, end)]
        for end in clean + [end for end in ends if end not in clean]:
            yield from _words(lattice, columns[end], end)

    def _divides(self, letters: str, at: int) -> bool:
        whole = self._syllables.whole
        first, rest = letters[:at].replace("'", ""), letters[at:].replace("'", "")
        return whole(first + "a") and whole(rest)

    def _rank(self, column: Column, context: Key, habits: Habits | None) -> Array:
        if not column.paths:
            return np.zeros(0)
        costs = np.array([path.cost for path in column.paths])
        network = self._network(context, ["".join(path.words) for path in column.paths])
        scores = _NETWORK * network + _NGRAM * (column.scores - costs) + costs
        if habits:
            words = list({word: None for path in column.paths for word in path.words})
            usual = self._ngram.frequency[self._ngram.numbers(words)]
            lifts = dict(zip(words, lift(habits.shares([], words)[:, 0], usual), strict=True))
            scores += [sum(lifts[word] for word in path.words) for path in column.paths]
        chances = np.exp(scores - scores.max())
        return np.asarray(chances / chances.sum())

    def _network(self, context: Key, texts: list[str]) -> Array:
        """The log probability of each text. Beginnings that were scored before cost nothing."""
        predictor, scored = self._predictor, self._scored
        keys, rare = [predictor.spell(text) for text in texts], predictor.spell(UNKNOWN)
        for length in range(1, max(map(len, keys)) + 1):
            new = list({k[:length]: None for k in keys if k[:length] not in scored})
            if new:
                rows = {key: i for i, key in enumerate({key[:-1]: None for key in new})}
                chances = predictor.chances(predictor.outputs([context + key for key in rows]))
                steps = np.log(
                    chances[[rows[k[:-1]] for k in new], [ord(k[-1]) for k in new]] + 1e-12
                )
                for key, step in zip(new, steps.tolist(), strict=True):
                    scored[key] = scored[key[:-1]] + step - 8 * (key[-1] == rare)
        return np.array([scored[key] for key in keys])


def _words(lattice: Lattice, column: Column, letters: int) -> Iterator[Conversion]:
    for word, guessed in lattice.opening_words(column):
        yield Conversion(word, letters, 0.0, guessed)
