"""The n-gram's best readings of the letters, built one letter at a time.

A place lies after each letter. Each has a twin, where a path stands that has read that letter and
the next in the wrong order.
"""

from __future__ import annotations

from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ime.core import limits
from ime.core.arrays import Array, largest
from ime.languages.chinese import capitals
from ime.languages.chinese.spellers import EXACT, LATIN_LETTER, SLIPPED, Edge, Speller
from ime.languages.chinese.spellers.slips import SlipSpeller
from ime.languages.chinese.trie_walk import Arcs, Step, TrieWalk
from ime.languages.chinese.word_scores import AS_TYPED, WordScores
from ime.lm.evidence import UserModel

_BEAM, _LAST_BEAM = 12, 24
"""Paths kept at a letter. The last letter's go to the network, which can afford that many."""
_BEAM_DEPTH = 12
"""How far below the best a path may fall, in log probability. At 8, good runners-up are lost."""
_PAIRS = 240
"""Of a path and a next word, that the n-gram scores for each letter. More convert no better."""
_SHORT, _SHORT_DEPTH = 4, 14
"""So few letters are one word, picked from a list. Every path meets every likely word for it."""
_OWN_WORD, _OWN_CHARACTER = -16.0, 5.0
"""A word that only the user knows starts as rare, and gains about what its characters cost."""
_OWN_SPELLINGS = range(4, 33)
"""The letters that such a word may take: two short syllables, to eight long ones."""
_ENGLISH = -1.0
"""People leave pinyin for an English word less readily than their texts suggest."""
_CAPITALISED = -14.0
"""A capital nearly always means Latin, but a program may have put one at a sentence's start."""
_TWIN = limits.LETTERS + 1
"""Added to a place."""
PLACES = 2 * _TWIN


class Path(NamedTuple):
    words: tuple[str, ...] = ()
    ends: tuple[int, ...] = ()
    """The number of letters used after each word."""
    spelling_log_prob: float = 0.0
    """The part of the score that is not the n-gram's."""
    manner: int = EXACT
    breaks: int = 0
    """As in `Arcs`."""
    listed: float = 0.0
    """The whole text's frequency by the word lists, if they have it as one word."""

    @property
    def text(self) -> str:
        return "".join(self.words)

    @property
    def syllable_ends(self) -> tuple[int, ...]:
        end = max(self.ends, default=0)
        return tuple(at for at in range(1, end + 1) if self.breaks >> end - at & 1)


class Beam(NamedTuple):
    """Paths, best first, with their log probabilities and their states in the n-gram."""

    paths: list[Path]
    scores: Array
    states: Array


