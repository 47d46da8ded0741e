"""Full pinyin, with initials for whole syllables, and the last syllable half typed."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from unicodedata import normalize

from ime.languages.chinese.spellers import ABBREVIATED, UNFINISHED, Edge

_ALIASES = {"lue": "lve", "nue": "nve"} | {
    f"{initial}v{rest}": f"{initial}u{rest}" for initial in "jqxy" for rest in ("", "e", "n", "an")
}
"""People write ü both ways where only one way is standard."""
_TWO_LETTER_INITIAL = -0.7
"""`zh` is more often the initials of two syllables than the initial of one."""
_UNFINISHED, _LONGER_THAN_WHOLE = -2.0, -6.0
"""`zho` must go on, but `xian` seldom means `xiang`."""
_UMLAUT = re.compile("u[\u0308:]")
VOWEL = re.compile("[aeiouv]")
INITIAL = re.compile("[zcs]h|[^aeiouv]?")


def standard(typed: str) -> str:
    return _ALIASES.get(typed, typed)


def as_typed(written: str) -> str:
    """The keys for pinyin as dictionaries write it: Lǚ Bù, lv3'bu4 and lu:3 bu4 are all lvbu."""
    marked = _UMLAUT.sub("v", normalize("NFD", written.lower()))
    toneless = marked.encode("ascii", "ignore").decode()
    return "".join(map(standard, re.split("[^a-z]+", toneless)))


class PinyinSpeller:
    longest = len("zhuang")

    def __init__(self, syllables: list[str]) -> None:
        self._syllables = syllables
        self._listed = {s for s in [*syllables, *_ALIASES] if standard(s) in syllables}
        self.whole = set(filter(VOWEL.search, self._listed))
        """Without `ng`, `r` and the like, which would make nearly any letters pinyin."""
        self._beginnings = {
            s[:n] for s in filter(str.islower, self._listed) for n in range(1, len(s) + 1)
        }

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        if typed not in self._beginnings:
            return ()
        spelling = standard(typed)
        first, stop = (bisect_left(self._syllables, spelling + end) for end in ("", "~"))
        found, exact = [], typed in self._listed
        if exact:
            found.append(Edge(first, first + 1, 0.0))
            first += 1
        if len(spelling) == 1:
            found.append(Edge(first, stop, 0.0, ABBREVIATED))
        elif spelling in ("zh", "ch", "sh"):
            found.append(Edge(first, stop, _TWO_LETTER_INITIAL, ABBREVIATED))
        elif at_end:
            log_prob = _LONGER_THAN_WHOLE if exact else _UNFINISHED
            found.append(Edge(first, stop, log_prob, UNFINISHED))
        return found

    def as_pinyin(self, typed: str) -> str:
        return typed

    def cuts(self, letters: str) -> dict[int, list[str]]:
        """Into whole syllables, by their number: `xian` is one or two."""
        cuts: list[dict[int, list[str]]] = [{0: []}]
        for end in range(1, len(letters) + 1):
            # Of two cuts, the later wins, and so gives a consonant to the next syllable: fan gan.
            starts = range(end - 1, max(0, end - self.longest) - 1, -1)
            cuts.append(
                {
                    count + 1: [*earlier, letters[start:end]]
                    for start in starts
                    if letters[start:end] in self.whole
                    for count, earlier in cuts[start].items()
                }
            )
        return cuts[-1]

    def is_pinyin(self, letters: str, skip: int = 0) -> bool:
        """Whether they are syllables, of which the last may be unfinished.

        Up to `skip` letters at the start may belong to an earlier one.
        """
        starts = list(range(skip + 1))
        for end in range(skip + 1, len(letters)):
            if any(letters[start:end] in self.whole for start in starts[-self.longest :]):
                starts.append(end)
        return any(letters[start:] in self._beginnings for start in starts)
