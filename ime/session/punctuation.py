"""What depends on the next key: the space after a pick, and marks such as the full stop."""

from __future__ import annotations

import string
import unicodedata
from typing import NamedTuple

from ime.config.settings import Profile
from ime.core.candidate import Candidate
from ime.session.journal import Pick
from ime.session.source import Context

_JOINING = frozenset("-/")
"""These stand between two words with no space, or with one on either side."""
_CLOSERS = frozenset("।॥.|,?!;:)]}”’%") | _JOINING
"""No space stands before these."""
_STRAIGHT_QUOTES = frozenset("\"'")
_RECOGNISED_BY = 20
"""Characters before the caret that tell whether it still stands after the same pick."""


class PickedSpace:
    def __init__(self) -> None:
        self._ending = ""
        """The end of the text, while its last space is one that came with a pick."""
        self._absorbed_by = _CLOSERS

    def picked(self, by_space_key: bool) -> None:
        """After any other key, a space typed out of habit must not double the pick's."""
        self._absorbed_by = _CLOSERS if by_space_key else _CLOSERS | {" "}

    def observe(self, context: Context, pick: Pick | None) -> bool:
        """Whether the application has just put a mark after the space, which should now go."""
        ending, self._ending = self._ending, ""
        if pick and pick.text.endswith(" ") and context.before.endswith(pick.text):
            self._ending = context.before[-_RECOGNISED_BY:]
        earlier = context.before[:-1]
        return bool(ending) and earlier.endswith(ending) and self._absorbs(context.typed, earlier)

    def give_way(self, mark: str, before: str) -> bool:
        """Whether a mark that we are about to write takes the space's place."""
        absorbed = bool(self._ending) and self._absorbs(mark, before)
        if absorbed:
            self.forget()
        return absorbed

    def forget(self) -> None:
        self._ending = ""

    def _absorbs(self, mark: str, before: str) -> bool:
        if mark in _STRAIGHT_QUOTES:
            return _is_open(mark, before.rpartition("\n")[2])
        return mark in self._absorbed_by


def _is_open(quote: str, line: str) -> bool:
    """Whether the last such quote stands before a word. An apostrophe does not."""
    earlier, found, quoted = line.rpartition(quote)
    return bool(found) and earlier[-1:] in " ([:,-" and not quoted.startswith(" ")


class _Written(NamedTuple):
    character: str
    before: str
    mark: str
    space: str = ""
    """That it took the place of."""


class Marks:
    """The mark for each key. One that the next key often changes waits, underlined, for that key.

    So it need not be deleted, which not every application allows. Any other is written at once,
    so that a save or a click does not lose it, and is written anew if the next key changes it.
    """

    def __init__(self) -> None:
        self.waiting = ""
        """The mark as it is if no key follows."""
        self.own_keyboard = False
        """Whether the last word was typed in its own script, on a keyboard with its own marks."""
        self._character = ""
        self._last: _Written | None = None

    def written(self, character: str, before: str, profile: Profile) -> str:
        """Empty if the mark waits."""
        if self.own_keyboard and profile.typed_language.has_keyboards:
            return character
        mark = _mark(character, before, "", profile)
        if profile.converts_marks and profile.typed_language.mark_waits(character, before):
            self._character, self.waiting = character, mark
            return ""
        self._last = _Written(character, before, mark)
        return mark

    def space_taken(self) -> None:
        """The last mark went in without the space before it."""
        if last := self._last:
            self._last = last._replace(before=last.before.removesuffix(" "), space=" ")

    def revised(self, following: str, before: str, profile: Profile) -> Candidate | None:
        """The edit that the key after a mark makes to it. Every key must be offered here."""
        last, self._last = self._last, None
        if not (last and last.mark and following):
            return None
        if not before.endswith(last.before[-_RECOGNISED_BY:] + last.mark):
            return None
        mark = _mark(last.character, last.before, following, profile)
        if mark in _JOINING and following == " ":
            mark = last.space + mark
        return Candidate(mark, len(last.mark)) if mark != last.mark else None

    def settle(self, following: str, before: str, profile: Profile) -> str:
        """What the waiting mark turns out to be."""
        waited, self.waiting = self.waiting, ""
        return (
            _mark(self._character, before, following, profile) if following and waited else waited
        )

    @staticmethod
    def closing_quote(before: str, profile: Profile) -> str:
        """For an apostrophe at the end of a composition, where it divided no syllables."""
        mark = _mark("'", before, "", profile)
        return mark if unicodedata.category(mark) in ("Pe", "Pf") else ""


def _mark(character: str, before: str, following: str, profile: Profile) -> str:
    if profile.native_digits and profile.typed_language.digits and character in string.digits:
        return profile.typed_language.digits[int(character)]
    if not profile.converts_marks:
        return character
    return profile.typed_language.mark(character, before, following, profile.script)
