"""One text box, read and edited over AT-SPI."""

from __future__ import annotations

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ime.core import limits
from ime.core.candidate import Candidate
from ime.platforms.linux.bus import DAEMON, Bus, Call, Target
from ime.platforms.policy import FieldKind
from ime.session.source import Rect

ATSPI = "org.a11y.atspi"
LAUNCHER = ("org.a11y.Bus", "/org/a11y/bus")
_EDITABLE, _FOCUSED, _MULTI_LINE = 1 << 7, 1 << 12, 1 << 17
_PARAGRAPH, _TABLE_CELL = 73, 56
_ROLES = {40: FieldKind.SECRET, 60: FieldKind.TERMINAL}
_STATE, _ROLE = Call(f"{ATSPI}.Accessible.GetState"), Call(f"{ATSPI}.Accessible.GetRole")
_CARET, _LENGTH = Call.get(f"{ATSPI}.Text.CaretOffset"), Call.get(f"{ATSPI}.Text.CharacterCount")
_VERSION = Call.get(f"{ATSPI}.Application.Version")._replace(optional=True)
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
    version: str

    @classmethod
    def of(cls, bus: Bus, sender: str) -> Application:
        root = sender, "/org/a11y/atspi/accessible/root"
        process = bus.call(DAEMON, "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", sender)
        names = [bus.get(root, f"{ATSPI}.Accessible.Name")]
        with suppress(OSError):
            names.append(Path(f"/proc/{process}/comm").read_text(errors="replace").strip())
        toolkit = bus.get(root, f"{ATSPI}.Application.ToolkitName").lower()
        (version,) = bus.call_all(root, _VERSION)
        return cls(process, tuple(name.lower() for name in names if name), toolkit, version or "")


class Snapshot(NamedTuple):
    """The text around the caret. Offsets are in the toolkit's own unit."""

    caret: int
    before: str
    after: str
    selecting: bool
    rectangle: Rect | None


@dataclass(frozen=True)
class Box:
    """Offsets are only ever taken from the toolkit, which counts in a unit of its own."""

    bus: Bus
    target: Target
    application: Application
    role: int
    kind: FieldKind

    @classmethod
    def focused(cls, bus: Bus, target: Target, application: Application) -> Box | None:
        """None if it does not have the focus. No text is read."""
        (states, *_), role = bus.call_all(target, _STATE, _ROLE)
        if not states & _FOCUSED:
            return None
        return cls(bus, target, application, role, _kind(bus, target, role, states))

    @property
    def may_be_hidden(self) -> bool:
        """GTK 4 describes an entry that hides its text like any other, and gives the text away."""
        gtk4 = self.application.toolkit == "gtk" and self.application.version.startswith("4")
        return gtk4 and self.kind is FieldKind.LINE

    @property
    def counts_preedit(self) -> bool:
        """Whether an input method's unfinished text is part of its text."""
        return self.application.toolkit not in ("gtk", "gail", "qt")

    def afresh(self) -> Box | None:
        return Box.focused(self.bus, self.target, self.application)

    def caret(self) -> int:
        return int(self.bus.call_all(self.target, _CARET)[0])

    def length(self) -> int:
        return int(self.bus.call_all(self.target, _LENGTH)[0])

    def snapshot(self) -> Snapshot | None:
        """None, and no text is read, if it has lost the focus or become another kind of box."""
        (states, *_), role, caret, length, selections = self.bus.call_all(
            self.target, _STATE, _ROLE, _CARET, _LENGTH, Call(f"{ATSPI}.Text.GetNSelections")
        )
        if not states & _FOCUSED or not states & _EDITABLE or role != self.role:
            return None
        # At the caret itself, some give a rectangle of zeros, so ask for the character before it.
        calls = {"box": Call(f"{ATSPI}.Text.GetCharacterExtents", "iu", (caret - 1, 0), True)}
        if caret > 0:
            calls["before"] = _text(max(0, caret - limits.CONTEXT), caret)
        if caret < length:
            calls["after"] = _text(caret, min(length, caret + limits.AFTER_CARET))
        if selections:
            calls["selection"] = Call(f"{ATSPI}.Text.GetSelection", "i", (0,))
        found = dict(zip(calls, self.bus.call_all(self.target, *calls.values()), strict=True))
        start, stop = found.get("selection", (0, 0))
        x, y, width, height = found["box"] or (0, 0, 0, 0)
        rectangle = Rect(x + width, y, 1, height) if height > 0 else None
        before, after = found.get("before", ""), found.get("after", "")
        return Snapshot(caret, before, after, start != stop, rectangle)

    def edit(self, edit: Candidate, caret: int) -> bool:
        """False if it cannot be edited this way. What is replaced is never outside the BMP."""
        if not (encoding := _LENGTH_UNITS.get(self.application.toolkit)):
            return False
        start, stop = caret - edit.replace, caret + len(edit.covers)
        following = self.length() - stop
        size = len(edit.text.encode(encoding)) // (1 if encoding == "utf-8" else 2)
        if start < stop:
            self.bus.call(self.target, f"{ATSPI}.EditableText.DeleteText", "ii", start, stop)
        if edit.text:
            self.bus.call(
                self.target, f"{ATSPI}.EditableText.InsertText", "isi", start, edit.text, size
            )
        if self.caret() != (end := self.length() - following):
            self.bus.call(self.target, f"{ATSPI}.Text.SetCaretOffset", "i", end)
        return True


def _text(start: int, stop: int) -> Call:
    return Call(f"{ATSPI}.Text.GetText", "ii", (start, stop))


def _kind(bus: Bus, target: Target, role: int, states: int) -> FieldKind:
    if role in _ROLES:
        return _ROLES[role]
    if not states & _EDITABLE:
        return FieldKind.UNKNOWN
    if role == _PARAGRAPH:
        parent = bus.get(target, f"{ATSPI}.Accessible.Parent")
        (role,) = bus.call_all(parent, _ROLE)
    return FieldKind.TEXT if states & _MULTI_LINE and role != _TABLE_CELL else FieldKind.LINE
