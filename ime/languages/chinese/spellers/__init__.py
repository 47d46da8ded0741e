"""Spellers, which turn typed letters into the syllables that they may stand for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Edge(NamedTuple):
    """The syllables first..stop of the lexicon's sorted list, without `stop`."""

    first: int
    stop: int
    log_prob: float
    abbreviated: bool
    """Whether only the initial was typed."""


class Speller(Protocol):
    longest: int
    """The most letters that one syllable takes."""

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        """What these letters may be as one syllable. `at_end`, it may be unfinished."""
