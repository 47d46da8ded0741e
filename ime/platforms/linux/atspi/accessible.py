"""One text box, read and edited over AT-SPI."""

from __future__ import annotations

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from ime.core import limits
from ime.core.candidate import Candidate
from ime.platforms.linux.bus import DAEMON, FAILURES, Bus, Target
from ime.platforms.policy import Field, Kind
from ime.session.source import Rect

ATSPI = "org.a11y.atspi"
LAUNCHER = ("org.a11y.Bus", "/org/a11y/bus")
_EDITABLE, _FOCUSED, _MULTI_LINE = 1 << 7, 1 << 12, 1 << 17
_PARAGRAPH, _TABLE_CELL = 73, 56
_ROLES = {40: Kind.SECRET, 60: Kind.TERMINAL}
_LENGTH_UNITS = {"gtk": "utf-8", "gail": "utf-8", "vcl": "utf-8", "qt": "utf-16-le"}
"""What each toolkit counts in `InsertText`. A wrong length corrupts text, so others get keys."""


def connect() -> Bus:
    with closing(Bus(patience=5)) as session:
        return Bus(session.call(LAUNCHER, "org.a11y.Bus.GetAddress"))


@dataclass(frozen=True)
class Application:
    process: int
    names: tuple[str, ...]
    toolkit: str

    @classmethod
    def of(cls, bus: Bus, sender: str) -> Application:
        root = sender, "/org/a11y/atspi/accessible/root"
        process = bus.call(DAEMON, "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", sender)
        names = [bus.get(root, f"{ATSPI}.Accessible.Name")]
        with suppress(OSError):
            names.append(Path(f"/proc/{process}/comm").read_text(errors="replace").strip())
        toolkit = bus.get(root, f"{ATSPI}.Application.ToolkitName").lower()
        return cls(process, tuple(name.lower() for name in names if name), toolkit)


@dataclass(frozen=True)
class Box:
    """Offsets are in the toolkit's own unit, and are only ever taken from the toolkit."""

    bus: Bus
    target: Target
    application: Application

    def field(self) -> Field | None:
        """None if it does not have the focus. No text is read."""
        states = self.bus.call(self.target, f"{ATSPI}.Accessible.GetState")[0]
        if not states & _FOCUSED:
            return None
        role = self.bus.call(self.target, f"{ATSPI}.Accessible.GetRole")
        return Field(self.application.names, self._kind(role, states), self.application.toolkit)

    def _kind(self, role: int, states: int) -> Kind:
        if role in _ROLES:
            return _ROLES[role]
        if not states & _EDITABLE:
            return Kind.UNKNOWN
        if not states & _MULTI_LINE or role == _TABLE_CELL:
            return Kind.LINE
        if role == _PARAGRAPH:
            parent = self.bus.get(self.target, f"{ATSPI}.Accessible.Parent")
            if self.bus.call(parent, f"{ATSPI}.Accessible.GetRole") == _TABLE_CELL:
                return Kind.LINE
        return Kind.TEXT

    def caret(self) -> int:
        return int(self.bus.get(self.target, f"{ATSPI}.Text.CaretOffset"))

    def length(self) -> int:
        return int(self.bus.get(self.target, f"{ATSPI}.Text.CharacterCount"))

    def text(self, start: int, stop: int) -> str:
        start = max(0, start)
        return (
            str(self.bus.call(self.target, f"{ATSPI}.Text.GetText", "ii", start, stop))
            if stop > start
            else ""
        )

    def before(self, caret: int) -> str:
        return self.text(caret - limits.CONTEXT, caret)

    def selecting(self) -> bool:
        if not self.bus.call(self.target, f"{ATSPI}.Text.GetNSelections"):
            return False
        start, stop = self.bus.call(self.target, f"{ATSPI}.Text.GetSelection", "i", 0)
        return bool(start != stop)

    def rectangle(self, caret: int) -> Rect | None:
        """The right edge of the character before the caret. At the caret, some give zeros."""
        with suppress(*FAILURES):
            x, y, width, height = self.bus.call(
                self.target, f"{ATSPI}.Text.GetCharacterExtents", "iu", caret - 1, 0
            )
            if height > 0:
                return Rect(x + width, y, 1, height)
        return None

    def edit(self, edit: Candidate, caret: int) -> bool:
        """False if it cannot be edited this way. What is replaced is never outside the BMP."""
        if not (encoding := _LENGTH_UNITS.get(self.application.toolkit)):
            return False
        start, following = caret - edit.replace, self.length() - caret
        size = len(edit.text.encode(encoding)) // (1 if encoding == "utf-8" else 2)
        if edit.replace:
            self.bus.call(self.target, f"{ATSPI}.EditableText.DeleteText", "ii", start, caret)
        if edit.text:
            self.bus.call(
                self.target, f"{ATSPI}.EditableText.InsertText", "isi", start, edit.text, size
            )
        if self.caret() != (end := self.length() - following):
            self.bus.call(self.target, f"{ATSPI}.Text.SetCaretOffset", "i", end)
        return True
