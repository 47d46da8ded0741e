"""The space that comes with a pick, which the next mark takes away."""

from __future__ import annotations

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
