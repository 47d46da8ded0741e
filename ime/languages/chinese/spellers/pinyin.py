"""Full pinyin, with initials for whole syllables, and the last syllable half typed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from ime.languages.chinese.spellers import Edge

_ALIASES = {"lue": "lve", "nue": "nve"} | {
    f"{initial}v{rest}": f"{initial}u{rest}" for initial in "jqxy" for rest in ("", "e", "n", "an")
}
"""People write ü both ways where only one way is standard."""
_TWO_LETTER_INITIAL = -0.7
"""`zh` is more often the initials of two syllables than the initial of one."""
_UNFINISHED, _LONGER_THAN_WHOLE = -2.0, -6.0
"""`zho` must go on, but `xian` seldom means `xiang`."""


def standard(typed: str) -> str:
    return _ALIASES.get(typed, typed)


class PinyinSpeller:
    longest = len("zhuang")

    def __init__(self, syllables: list[str]) -> None:
        self._syllables = syllables
        self._whole = {*syllables, *(a for a, meant in _ALIASES.items() if meant in syllables)}
        self._beginnings = {s[:n] for s in [*syllables, *_ALIASES] for n in range(1, len(s) + 1)}

    def edges(self, typed: str, at_end: bool) -> Sequence[Edge]:
        if typed not in self._beginnings:
            return ()
        spelling = standard(typed)
        first, stop = (bisect_left(self._syllables, spelling + end) for end in ("", "~"))
        found, exact = [], typed in self._whole
        if exact:
            found.append(Edge(first, first + 1, 0.0, False))
            first += 1
        if len(spelling) == 1:
            found.append(Edge(first, stop, 0.0, True))
        elif spelling in ("zh", "ch", "sh"):
            found.append(Edge(first, stop, _TWO_LETTER_INITIAL, True))
        elif at_end:
            found.append(Edge(first, stop, _LONGER_THAN_WHOLE if exact else _UNFINISHED, False))
        return found

    def divides(self, letters: str, at: int) -> bool:
        """Whether there are full syllables on both sides. The very last may be unfinished."""
        head, tail = letters[:at].replace("'", ""), letters[at:].replace("'", "")
        return self._is_pinyin(head + "a") and self._is_pinyin(tail)

    def _is_pinyin(self, letters: str) -> bool:
        starts = [0]
        for end in range(1, len(letters)):
            if any(letters[start:end] in self._whole for start in starts[-self.longest :]):
                starts.append(end)
        return not letters or any(letters[start:] in self._beginnings for start in starts)
