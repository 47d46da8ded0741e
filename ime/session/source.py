"""The protocol between the typing session and a place where text is written."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, Protocol

from ime.core.candidate import Candidate
from ime.core.keys import Key


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Access(IntEnum):
    """What may be done in a text box. Each allows what those before it do."""

    NOTHING = 0
    COMPOSE = 1
    PREDICT = 2
    LEARN = 3


@dataclass(frozen=True)
class Context:
    before: str = ""
    """The end of the text before the caret."""
    after: str = ""
    """The start of the text after it, as far as that is known."""
    edited: bool = False
    """Whether the text changed. If not, only the caret or the focus moved."""
    typed: str = ""
    """The end of `before` that the user has just typed or picked, and not pasted."""
    access: Access = Access.PREDICT
    selecting: bool = False
    """Whether text is selected. If so, `before` and `after` lie outside the selection."""
    multiline: bool = False
    """Whether the box is known to hold several lines. In any other, Tab moves the focus."""
    starts_plain: bool = False
    """Whether letters stay as typed until Shift is tapped, anew at each focus and each Enter."""
    copied: bool = False
    """Whether it is on the clipboard, where nobody is typing on."""


@dataclass(frozen=True)
class View:
    """What should be on the screen."""

    letters: str = ""
    """The composition, as it goes into the text if nothing is picked."""
    page: tuple[Candidate, ...] = ()
    highlighted: int = 0
    earlier: bool = False
    later: bool = False
    """Whether there are pages before and after this one."""
    accept: str = ""
    """The key that takes the highlighted candidate here, if one does."""
    holding: bool = False
    """Whether keys are waiting for an answer."""
    after_caret: int = 0
    """How many of the letters come after the caret."""
    breaks: tuple[int, ...] = ()
    """Where in the letters one syllable ends and the next starts."""

    def spaced(self) -> tuple[str, int]:
        """The letters with their syllables apart, and the caret's place in those."""
        letters, caret = self.letters, len(self.letters) - self.after_caret
        breaks = [at for at in self.breaks if "'" not in letters[at - 1 : at + 1]]
        syllables = (letters[a:b] for a, b in pairwise([0, *breaks, len(letters)]))
        return " ".join(syllables), caret + sum(at < caret for at in breaks)


class TextSource(Protocol):
    composes: bool
    """Whether every key is offered to the session, so that Latin letters can be converted."""

    def apply(self, edit: Candidate, before: str) -> bool:
        """Make the edit and report it, unless the text no longer ends with `before`.

        A source that finds that out only later returns true, and calls `Session.edit_refused`.
        """

    def show(self, view: View) -> None:
        """Show the composition and the candidates."""

    def replay(self, key: Key) -> None:
        """Do what the key would have done. The session had held it back."""
