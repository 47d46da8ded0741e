"""Spellers, which turn typed letters into the syllables that they may stand for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

EXACT, ABBREVIATED, UNFINISHED, SLIPPED, LATIN_LETTER = 0, 1, 2, 4, 8
"""How something was spelled. They are bits, and a word has those of all its syllables."""
GUESSED = ABBREVIATED | SLIPPED
"""These go beyond what was spelled out."""


class Edge(NamedTuple):
    """The syllables first..stop of the lexicon's sorted list, without `stop`."""

    first: int
    stop: int
    log_prob: float
    manner: int = EXACT


class Speller(Protocol):
    longest: int
    """The most letters that one syllable takes."""

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        """What these letters may be as one syllable. `at_end`, it may be unfinished."""

    def as_pinyin(self, typed: str) -> str:
        """The full pinyin that these keys stand for. The user's words are kept under that."""
