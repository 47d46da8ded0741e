"""Remembers the letters of recent words, so that going back into one opens it again."""

from __future__ import annotations

import re
from typing import NamedTuple

from ime.languages.language import Language
from ime.session.source import Context

_REMEMBERED = 200
"""Words: about a screen of text."""
_LOOKED_AT = 80
"""Characters before the caret, which is more than any word has."""


class Converted(NamedTuple):
    word: str
    letters: str
    space: str
    """Between the word and the caret, if there is one."""


class RecentWords:
    def __init__(self) -> None:
        self._letters: dict[str, str] = {}

    def add(self, word: str, letters: str) -> None:
        self._letters.pop(word, None)
        self._letters[word] = letters
        if len(self._letters) > _REMEMBERED:
            del self._letters[next(iter(self._letters))]

    def clear(self) -> None:
        self._letters.clear()

    def at_caret(self, context: Context, language: Language) -> Converted | None:
        """The whole word that the caret follows. Without spaces, a script has no such thing."""
        if not language.gap or context.selecting or language.word.match(context.after):
            return None
        last = re.search(rf"({language.word.pattern})( ?)\Z", context.before[-_LOOKED_AT:])
        if last and (letters := self._letters.get(last[1])):
            return Converted(last[1], letters, last[2])
        return None