class Lattice:
    def __init__(
        self, scores: WordScores, walk: TrieWalk, speller: Speller, user: UserModel | None
    ) -> None:
        """`walk` has PLACES. It is large, so one lattice after another uses it."""
        self._word_scores, self._speller, self._user = scores, speller, user
        self._lexicon, self._ngram = scores.lexicon, scores.ngram
        self._walk = walk
        self._paths: dict[int, list[Path]] = {}
        self._scores = np.full((PLACES, _BEAM), -np.inf)
        self._states = np.zeros((PLACES, _BEAM, len(scores.start)), int)
        self._words: dict[int, Arcs] = {}
        """Those that end at each place."""
        self._no_paths = Beam([], np.zeros(0), scores.start[None][:0])
        self._keep(0, Arcs.zeros(0), Beam([Path()], np.zeros(1), scores.start[None]))
        self._letters = ""

    def read(self, letters: str) -> Beam:
        """The readings of all the letters. Earlier places are kept for the next call."""
        known = len(commonprefix([self._letters[:-1], letters[:-1]]))
        self._paths = {
            place: paths
            for place, paths in self._paths.items()
            if place <= known or _TWIN <= place < _TWIN + known
        }
        self._letters = letters
        for end in range(known + 1, len(letters)):
            if letters[end - 1] == "'":
                self._pass_apostrophe(end)
            else:
                self._keep(end, *self._reach(end, self._steps(letters[:end], False), False))
        return self._reach(len(letters), self._steps(letters, True), True)[1]

    def opening_words(self, end: int) -> list[tuple[str, int]]:
        """Every word that spans the first letters, best first, and how it was spelled."""
        words, scores = self._words[end], self._word_scores
        words = words.where(np.flatnonzero((words.start == 0) & (words.manner & SLIPPED == 0)))
        facts = scores.facts(words.number)
        states = np.repeat(scores.start[None], len(words.number), 0)
        totals = scores.advance(states, facts.tokens, facts.listed)[0] + words.log_prob + facts.lift
        words = words.where(largest(totals, len(totals)))
        texts = (self._text(entry, 0, end) for entry in words.number.tolist())
        return list(zip(texts, words.manner.tolist(), strict=True))

    def _steps(self, letters: str, last: bool) -> list[Step]:
        """Each syllable that the letters may end with."""
        speller, end = self._speller, len(letters)
        if last and letters[-1] == "'":  # it says that the syllable is whole
            typed = letters.rstrip("'")
            steps = self._steps(typed, False) if typed else []
            return [step._replace(letters=step.letters + end - len(typed)) for step in steps]
        steps = [
            Step(start, end - start, edge)
            for start in range(max(0, end - speller.longest), end)
            for edge in speller.edges(letters[start:], last)
        ]
        if letters.istitle() and end > 1:
            steps += [
                Step(0, end, edge._replace(log_prob=_CAPITALISED))
                for edge in speller.edges(letters.lower(), False)
                if edge.manner == EXACT
            ]
        if letters[-1].isalpha():
            letter = self._lexicon.syllables.index(letters[-1].upper())
            steps.append(Step(end - 1, 1, Edge(letter, letter + 1, 0.0, LATIN_LETTER)))
        if isinstance(speller, SlipSpeller):
            for at, before, after in speller.crossings(letters, last):
                if (twin := _TWIN + at) not in self._paths:
                    earlier = [Step(start, at - start, edge) for start, edge in before]
                    self._keep(twin, *self._reach(twin, earlier, False))
                steps += [Step(twin, end - at, edge) for edge in after]
        return steps

    def _reach(self, place: int, steps: list[Step], last: bool) -> tuple[Arcs, Beam]:
        """The nodes and the paths that these syllables lead to."""
        nodes = self._walk.nodes(steps)
        words = self._walk.words(nodes, self._word_scores.weights)
        words.log_prob[words.manner == LATIN_LETTER] += _ENGLISH
        letters = self._letters[:place] if place < _TWIN else ""
        if typed := list(capitals.words_at_end(letters)):
            words = Arcs.joined(words, _as_typed(typed))
        self._words[place] = words
        beam = self._extend(words, place % _TWIN, last)
        if own := self._own_words(letters):
            beam = _merged([*own, beam])
        return nodes, beam

    def _keep(self, place: int, nodes: Arcs, beam: Beam) -> None:
        size = min(_BEAM, len(beam.paths))
        self._paths[place] = beam.paths
        self._scores[place, :size], self._scores[place, size:] = beam.scores[:size], -np.inf
        self._states[place, :size] = beam.states[:size]
        self._walk.keep_open(place, nodes, self._scores[:, 0])

    def _pass_apostrophe(self, end: int) -> None:
        self._paths[end] = [
            path._replace(ends=(*path.ends[:-1], end), breaks=path.breaks << 1)
            if path.ends
            else path
            for path in self._paths[end - 1]
        ]
        self._scores[end], self._states[end] = self._scores[end - 1], self._states[end - 1]
        self._words[end] = self._words.get(end - 1, Arcs.zeros(0))
        self._walk.carry_over(end - 1, end)

    def _extend(self, words: Arcs, end: int, last: bool) -> Beam:
        """The best paths that end with one of these words."""
        size, short = _LAST_BEAM if last else _BEAM, last and end <= _SHORT
        facts = self._word_scores.facts(words.number)
        log_prob = words.log_prob + facts.lift

        # Pair words with the paths that they follow, going by frequency, which costs no search.
        promise = log_prob + self._word_scores.promise(facts)
        likely = largest(promise + self._scores[words.start, 0], _PAIRS if short else _PAIRS // 2)
        pairs = (promise[likely, None] + self._scores[words.start[likely]]).ravel()
        kept = np.flatnonzero(pairs > -np.inf)
        if not short and len(kept) > _PAIRS:
            kept = kept[pairs[kept].argpartition(-_PAIRS)[-_PAIRS:]]
        if not len(kept):
            return self._no_paths
        word, rank = likely[kept // _BEAM], kept % _BEAM
        start = words.start[word]

        steps, states = self._word_scores.advance(
            self._states[start, rank], facts.tokens[word], facts.listed[word]
        )
        totals = self._scores[start, rank] + steps + log_prob[word]
        best = largest(totals, 2 * size)  # twice, since paths that cut one text differently merge
        best = best[totals[best] >= totals[best[0]] - (_SHORT_DEPTH if short else _BEAM_DEPTH)]
        chosen = words._replace(log_prob=log_prob).where(word[best])
        longer = self._append(rank[best], chosen, facts.listed[word[best]], end, size)
        best = best[list(longer)]
        return Beam(list(longer.values()), totals[best], states[best])

    def _append(
        self, ranks: Array, words: Arcs, listed: Array, end: int, size: int
    ) -> dict[int, Path]:
        """Each path with its word, by its row, for the first `size` that give distinct texts."""
        longer: dict[int, Path] = {}
        rows_by_text: dict[str, int] = {}
        rows = zip(*(part.tolist() for part in (ranks, listed, *words)), strict=True)
        for row, (rank, frequency, entry, place, log_prob, manner, breaks) in enumerate(rows):
            path, start = self._paths[place][rank], place % _TWIN
            joined = (*path.words, self._text(entry, start, end))
            first = rows_by_text.setdefault("".join(joined), row)
            if first == row:
                longer[row] = Path(
                    joined,
                    (*path.ends, end),
                    path.spelling_log_prob + log_prob,
                    path.manner | manner,
                    path.breaks << end - start | breaks | 1,
                )
            if not path.words:
                longer[first] = longer[first]._replace(listed=frequency)
            if len(longer) == size:
                break
        return longer

    def _own_words(self, letters: str) -> list[Beam]:
        """Paths that end with a name or term of the user's own."""
        if not self._user or len(letters) < _OWN_SPELLINGS.start:
            return []
        end, lengths = len(letters), (n for n in _OWN_SPELLINGS if n <= len(letters))
        starts = {self._speller.as_pinyin(letters[-n:]): end - n for n in lengths}
        found = []
        for spelling, word, strength in self._user.spelled(list(starts)):
            start, unknown = starts[spelling], self._ngram.number(word) == self._ngram.unknown
            if self._paths[start] and len(word) > 1 and unknown:
                path, bonus = self._paths[start][0], _OWN_CHARACTER * strength * len(word)
                longer = Path(
                    (*path.words, word),
                    (*path.ends, end),
                    path.spelling_log_prob + bonus,
                    path.manner,
                    path.breaks << end - start | 1,
                )
                score = self._scores[start, :1] + bonus + _OWN_WORD
                found.append(Beam([longer], score, self._ngram.state([word])[None]))
        return found

    def _text(self, entry: int, start: int, end: int) -> str:
        """An English word has its usual capitals, unless some were typed."""
        typed = self._letters[start:end]
        text = typed if entry == AS_TYPED else self._lexicon.text(entry)
        return typed if text.isascii() and not typed.islower() else text


def _as_typed(found: list[tuple[int, float]]) -> Arcs:
    arcs = Arcs.zeros(len(found))
    arcs.number[:], arcs.manner[:] = AS_TYPED, LATIN_LETTER
    arcs.start[:], arcs.log_prob[:] = zip(*found, strict=True)
    return arcs


def _merged(beams: list[Beam]) -> Beam:
    paths = [path for beam in beams for path in beam.paths]
    scores = np.concatenate([beam.scores for beam in beams])
    states = np.concatenate([beam.states for beam in beams])
    order = largest(scores, len(scores))
    return Beam([paths[i] for i in order], scores[order], states[order])
