"""Keeps offensive and forgotten words out of the candidates."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from ime.core import paths, textfile
from ime.personal.store import digest

_LONGEST = 5
"""The most words in a row that one entry may span."""


@cache
def _offensive(language: str) -> re.Pattern[str]:
    lines = textfile.lines(paths.RESOURCES / "blocked" / f"{language}.txt")
    return re.compile("|".join(line for line in lines if line and not line.startswith("#")))


@dataclass
class Screen:
    language: str
    words: Callable[[str], list[str]]
    forgotten: set[int]

    def allows(self, before: str, text: str, volunteered: bool) -> bool:
        """Whether `text` may follow `before`. What the user spelled out may be offensive."""
        if not (volunteered or self.forgotten):
            return True
        offensive = _offensive(self.language).fullmatch
        return not any(
            (volunteered and offensive(row.replace("\u093c", "")))
            or (self.forgotten and digest(self.language, row) in self.forgotten)
            for row in self._rows(before[-8:], text)
        )

    def _rows(self, before: str, text: str) -> Iterator[str]:
        """Each row of words that the text has a part in."""
        own = self.words(text)
        yield from own
        if self.language == "hi":
            words, gap, first = own, " ", 0
        else:
            words, gap = self.words(before + text), ""
            first = next(
                i
                for i in range(len(words), -1, -1)
                if len("".join(words[i:])) >= len("".join(own)) or not i
            )
        for stop in range(first + 1, len(words) + 1):
            for start in range(max(0, stop - _LONGEST), stop):
                yield gap.join(words[start:stop])
        yield gap.join(own)
