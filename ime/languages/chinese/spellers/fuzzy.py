"""Fuzzy pinyin: sounds that the user's accent does not tell apart."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ime.languages.chinese.spellers import Edge, Speller
from ime.languages.chinese.spellers.pinyin import INITIAL, standard

_INITIALS = ("z/zh", "c/ch", "s/sh", "n/l", "f/h", "r/l")
_FINALS = ("an/ang", "en/eng", "in/ing")
PAIRS = _INITIALS + _FINALS
_MERGED = -1.5
"""The log probability of each merged sound: what was typed still wins, other things being equal."""


class FuzzySpeller:
    def __init__(self, exact: Speller, pairs: Collection[str]) -> None:
        self.longest, self.as_pinyin, self._exact = exact.longest, exact.as_pinyin, exact
        self._initials, self._finals = (_both_ways(group, pairs) for group in (_INITIALS, _FINALS))

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        return [
            edge._replace(log_prob=edge.log_prob + log_prob)
            for variant, log_prob in self._variants(standard(typed)).items()
            for edge in self._exact.edges(variant, at_end)
        ]

    def _variants(self, typed: str) -> dict[str, float]:
        final = INITIAL.sub("", typed, count=1)
        initial = typed.removesuffix(final)
        initials, finals = {initial: 0.0}, {final: 0.0}
        for heard, meant in self._initials:
            if initial == heard:
                initials[meant] = _MERGED
        for heard, meant in self._finals:
            if final.endswith(heard):
                finals[final.removesuffix(heard) + meant] = _MERGED
        return {i + f: initials[i] + finals[f] for i in initials for f in finals}


def _both_ways(group: Sequence[str], chosen: Collection[str]) -> list[list[str]]:
    pairs = [pair.split("/") for pair in group if pair in chosen]
    return pairs + [pair[::-1] for pair in pairs]
