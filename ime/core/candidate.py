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
    verbatim: bool = field(default=False, repr=False, compare=False)
    """Whether it is no word of the model's, such as a date. It keeps its script, and no spelling is
    learned from a pick of it."""
    breaks: tuple[int, ...] = field(default=(), repr=False, compare=False)
    """After how many of the letters each syllable of a conversion ends."""
    whole: bool = field(default=False, repr=False, compare=False)
    """Whether it is a phrase of several words, which is not to be lengthened."""
    covers: str = field(default="", repr=False, compare=False)
    """Text after the caret that is deleted too. Only the edits of a typing session have any."""

    @property
    def converted(self) -> str:
        return self.text[: len(self.text) - self.pending]

    @property
    def label(self) -> str:
        """What a list shows."""
        return self.converted.strip()

    def leaving(self, rest: str) -> Candidate:
        """The same conversion, where these letters follow those that it was made for."""
        kept = rest if self.pending else rest.lstrip("'")
        pending = self.pending + len(kept)
        return replace(
            self, text=self.text + kept, replace=self.replace + len(rest), pending=pending
        )

    def apply(self, before: str) -> str:
        """The text before the caret once this candidate is picked."""
        return before[: len(before) - self.replace] + self.text

    def trimmed(self, before: str) -> Candidate:
        """The same edit, without deleting what it would only insert again."""
        same = len(commonprefix([before[len(before) - self.replace :], self.text]))
        return replace(self, text=self.text[same:], replace=self.replace - same)
