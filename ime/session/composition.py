"""The Latin letters that are being converted, the caret in them, and the parts already chosen."""

from __future__ import annotations

import re
from typing import NamedTuple

from ime.core import addresses, limits
from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.languages.language import Language
from ime.languages.spelling import Spelling
from ime.session.journal import Pick

MOVES = (Command.CARET_LEFT, Command.CARET_RIGHT, Command.CARET_HOME, Command.CARET_END)
EDITS = (*MOVES, Command.BACKSPACE, Command.DELETE)
_LATIN = re.compile("[A-Za-z0-9]")


class Segment(NamedTuple):
    """A conversion of the first letters, which was picked and can still be undone."""

    text: str
    letters: str
    preferred: bool
    """Whether it was not the first candidate."""
    verbatim: bool


class Composition:
    def __init__(self) -> None:
        self.clear()

    def __bool__(self) -> bool:
        return bool(self.letters)

    def clear(self) -> None:
        self.letters, self.caret = "", 0
        """Those after the segments, and the place in them."""
        self._segments: list[Segment] = []
        self._undoable = 0
        """How many segments were picked since the letters last changed."""
        self._moved = self._address = False
        self.reopened = ""
        """The word that the letters were taken from, until they change."""

    @property
    def chosen(self) -> str:
        return "".join(segment.text for segment in self._segments)

    @property
    def text(self) -> str:
        """As it shows, and as Enter commits it."""
        return self.chosen + self.letters

    @property
    def is_address(self) -> bool:
        """If so, nothing is converted. Deleting back to plain letters ends that."""
        return self._address and not self.letters.isalpha()

    @property
    def convert_up_to(self) -> int | None:
        """The caret, if it was moved into the letters. After an edit there, all are converted."""
        return self.caret if self._moved and 0 < self.caret < len(self.letters) else None

    def accepts(self, character: str, language: Language, spelling: Spelling) -> bool:
        if self.is_address:
            return len(self.letters) < limits.CONTEXT and addresses.may_hold(character)
        has_room = len(self.letters) < limits.LETTERS
        return has_room and language.composes(character, self.letters[: self.caret], spelling)

    def insert(self, characters: str) -> None:
        self._address = self.is_address
        self._replace(self.caret, self.caret, characters)

    def reopen(self, word: str, letters: str) -> None:
        self.insert(letters)
        self.reopened = word

    def become_address(self, keys: str) -> None:
        """In place of the letters."""
        self._replace(0, len(self.letters), keys)
        self._address = True

    def edit(self, command: Command) -> None:
        """Carry out one of EDITS."""
        caret, end = self.caret, len(self.letters)
        if command in MOVES:
            target = (caret - 1, caret + 1, 0, end)[MOVES.index(command)]
            self.caret, self._moved = max(0, min(target, end)), True
        elif command is Command.DELETE:
            self._replace(caret, caret + 1, "")
        elif self._segments and (self._undoable or not caret):
            self._undo()
        elif caret:
            self._replace(caret - 1, caret, "")
        if self._segments and not self.letters:
            self._undo()

    def choose(self, candidate: Candidate, preferred: bool) -> None:
        """Keep the letters that the conversion leaves."""
        used = self.letters[: len(self.letters) - candidate.pending]
        self._segments.append(Segment(candidate.converted, used, preferred, candidate.verbatim))
        self.letters = self.letters[len(used) :]
        self.caret, self._undoable = len(self.letters), self._undoable + 1

    @property
    def keys(self) -> str:
        """The letters of the segments."""
        return "".join(segment.letters for segment in self._segments)

    def as_pick(self, text: str) -> Pick:
        """The spelling is worth learning if the text was not simply the first candidate."""
        segments = self._segments
        corrected = len(segments) > 1 or any(segment.preferred for segment in segments)
        is_word = not _LATIN.search(text) and not any(segment.verbatim for segment in segments)
        return Pick(text, 0, self.keys.strip("'") if corrected and is_word else "")

    def _replace(self, start: int, stop: int, characters: str) -> None:
        letters = self.letters[:start] + characters + self.letters[stop:]
        self.letters = letters.lstrip("';")  # neither can start a syllable
        self.caret = max(0, start + len(characters) - (len(letters) - len(self.letters)))
        self._undoable, self._moved, self.reopened = 0, False, ""

    def _undo(self) -> None:
        restored = self._segments.pop().letters
        self.letters, self.caret = restored + self.letters, self.caret + len(restored)
        self._undoable = max(0, self._undoable - 1)
