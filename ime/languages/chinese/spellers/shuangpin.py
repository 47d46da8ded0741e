"""Shuangpin: one key for a syllable's initial and one for its final."""

from __future__ import annotations

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import TypedDict

from ime.core import paths
from ime.languages.chinese.spellers import ABBREVIATED, EXACT, Edge, Speller
from ime.languages.chinese.spellers.pinyin import INITIAL, PinyinSpeller, standard

_LONE_INITIAL = -4.0
"""Amid the letters, one key for a syllable throws all later pairs out of step, so it is rare."""


class Layout(TypedDict):
    initials: dict[str, str]
    """The key of each initial that is not its own key."""
    finals: dict[str, str]
    """The keys of each final that is not its own key."""
    alone: dict[str, list[str]]
    """How each syllable without an initial is typed."""


@cache
def layouts() -> dict[str, Layout]:
    return tomllib.loads((paths.RESOURCES / "shuangpin.toml").read_text("utf-8"))


def uses_semicolon(name: str) -> bool:
    return name in layouts() and ";" in layouts()[name]["finals"].values()


class ShuangpinSpeller:
    longest = 2

    def __init__(self, sounds: Speller, pinyin: PinyinSpeller, layout: Layout) -> None:
        """`sounds` is `pinyin`, or that with fuzzy sounds."""
        self._sounds = sounds
        self._initials = {key: initial for initial, key in layout["initials"].items()}
        self._syllables: defaultdict[str, list[str]] = defaultdict(list)
        # The longer of two that share their keys is the commoner: luo before lo.
        for syllable in sorted(pinyin.whole, key=lambda s: (-len(s), s)):
            for keys in _keys(syllable, layout):
                self._syllables[keys].append(syllable)

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        if len(typed) == 1:
            log_prob = 0.0 if at_end else _LONE_INITIAL
            return [
                edge._replace(log_prob=edge.log_prob + log_prob, manner=ABBREVIATED)
                for edge in self._sounds.edges(self._initials.get(typed, typed), False)
            ]
        return [
            edge
            for syllable in self._syllables.get(typed, ())
            for edge in self._sounds.edges(syllable, False)
            if edge.manner == EXACT
        ]

    def as_pinyin(self, typed: str) -> str:
        pairs = [typed[i : i + 2] for i in range(0, len(typed), 2)]
        if not all(pair in self._syllables for pair in pairs):
            return typed
        return "".join(standard(self._syllables[pair][0]) for pair in pairs)


def _keys(syllable: str, layout: Layout) -> list[str]:
    final = INITIAL.sub("", syllable, count=1)
    if not (initial := syllable.removesuffix(final)):
        return layout["alone"].get(syllable, [])
    first = layout["initials"].get(initial, initial)
    return [first + key for key in layout["finals"].get(final, final if len(final) == 1 else "")]
