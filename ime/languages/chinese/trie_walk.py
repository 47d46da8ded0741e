"""Finds the lexicon's words that end at each place in the letters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array, largest, spans
from ime.languages.chinese.lexicon import LOG_PROBS, ROOT, STEPS_PER_NAT, Lexicon, Weights
from ime.languages.chinese.spellers import ABBREVIATED, EXACT, LATIN_LETTER, SLIPPED, Edge

_OPEN = 200
"""Unfinished words kept at a place. Only a row of initials has more that are likely."""
_DEPTH = 16
"""How far below the best path an unfinished word may promise to end, in log probability."""
_FIRST_INITIAL, _NEXT_INITIAL = -3.5, -0.3
"""Typing only an initial is unusual, but whoever starts a word that way goes on so."""
_WIDEST = 62
"""The letters of a word whose breaks fit into an integer."""


class Arcs(NamedTuple):
    """Nodes of the lexicon, or their entries, that span the letters from `start` to some place."""

    number: Array
    start: Array
    log_prob: Array
    manner: Array
    breaks: Array
    """Bit i is set if a syllable starts or ends i letters before the arc's end."""

    def where(self, chosen: Array) -> Arcs:
        return Arcs(*(part[chosen] for part in self))

    @classmethod
    def zeros(cls, size: int) -> Arcs:
        return cls(*(np.zeros(size, kind) for kind in (int, int, float, int, int)))

    @classmethod
    def joined(cls, *parts: Arcs) -> Arcs:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Step(NamedTuple):
    """One syllable, from the place where it starts."""

    place: int
    letters: int
    edge: Edge


class TrieWalk:
    def __init__(self, lexicon: Lexicon, places: int) -> None:
        self._lexicon = lexicon
        self._open = Arcs.zeros(places * _OPEN)
        """A block for each place. Those that were spelled exactly come first."""
        self._counts = np.zeros((places, 2), int)
        """How many arcs each block has, and how many of them may take a slip."""

    def nodes(self, steps: Sequence[Step]) -> Arcs:
        """Where these syllables lead from the words that are open at their starts."""
        if not steps:
            return Arcs.zeros(0)
        table = np.array([(place, letters, *edge) for place, letters, edge in steps])
        place, letters, first, stop, _, manner = table.astype(int).T
        sizes = self._counts[place, (manner & SLIPPED) // SLIPPED]
        parents, step = spans(place * _OPEN, sizes), np.arange(len(steps)).repeat(sizes)
        numbers, pair = self._lexicon.children(self._open.number[parents], first[step], stop[step])
        step, parent = step[pair], self._open.where(parents[pair])
        manner = manner[step]
        initial = np.where(parent.manner & ABBREVIATED, _NEXT_INITIAL, _FIRST_INITIAL)
        log_prob = parent.log_prob + table[step, 4] + initial * (manner & ABBREVIATED)
        divides = (manner != LATIN_LETTER).astype(int)
        breaks = (parent.breaks | divides) << letters[step] & (1 << _WIDEST) - 1 | divides
        return Arcs(numbers, parent.start, log_prob, parent.manner | manner, breaks)

    def words(self, nodes: Arcs, weights: Weights) -> Arcs:
        entries, node = self._lexicon.entries(nodes.number)
        words = nodes.where(node)
        log_prob = words.log_prob + weights.readings[entries] / STEPS_PER_NAT
        return words._replace(number=entries, log_prob=log_prob)

    def keep_open(self, place: int, nodes: Arcs, best: Array) -> None:
        """Keep the likely nodes that lead to longer words. `best` is each place's best score."""
        promise = best[nodes.start] + nodes.log_prob + LOG_PROBS[self._lexicon.onward[nodes.number]]
        likely = np.flatnonzero(promise > best[place] - _DEPTH)
        if len(likely) >= _OPEN:
            likely = likely[largest(promise[likely], _OPEN - 1)]
        inexact = nodes.manner[likely] != EXACT
        likely = likely[inexact.argsort(kind="stable")]
        at, root = place * _OPEN, (ROOT, place, 0.0, EXACT, 0)
        for part, first, others in zip(self._open, root, nodes, strict=True):
            part[at] = first
            part[at + 1 : at + 1 + len(likely)] = others[likely]
        self._counts[place] = len(likely) + 1, len(likely) + 1 - np.count_nonzero(inexact)

    def carry_over(self, place: int, to: int) -> None:
        """Past an apostrophe."""
        for part in self._open:
            part[to * _OPEN :][:_OPEN] = part[place * _OPEN :][:_OPEN]
        self._open.breaks[to * _OPEN :][:_OPEN] <<= 1
        self._counts[to] = self._counts[place]
