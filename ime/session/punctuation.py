"""What depends on the next key: the space after a pick, and the mark after a digit."""

from __future__ import annotations

import unicodedata

from ime.config.settings import Profile
from ime.session.journal import Pick
from ime.session.source import Context

_CLOSERS = frozenset("।॥.|,?!;:)")
"""No space stands before these."""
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
        marked = context.typed in self._absorbed_by
        return bool(ending) and marked and context.before[:-1].endswith(ending)

    def give_way(self, mark: str) -> bool:
        """Whether a mark that we are about to write takes the space's place."""
        absorbed = bool(self._ending) and mark in self._absorbed_by
        if absorbed:
            self.forget()
        return absorbed

    def forget(self) -> None:
        self._ending = ""


class Marks:
    """The mark for each key. One that depends on the next key waits, underlined, until that comes.

    So nothing need be deleted, which not every application allows.
    """

    def __init__(self) -> None:
        self.waiting = ""
        """The mark as it is if no key follows."""
        self._character = ""

    def written(self, character: str, before: str, profile: Profile) -> str:
        """Empty if the mark waits."""
        mark = _mark(character, before, "", profile)
        if profile.converts_marks and profile.typed_language.mark_waits(character, before):
            self._character, self.waiting = character, mark
            return ""
        return mark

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
    if not profile.converts_marks:
        return character
    return profile.typed_language.mark(character, before, following, profile.script)
