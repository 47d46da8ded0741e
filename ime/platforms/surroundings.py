"""The text before the caret as an input method knows it: by its own keys, and by late reports."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from ime.core import limits
from ime.core.scripts import SENTENCE_ENDS

CODE_POINTS, UTF_16, BYTES = "utf-32-le", "utf-16-le", "utf-8"
UNITS = {CODE_POINTS: 4, UTF_16: 2, BYTES: 1}
"""Applications count offsets in any of these, and do not say which. With the bytes in each."""


class _Reading(NamedTuple):
    before: str
    after: str


class Surroundings:
    def __init__(self, units: tuple[str, ...]) -> None:
        """The application counts in one of `units`."""
        self.units = units
        self._fitting = units
        """Those that its reports have not ruled out."""
        self.before = self.after = ""
        self._unconfirmed: deque[str] = deque(maxlen=16)
        """What `before` was ahead of each change that the application has not reported yet."""
        self._reported = False
        self._in_order = 0
        """How much of the end of `before` went to the application by the way that edits go."""

    def clear(self) -> None:
        self.before = self.after = ""
        self._unconfirmed.clear()
        self._reported, self._in_order = False, 0

    def change(
        self, removed: int, inserted: str, covered: str = "", in_order: bool = False
    ) -> None:
        """`in_order` if a deletion that is sent later cannot overtake it, and needs no report."""
        self._in_order = max(0, self._in_order - removed) + len(inserted) if in_order else 0
        self.after = self.after.removeprefix(covered)
        self._unconfirmed.append(self.before)
        kept = self.before[: max(0, len(self.before) - removed)]
        self.before = (kept + inserted)[-limits.CONTEXT :]

    def deletion(self, text: str) -> int | None:
        """How many of the application's units `text` is. None if to delete it would be a guess."""
        lengths = {len(text.encode(unit)) // UNITS[unit] for unit in self._fitting}
        is_ours = self._in_order > 0 and len(text) <= self._in_order
        in_step = self._reported and (is_ours or not self._unconfirmed)
        return lengths.pop() if in_step and len(lengths) == 1 else None

    def report(self, text: str, offset: int, preedit: str = "") -> bool:
        """Take in the application's report. Returns whether it shows a change that was not ours.

        Some applications count the preedit as text, so while there is one, a report only confirms.
        """
        readings = _read(text, offset, self._fitting) or _read(text, offset, self.units)
        space = " " if preedit.startswith(" ") else ""
        agreeing = {
            unit: _Reading(max(self.before, before + space, key=len), after)
            for unit, (before, after) in readings.items()
            if self.before and _agree(before + space, self.before)
        }
        # Unless we wrote it, text that agrees may be another unit's reading of a moved caret.
        if agreeing and (self._unconfirmed or len(agreeing) == len(readings)):
            self._fitting = tuple(agreeing)
            self._confirm(min(agreeing.values(), key=lambda reading: len(reading.before)))
            return False
        late = any(
            _agree(new.before, old) for new in readings.values() for old in self._unconfirmed
        )
        if preedit or late or not readings:
            return False
        earlier, self._fitting = self.before, tuple(readings)
        first, *others = set(readings.values())
        if others:
            self.clear()
        else:
            self._confirm(first)
        return self.before != earlier

    def _confirm(self, reading: _Reading) -> None:
        self.before, self.after = reading
        self._in_order = 0
        self._unconfirmed.clear()
        self._reported = True


def _read(text: str, offset: int, units: tuple[str, ...]) -> dict[str, _Reading]:
    """In each unit in which the offset falls between two characters of the text."""
    readings = {}
    for unit in units:
        size = offset * UNITS[unit]
        before = text.encode(unit)[:size].decode(unit, "ignore")
        if len(before.encode(unit)) == size:
            after = text[len(before) : len(before) + limits.AFTER_CARET]
            readings[unit] = _Reading(before[-limits.CONTEXT :], after)
    return readings


def _agree(reported: str, known: str) -> bool:
    """Either may be the longer: some applications report only the paragraph or the sentence."""
    if not reported or not known:
        return not reported and known[-1:] in "\n " + SENTENCE_ENDS
    return reported.endswith(known) or known.endswith(reported)
