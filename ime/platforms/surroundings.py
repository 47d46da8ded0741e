"""The text before the caret as an input method knows it: by its own keys, and by late reports."""

from __future__ import annotations

from collections import deque

from ime.core import limits
from ime.core.scripts import SENTENCE_ENDS

UNITS = {"utf-32-le": 4, "utf-16-le": 2, "utf-8": 1}
"""Applications count the caret's offset in any of these."""


class Surroundings:
    def __init__(self) -> None:
        self.before = self.after = ""
        self._unconfirmed: deque[str] = deque(maxlen=16)
        """What `before` was ahead of each change that the application has not reported yet."""

    @property
    def confirmed(self) -> bool:
        """Whether the application's own text is known to end as `before` does."""
        return not self._unconfirmed

    def change(self, removed: int, inserted: str) -> None:
        self._unconfirmed.append(self.before)
        kept = self.before[: max(0, len(self.before) - removed)]
        self.before = (kept + inserted)[-limits.CONTEXT :]

    def report(self, text: str, offset: int, likely_unit: str, preedit: str = "") -> bool:
        """Take in the application's report. Returns whether it shows a change that was not ours.

        Some applications count the preedit as text, so while there is one, a report only confirms.
        """
        splits = []
        for unit in dict.fromkeys([likely_unit, *UNITS]):
            encoded, at = text.encode(unit), offset * UNITS[unit]
            before = encoded[:at].decode(unit, "ignore")
            if len(before.encode(unit)) == at:
                splits.append((before[-limits.CONTEXT :], text[len(before) : len(before) + 1]))
        for before, after in splits:
            spaced = before + " " if preedit.startswith(" ") else before
            if self.before and _agree(spaced, self.before):
                self.before, self.after = max(self.before, spaced, key=len), after
                self._unconfirmed.clear()
                return False
        if (
            preedit
            or not splits
            or any(_agree(before, old) for before, _ in splits for old in self._unconfirmed)
        ):
            return False
        changed = splits[0][0] != self.before
        self.before, self.after = splits[0]
        self._unconfirmed.clear()
        return changed


def _agree(reported: str, known: str) -> bool:
    """Either may be the longer: some applications report only the paragraph or the sentence."""
    if not reported or not known:
        return not reported and known[-1:] in "\n " + SENTENCE_ENDS
    return reported.endswith(known) or known.endswith(reported)
