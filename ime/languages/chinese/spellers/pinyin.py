"""Which syllables a few typed letters may stand for."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

FUZZY_INITIALS = ["z/zh", "c/ch", "s/sh", "n/l", "f/h", "r/l"]
FUZZY_FINALS = ["an/ang", "en/eng", "in/ing"]
FUZZY = FUZZY_INITIALS + FUZZY_FINALS
LONGEST = 6
_PARTS = re.compile("([zcs]h|[^aeiouv]?)(.*)")
_SPELLINGS = {"lue": "lve", "nue": "nve"} | {
    f"{initial}v{rest}": f"{initial}u{rest}" for initial in "jqxy" for rest in ("", "e", "n", "an")
}


class Match(NamedTuple):
    first: int
    last: int
    """The syllables are first..last, without the last."""
    cost: float
    """A log probability."""
    initial: bool
    """Whether only the initial was typed."""


class Syllables:
    def __init__(self, syllables: list[str]) -> None:
        self._syllables = syllables
        self.matches = lru_cache(8192)(self._matches)
        self._beginnings = {s[:n] for s in [*syllables, *_SPELLINGS] for n in range(1, len(s) + 1)}

    def whole(self, letters: str) -> bool:
        """Whether the letters are full syllables, of which the last may be unfinished."""
        reached = {0}
        for end in range(1, len(letters) + 1):
            pieces = [letters[i:end] for i in range(max(0, end - LONGEST), end) if i in reached]
            if end == len(letters):
                return any(piece in self._beginnings for piece in pieces)
            if any(not m.initial for p in pieces for m in self.matches(p, False, frozenset())):
                reached.add(end)
        return True

    def _matches(self, typed: str, last: bool, fuzzy: frozenset[str]) -> tuple[Match, ...]:
        """`last` says that nothing follows, so the syllable may be unfinished."""
        found = []
        for spelling, cost in _variants(_SPELLINGS.get(typed, typed), fuzzy).items():
            first = bisect_left(self._syllables, spelling)
            stop = bisect_left(self._syllables, spelling + "~")
            if first == stop:
                continue
            exact = self._syllables[first] == spelling
            if exact:
                found.append(Match(first, first + 1, cost, False))
            if len(spelling) == 1 or spelling in ("zh", "ch", "sh"):
                found.append(Match(first + exact, stop, cost - 0.7 * (len(typed) - 1), True))
            elif last:
                found.append(Match(first + exact, stop, cost - (6.0 if exact else 2.0), False))
        return tuple(found)


def _variants(typed: str, fuzzy: frozenset[str]) -> dict[str, float]:
    parts = _PARTS.fullmatch(typed)
    assert parts
    initials, finals = {parts[1]: 0.0}, {parts[2]: 0.0}
    for pair in fuzzy:
        for heard, meant in (pair.split("/"), pair.split("/")[::-1]):
            if pair in FUZZY_INITIALS and parts[1] == heard:
                initials[meant] = -1.5
            elif pair in FUZZY_FINALS and parts[2].endswith(heard):
                finals[parts[2].removesuffix(heard) + meant] = -1.5
    return {i + f: a + b for i, a in initials.items() for f, b in finals.items()}
