"""The n-gram's best readings of pinyin, built one letter at a time."""

from __future__ import annotations

from collections import Counter
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array, largest, spans
from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.spellers import Edge, Speller
from ime.lm.evidence import UserModel
from ime.lm.ngram import NGram

_BEAM, _LAST_BEAM = 12, 24
"""Paths kept at a letter. The last letter's go to the network, which can afford that many."""
_BEAM_DEPTH = 12
"""How far below the best a path may fall, in log probability. At 8, good runners-up are lost."""
_PAIRS = 240
"""Of a path and a next word, that the n-gram scores for each letter. More convert no better."""
_SHORT, _SHORT_DEPTH = 4, 14
"""So few letters are one word, picked from a list. Every path meets every likely word for it."""
_FIRST_INITIAL, _NEXT_INITIAL = -3.5, -0.3
"""Typing only an initial is unusual, but whoever starts a word that way goes on so."""
_RARE_CHARACTER = -16.0
"""One that the n-gram has never seen comes after all that it has."""
_OWN_WORD, _OWN_CHARACTER = -16.0, 5.0
"""A word that only the user knows starts as rare, and gains about what its characters cost."""
_OWN_SPELLINGS = range(4, 33)
"""The letters that such a word may take: two short syllables, to eight long ones."""
_DOCUMENT_SMOOTHING = 30
"""Words added to the document's length, so that a short one does not lift its words too far."""
_ROOT = -1


class Path(NamedTuple):
    words: tuple[str, ...]
    ends: tuple[int, ...]
    """The number of letters used after each word."""
    spelling_log_prob: float
    """The part of the score that is not the n-gram's."""
    guessed: bool


class Arcs(NamedTuple):
    """Nodes of the lexicon, or their words, that span the letters from `start` to some column."""

    number: Array
    start: Array
    log_prob: Array
    abbreviated: Array

    def where(self, chosen: Array) -> Arcs:
        return Arcs(*(part[chosen] for part in self))


class Beam(NamedTuple):
    """Paths, best first, with their log probabilities and their states in the n-gram."""

    paths: list[Path]
    scores: Array
    states: Array


class Column(NamedTuple):
    """All that is known after a number of letters."""

    nodes: Arcs
    words: Arcs
    beam: Beam


_NO_ARCS = Arcs(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0), np.zeros(0, bool))


