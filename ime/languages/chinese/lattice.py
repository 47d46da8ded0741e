"""The n-gram's best readings of pinyin, built one letter at a time."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.spellers.pinyin import LONGEST, Syllables
from ime.lm.blend import Habits
from ime.lm.ngram import NGram
from ime.lm.tables import Array, largest, spans

BEAM = 12
LAST_BEAM = 24
_PAIRS = 360
"""How many pairs of a path and a next word the n-gram is asked about for each letter."""
_FIRST_INITIAL, _NEXT_INITIAL = -3.5, -0.3
"""Typing only an initial is unusual, but whoever starts a word that way goes on so."""
_RARE_CHARACTER = -16.0


class Path(NamedTuple):
    words: tuple[str, ...]
    ends: tuple[int, ...]
    """The number of letters used after each word."""
    cost: float
    """The part of the score that is not the n-gram's."""
    guessed: bool


class Words(NamedTuple):
    """Trie nodes, or their words, that span the letters from `start` to some column."""

    number: Array
    start: Array
    cost: Array
    shortened: Array


@dataclass
class Column:
    """All that is known after a number of letters."""

    nodes: Words
    words: Words
    paths: list[Path]
    scores: Array
    states: Array


class Lattice:
    def __init__(
        self,
        lexicon: Lexicon,
        syllables: Syllables,
        ngram: NGram,
        history: list[str],
        habits: Habits | None,
        fuzzy: frozenset[str],
    ) -> None:
        self._lexicon, self._syllables, self._ngram = lexicon, syllables, ngram
        self._habits, self._fuzzy = habits, fuzzy
        self._lift = np.zeros(len(ngram.words), np.float32)
        for word, count in Counter(word for word in history if len(word) > 1).items():
            if (number := ngram.number(word)) != ngram.unknown:
                self._lift[number] = lift(count / (len(history) + 30), ngram.frequency[number])
        nothing = Words(*np.zeros((4, 0), np.int64))
        start = [Path((), (), 0.0, False)], np.zeros(1), ngram.state(history)[None]
        self.columns = [Column(_with_root(nothing, 0), nothing, *start)]
        self._letters = ""

    def read(self, letters: str) -> Column:
        """The last column. Earlier ones are kept for the next call. Apostrophes have columns."""
        del self.columns[len(commonprefix([self._letters, letters[:-1]])) + 1 :]
        self._letters = letters[:-1]
        for end in range(len(self.columns), len(letters)):
            self.columns.append(self._column(letters[:end], last=False))
        return self._column(letters, last=True)

    def text(self, number: int) -> str:
        return self._ngram.words[number] if number >= 0 else chr(-number)

    def opening_words(self, column: Column) -> list[tuple[str, bool]]:
        """Every word that spans all letters up to the column, best first, and if it is a guess."""
        words = Words(*(part[column.words.start == 0] for part in column.words))
        states = np.repeat(self.columns[0].states, len(words.number), 0)
        scores = np.log(self._ngram.advance(states, self._known(words.number))[0]) + words.cost
        order = np.lexsort((np.abs(words.number), -scores))
        return [(self.text(words.number[i]), bool(words.shortened[i])) for i in order]

    def _column(self, letters: str, last: bool) -> Column:
        end = len(letters)
        if letters[-1] == "'":
            before = self.columns[end - 1]
            paths = [p._replace(ends=(*p.ends[:-1], end)) if p.ends else p for p in before.paths]
            return Column(before.nodes, before.words, paths, before.scores, before.states)
        nodes = self._nodes(letters, last)
        entries, owner = self._lexicon.entries(nodes.number)
        numbers = self._lexicon.words[entries]
        costs = nodes.cost[owner] + self._lexicon.costs[entries]
        costs += np.where(numbers < 0, _RARE_CHARACTER, self._lift[self._known(numbers)])
        words = Words(numbers, nodes.start[owner], costs, nodes.shortened[owner])
        found = self._personal(letters) + self._extend(words, end, LAST_BEAM if last else BEAM)
        found.sort(key=lambda extended: -extended[1])
        column = Column(
            _with_root(nodes, end) if found else nodes,
            words,
            [path for path, _, _ in found],
            np.array([score for _, score, _ in found]),
            np.array([state for _, _, state in found]),
        )
        return column

    def _nodes(self, letters: str, last: bool) -> Words:
        """Walk the trie by each syllable that ends with the last letter."""
        end, parts = len(letters), [np.zeros((6, 0))]
        for start in range(max(0, end - LONGEST), end):
            before = self.columns[start].nodes
            for match in self._syllables.matches(letters[start:], last, self._fuzzy):
                part = np.empty((6, len(before.number)))
                part[:4], part[4], part[5] = before, match.first, match.last
                part[2] += match.cost
                if match.initial:
                    part[2] += np.where(before.shortened, _NEXT_INITIAL, _FIRST_INITIAL)
                    part[3] = 1
                parts.append(part)
        joined = np.concatenate(parts, 1)
        node, start_, _, shortened, first, stop = joined.astype(np.int64)
        children, parent = self._lexicon.children(node, first, stop)
        return Words(children, start_[parent], joined[2][parent], shortened[parent])

    def _extend(self, words: Words, end: int, beam: int) -> list[tuple[Path, float, Array]]:
        if not len(words.number):
            return []
        starts = np.unique(words.start)
        columns = [self.columns[start] for start in starts]
        sizes = np.array([len(column.paths) for column in columns])
        scores = np.concatenate([column.scores for column in columns])
        offsets, known = sizes.cumsum() - sizes, self._known(words.number)
        group = starts.searchsorted(words.start)
        promise = words.cost + np.log(self._ngram.frequency[known] + 1e-9)
        likely = largest(promise + scores[offsets[group]], _PAIRS // 2 if end > 4 else _PAIRS)
        word = np.repeat(likely, sizes[group[likely]])
        path = spans(offsets[group[likely]], sizes[group[likely]])
        if end > 4:
            kept = largest(promise[word] + scores[path], _PAIRS)
            word, path = word[kept], path[kept]

        states = np.concatenate([column.states for column in columns])
        chances, states = self._ngram.advance(states[path], known[word])
        totals = scores[path] + np.log(chances) + words.cost[word]
        paths = [p for column in columns for p in column.paths]
        found: dict[str, tuple[Path, float, Array]] = {}
        for i in largest(totals, 2 * beam).tolist():
            if len(found) == beam or (found and totals[i] < totals.max() - 14):
                break
            before, at = paths[path[i]], word[i]
            longer = Path(
                (*before.words, self.text(words.number[at])),
                (*before.ends, end),
                before.cost + words.cost[at],
                before.guessed or bool(words.shortened[at]),
            )
            found.setdefault("".join(longer.words), (longer, totals[i], states[i]))
        return list(found.values())

    def _personal(self, letters: str) -> list[tuple[Path, float, Array]]:
        """Paths that end with a name or term of the user's own."""
        endings = [letters[-n:] for n in range(4, min(len(letters), 32) + 1)]
        found = []
        for spelling, word, strength in self._habits.spelled(endings) if self._habits else ():
            before = self.columns[len(letters) - len(spelling)]
            if before.paths and len(word) > 1 and self._ngram.number(word) == self._ngram.unknown:
                path, bonus = before.paths[0], 5.0 * strength * len(word)
                longer = Path(
                    (*path.words, word), (*path.ends, len(letters)), path.cost + bonus, False
                )
                found.append((longer, before.scores[0] + bonus - 16, self._ngram.state([word])))
        return found

    def _known(self, numbers: Array) -> Array:
        return np.where(numbers < 0, self._ngram.unknown, numbers)


def lift(share: Array | float, usual: Array | float) -> Array:
    """The log of how much likelier a word is for having this share of the writer's text."""
    return np.asarray(0.6 * np.log1p(0.1 * share / (usual + 1e-7)))


def _with_root(nodes: Words, start: int) -> Words:
    return Words(
        *(np.append(part, new) for part, new in zip(nodes, (-1, start, 0, 0), strict=True))
    )
