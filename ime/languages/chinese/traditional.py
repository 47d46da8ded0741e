"""Simplified and Traditional characters. The models know only Simplified."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import islice

from ime.core.scripts import HAN_RUN

_VOTERS = 3
"""The last characters that decide the script. One alone may be a name or a slip."""
_LOOKED_AT = 80


def to_simplified(text: str) -> str:
    return _converter()(text)


def script_of(text: str) -> str | None:
    """`simplified` or `traditional`, by the last characters that tell, or None if none does."""
    votes = list(islice(filter(None, map(_vote, reversed(text[-_LOOKED_AT:]))), _VOTERS))
    return max(votes, key=votes.count, default=None)


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC  # most users never need it

    convert: Callable[[str], str] = OpenCC("tw2s").convert
    return convert


@lru_cache(8192)
def _vote(character: str) -> str | None:
    if not HAN_RUN.match(character):
        return None
    mainland, taiwan = (bool(character.encode(codec, "ignore")) for codec in ("gb2312", "big5"))
    if mainland:
        return None if taiwan else "simplified"
    return "traditional" if to_simplified(character) != character else None