class Lattice:
    def __init__(
        self,
        lexicon: Lexicon,
        speller: Speller,
        ngram: NGram,
        history: list[str],
        user: UserModel | None,
    ) -> None:
        self._lexicon, self._speller, self._ngram, self._user = lexicon, speller, ngram, user
        self._lift = _document_lift(ngram, history)
        state = ngram.state(history)[None]
        self._no_paths = Beam([], np.zeros(0), state[:0])
        start = Beam([Path((), (), 0.0, False)], np.zeros(1), state)
        self.columns = [Column(_with_root(_NO_ARCS, 0), _NO_ARCS, start)]
        self._letters = ""

    def read(self, letters: str) -> Column:
        """The last column. Earlier ones are kept for the next call. Apostrophes have columns."""
        del self.columns[len(commonprefix([self._letters, letters[:-1]])) + 1 :]
        self._letters = letters[:-1]
        for end in range(len(self.columns), len(letters)):
            self.columns.append(self._column(letters[:end], last=False))
        return self._column(letters, last=True)

    def opening_words(self, column: Column) -> list[tuple[str, bool]]:
        """Every word that spans all letters up to the column, best first, and if it is a guess."""
        words = column.words.where(column.words.start == 0)
        states = np.repeat(self.columns[0].beam.states, len(words.number), 0)
        scores = np.log(self._ngram.advance(states, self._known(words.number))[0]) + words.log_prob
        words = words.where(np.lexsort((np.abs(words.number), -scores)))
        texts = map(self._text, words.number.tolist())
        return list(zip(texts, words.abbreviated.tolist(), strict=True))

    def _column(self, letters: str, last: bool) -> Column:
        end = len(letters)
        if letters[-1] == "'":
            before = self.columns[end - 1]
            paths = [
                path._replace(ends=(*path.ends[:-1], end)) if path.ends else path
                for path in before.beam.paths
            ]
            return before._replace(beam=before.beam._replace(paths=paths))
        nodes = self._nodes(letters, last)
        words = self._words(nodes)
        beam = self._extend(words, end, last)
        if own := self._own_words(letters):
            beam = _merged([*own, beam])
        return Column(_with_root(nodes, end) if beam.paths else nodes, words, beam)

    def _nodes(self, letters: str, last: bool) -> Arcs:
        """Walk the lexicon's trie by each syllable that ends with the last letter."""
        origins: list[Arcs] = []
        edges: list[Edge] = []
        for start in range(max(0, len(letters) - self._speller.longest), len(letters)):
            for edge in self._speller.edges(letters[start:], last):
                origins.append(self.columns[start].nodes)
                edges.append(edge)
        if not edges:
            return _NO_ARCS
        parents = Arcs(*map(np.concatenate, zip(*origins, strict=True)))
        sizes = np.array([len(origin.number) for origin in origins])
        first, stop, log_prob, initial = (
            np.array(field).repeat(sizes) for field in zip(*edges, strict=True)
        )
        log_prob += parents.log_prob
        log_prob += initial * np.where(parents.abbreviated, _NEXT_INITIAL, _FIRST_INITIAL)
        children, parent = self._lexicon.children(parents.number, first, stop)
        abbreviated = parents.abbreviated | initial
        return Arcs(children, parents.start[parent], log_prob[parent], abbreviated[parent])

    def _words(self, nodes: Arcs) -> Arcs:
        entries, node = self._lexicon.entries(nodes.number)
        numbers = self._lexicon.words[entries]
        log_prob = nodes.log_prob[node] + self._lexicon.log_probs[entries]
        log_prob += np.where(numbers < 0, _RARE_CHARACTER, self._lift.take(numbers, mode="clip"))
        return Arcs(numbers, nodes.start[node], log_prob, nodes.abbreviated[node])

    def _extend(self, words: Arcs, end: int, last: bool) -> Beam:
        """The best paths that end with one of these words."""
        if not len(words.number):
            return self._no_paths
        size, short = _LAST_BEAM if last else _BEAM, last and end <= _SHORT
        earliest = int(words.start.min())
        beams = [column.beam for column in self.columns[earliest:end]]
        paths = [path for beam in beams for path in beam.paths]
        scores = np.concatenate([beam.scores for beam in beams])
        states = np.concatenate([beam.states for beam in beams])
        sizes = np.array([len(beam.paths) for beam in beams])
        best_path = sizes.cumsum() - sizes

        # Pair words with the paths that they follow, going by frequency, which costs no search.
        known, origin = self._known(words.number), words.start - earliest
        promise = words.log_prob + np.log(self._ngram.frequency[known] + 1e-9)
        room = _PAIRS if short else _PAIRS // 2
        likely = largest(promise + scores[best_path[origin]], room)
        origin = origin[likely]
        word, path = likely.repeat(sizes[origin]), spans(best_path[origin], sizes[origin])
        if not short:
            kept = largest(promise[word] + scores[path], _PAIRS)
            word, path = word[kept], path[kept]

        probabilities, states = self._ngram.advance(states[path], known[word])
        totals = scores[path] + np.log(probabilities) + words.log_prob[word]
        best = largest(totals, 2 * size)  # twice, since paths that cut one text differently merge
        best = best[totals[best] >= totals[best[0]] - (_SHORT_DEPTH if short else _BEAM_DEPTH)]
        befores = [paths[i] for i in path[best].tolist()]
        longer = self._append(befores, words.where(word[best]), end, size)
        best = best[list(longer)]
        return Beam(list(longer.values()), totals[best], states[best])

    def _append(self, paths: list[Path], words: Arcs, end: int, size: int) -> dict[int, Path]:
        """Each path with its word, by place, for the first `size` that give distinct texts."""
        numbers, log_probs = words.number.tolist(), words.log_prob.tolist()
        abbreviated = words.abbreviated.tolist()
        longer: dict[int, Path] = {}
        texts = set()
        for i, path in enumerate(paths):
            joined = (*path.words, self._text(numbers[i]))
            if (text := "".join(joined)) not in texts:
                texts.add(text)
                log_prob = path.spelling_log_prob + log_probs[i]
                longer[i] = Path(
                    joined, (*path.ends, end), log_prob, path.guessed or abbreviated[i]
                )
                if len(longer) == size:
                    break
        return longer

    def _own_words(self, letters: str) -> list[Beam]:
        """Paths that end with a name or term of the user's own."""
        if not self._user or len(letters) < _OWN_SPELLINGS.start:
            return []
        endings = [letters[-n:] for n in _OWN_SPELLINGS if n <= len(letters)]
        found = []
        for spelling, word, strength in self._user.spelled(endings):
            before = self.columns[len(letters) - len(spelling)].beam
            if before.paths and len(word) > 1 and self._ngram.number(word) == self._ngram.unknown:
                path, bonus = before.paths[0], _OWN_CHARACTER * strength * len(word)
                words, ends = (*path.words, word), (*path.ends, len(letters))
                longer = Path(words, ends, path.spelling_log_prob + bonus, False)
                score = before.scores[:1] + bonus + _OWN_WORD
                found.append(Beam([longer], score, self._ngram.state([word])[None]))
        return found

    def _text(self, number: int) -> str:
        return self._ngram.words[number] if number >= 0 else chr(-number)

    def _known(self, numbers: Array) -> Array:
        return np.where(numbers < 0, self._ngram.unknown, numbers)


def lift(share: Array, usual: Array) -> Array:
    """The log of how much likelier a word is for having this share of the writer's text.

    The writer counts as a tenth of the evidence, damped because the network has read the text too.
    """
    return np.asarray(0.6 * np.log1p(0.1 * share / (usual + 1e-7)))


def _document_lift(ngram: NGram, history: list[str]) -> Array:
    """The lift of every word of the n-gram."""
    counts = Counter(word for word in history if len(word) > 1)
    numbers = ngram.numbers(list(counts))
    shares = np.array(list(counts.values())) / (len(history) + _DOCUMENT_SMOOTHING)
    lifts = np.zeros(len(ngram.words), np.float32)
    lifts[numbers] = lift(shares, ngram.frequency[numbers])
    lifts[ngram.unknown] = 0
    return lifts


def _merged(beams: list[Beam]) -> Beam:
    paths = [path for beam in beams for path in beam.paths]
    scores = np.concatenate([beam.scores for beam in beams])
    states = np.concatenate([beam.states for beam in beams])
    order = largest(scores, len(scores))
    return Beam([paths[i] for i in order], scores[order], states[order])


def _with_root(nodes: Arcs, start: int) -> Arcs:
    """A new word may start here."""
    root = np.array([_ROOT]), np.array([start]), np.zeros(1), np.zeros(1, bool)
    return Arcs(*map(np.concatenate, zip(nodes, root, strict=True)))
