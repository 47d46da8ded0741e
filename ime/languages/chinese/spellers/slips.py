"""Slips of the finger: a neighbouring key, two letters swapped, or one dropped or doubled."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ime.core.keyboard import above_and_below, beside
from ime.languages.chinese.spellers import ABBREVIATED, EXACT, SLIPPED, Edge, Speller
from ime.languages.chinese.spellers.pinyin import PinyinSpeller

_BESIDE, _OTHER_ROW, _SWAPPED, _DROPPED, _DOUBLED = -7.5, -9.5, -6.5, -7.5, -7.0
"""Log probabilities. At these, clauses without a slip convert as well as with correction off."""


class Crossing(NamedTuple):
    """A syllable whose first letter changed places with the last letter of the one before."""

    at: int
    """Where the two meet."""
    before: list[tuple[int, Edge]]
    """What the earlier syllable may be, and where that starts."""
    after: list[Edge]


class SlipSpeller:
    def __init__(self, exact: Speller, pinyin: PinyinSpeller) -> None:
        """`exact` is `pinyin`, or that with fuzzy sounds."""
        self.longest, self.as_pinyin = exact.longest + 1, exact.as_pinyin
        self._exact, self._pinyin, self._slips = exact, pinyin, _slips(pinyin)

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        return [*self._exact.edges(typed, at_end), *self._slips.get(typed, ())]

    def crossings(self, letters: str, at_end: bool) -> Iterator[Crossing]:
        """Those that end with the letters. A swap between syllables seldom leaves pinyin."""
        pinyin, reach = self._pinyin, self._pinyin.longest
        for at in range(max(1, len(letters) - reach), len(letters)):
            meant = pinyin.edges(letters[at - 1] + letters[at + 1 :], at_end)
            after = [
                edge._replace(log_prob=edge.log_prob + _SWAPPED, manner=edge.manner | SLIPPED)
                for edge in meant
                if edge.manner != ABBREVIATED
            ]
            earliest = max(0, at - reach)
            starts = range(earliest, at) if after else ()
            before = [
                (start, edge)
                for start in starts
                if (syllable := letters[start : at - 1] + letters[at]) in pinyin.whole
                for edge in pinyin.edges(syllable, False)
                if edge.manner == EXACT
            ]
            skip = at - 1 - earliest if earliest else 0
            if before and not pinyin.is_pinyin(letters[earliest:], skip):
                yield Crossing(at, before, after)


@lru_cache(1)
def _slips(pinyin: PinyinSpeller) -> dict[str, list[Edge]]:
    """The syllables that each misspelling may stand for."""
    found: defaultdict[str, list[Edge]] = defaultdict(list)
    for syllable in sorted(pinyin.whole):
        first, stop, *_ = pinyin.edges(syllable, False)[0]
        edges: dict[float, Edge] = {}
        for typed, log_prob in dict(_misspellings(syllable)).items():
            if typed and typed != syllable:
                edge = edges.setdefault(log_prob, Edge(first, stop, log_prob, SLIPPED))
                found[typed].append(edge)
    return dict(found)


def _misspellings(syllable: str) -> Iterator[tuple[str, float]]:
    for i, letter in enumerate(syllable):
        head, tail = syllable[:i], syllable[i + 1 :]
        yield from ((head + key + tail, _OTHER_ROW) for key in above_and_below(letter))
        yield from ((head + key + tail, _BESIDE) for key in beside(letter))
        yield head + tail[:1] + letter + tail[1:], _SWAPPED
        yield head + tail, _DROPPED
        yield head + letter + letter + tail, _DOUBLED
