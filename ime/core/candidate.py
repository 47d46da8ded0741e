"""What the assistant answers with."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from os.path import commonprefix


@dataclass(frozen=True)
class Candidate:
    """An edit: delete `replace` code points before the caret, then insert `text`."""

    text: str
    replace: int = 0
    probability: float = 0.0
    pending: int = 0
    """How many Latin letters at the end of `text` are still to be converted."""
    guessed: bool = field(default=False, repr=False, compare=False)
    """Whether it goes beyond what was spelled out: a prediction, or from initials."""

    @property
    def converted(self) -> str:
        return self.text[: len(self.text) - self.pending]

    @property
    def label(self) -> str:
        """What a list shows."""
        return self.converted.strip()

    def apply(self, before: str) -> str:
        """The text before the caret once this candidate is picked."""
        return before[: len(before) - self.replace] + self.text

    def trimmed(self, before: str) -> Candidate:
        """The same edit, without deleting what it would only insert again."""
        same = len(commonprefix([before[len(before) - self.replace :], self.text]))
        return replace(self, text=self.text[same:], replace=self.replace - same)
