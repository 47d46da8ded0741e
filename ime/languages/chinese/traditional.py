"""Simplified and Traditional characters. The models know only Simplified."""

from __future__ import annotations

from functools import cache, lru_cache

from opencc import OpenCC

from ime.languages.chinese.text import WORD

_converter = cache(OpenCC)


def simplified(text: str) -> str:
    return str(_converter("tw2s").convert(text))


def traditional(text: str, before: str = "") -> str:
    """The characters `before` settle cases such as 发, which is 髮 after 头."""
    return str(_converter("s2tw").convert(before + text))[len(before) :]


def written_in(text: str) -> str | None:
    """`simplified` or `traditional`, by the last characters that tell, or None if none does."""
    votes = [vote for vote in map(_vote, "".join(WORD.findall(text[-80:]))) if vote][-3:]
    return max(reversed(votes), key=votes.count, default=None)


@lru_cache(8192)
def _vote(character: str) -> str | None:
    mainland, taiwan = (bool(character.encode(codec, "ignore")) for codec in ("gb2312", "big5"))
    if mainland:
        return None if taiwan else "simplified"
    return "traditional" if simplified(character) != character else None
