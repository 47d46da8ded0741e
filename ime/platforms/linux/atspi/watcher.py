"""The text source that watches the focused text box over AT-SPI.

Every call to another application is made on the watcher's own thread, and gives up after a second.
"""

from __future__ import annotations

import os
import select
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from jeepney import HeaderFields, MatchRule

from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.platforms.focus import Stage
from ime.platforms.linux.atspi import accessible
from ime.platforms.linux.atspi.accessible import ATSPI, Application, Box
from ime.platforms.linux.bus import DAEMON, FAILURES, Bus, Target
from ime.platforms.policy import ACCESS, WATCHED, Field, Kind
from ime.session.source import Context, Rect, View

_EVENTS = ("object:state-changed:focused", "object:text-changed", "object:text-caret-moved")
_MOST_TYPED = 60
"""A longer insertion was loaded or pasted."""


class _OwnEdit(NamedTuple):
    text: str
    outcome: str
    """How the text before the caret will end."""
    deadline: float


class Watcher:
    composes = False

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._rectangle: Rect | None = None
        self._tasks: deque[Callable[[], None]] = deque()
        self._bell, self._ringer = socket.socketpair()
        self._running = True
        # The rest belongs to the thread.
        self._box: Box | None = None
        self._field = Field()
        self._caret = -1
        self._inserted: str | None = None
        """What came in since the last reading: empty after a deletion, None if nothing changed."""
        self._own: _OwnEdit | None = None
        threading.Thread(target=self._run, name="at-spi", daemon=True).start()

    def apply(self, edit: Candidate, before: str) -> bool:
        self._later(partial(self._edit, edit.trimmed(before), before))
        return True

    def show(self, view: View) -> None:
        self._stage.present(view, self._rectangle, grab=True)

    def replay(self, key: Key) -> None:
        """The watcher never holds a key back."""

    def read_then(self, then: Callable[[], None]) -> None:
        """Report the text at the caret though nothing was typed, and then call `then`."""
        self._later(partial(self._read, None))
        self._later(partial(self._stage.post, then))

    def close(self) -> None:
        self._running = False
        self._later(lambda: None)

    def _later(self, task: Callable[[], None]) -> None:
        self._tasks.append(task)
        with suppress(OSError):
            self._ringer.send(b"!")

    def _run(self) -> None:
        with self._bell, self._ringer, suppress(*FAILURES), closing(accessible.connect()) as bus:
            rule = MatchRule(type="signal", interface=f"{ATSPI}.Event.Object")
            signals = bus.connection.filter(rule, bufsize=4096).queue
            bus.call(DAEMON, "org.freedesktop.DBus.AddMatch", "s", rule.serialise())
            for event in _EVENTS:
                bus.call(
                    (f"{ATSPI}.Registry", "/org/a11y/atspi/registry"),
                    f"{ATSPI}.Registry.RegisterEvent",
                    "s",
                    event,
                )
            self._stage.post(partial(self._stage.watching, True))
            self._serve(bus, signals)
        if self._running:
            self._stage.post(partial(self._stage.watching, False))

    def _serve(self, bus: Bus, signals: deque[Any]) -> None:
        application = lru_cache(64)(partial(Application.of, bus))

        def find(target: Target) -> Box:
            return Box(bus, target, application(target[0]))

        while self._running:
            with suppress(TimeoutError):
                while len(signals) < 1000:
                    bus.connection.recv_messages(timeout=0)
            try:
                if signals:
                    self._hear(find, [signals.popleft() for _ in range(len(signals))])
                elif self._inserted is not None:
                    inserted, self._inserted = self._inserted, None
                    self._read(inserted)
                elif self._tasks:
                    self._tasks.popleft()()
                elif self._bell in select.select([bus.connection.sock, self._bell], [], [])[0]:
                    self._bell.recv(4096)
            except FAILURES:
                self._focus(None, Field())

    def _hear(self, find: Callable[[Target], Box], signals: list[Any]) -> None:
        tried: set[Target] = set()
        for signal in signals:
            fields = signal.header.fields
            target = fields[HeaderFields.sender], fields[HeaderFields.path]
            member, body = fields[HeaderFields.member], signal.body
            focus = member == "StateChanged" and body[0] == "focused"
            if focus and not body[1]:
                if self._holds(target):
                    self._focus(None, Field())
            elif focus or member in ("TextChanged", "TextCaretMoved"):
                # Not every toolkit announces the focus, so a text event may come from a new box.
                if not self._holds(target) and target not in tried:
                    tried.add(target)
                    self._adopt(find, target)
                if self._holds(target) and self._field.kind in WATCHED:
                    self._note(member, body)

    def _holds(self, target: Target) -> bool:
        return self._box is not None and self._box.target == target

    def _adopt(self, find: Callable[[Target], Box], target: Target) -> None:
        with suppress(*FAILURES):
            box = find(target)
            if box.application.process != os.getpid() and (field := box.field()):
                self._focus(box, field)

    def _note(self, member: str, body: tuple[Any, ...]) -> None:
        detail, offset, _, (_, payload) = body[:4]
        if member == "TextChanged":
            adds = detail.startswith("insert") and isinstance(payload, str)
            self._inserted = (self._inserted or "") + payload if adds else ""
        elif member == "TextCaretMoved" and self._inserted is None:
            doubted = self._box if self._caret not in (-1, offset) else None
            if doubted and doubted.caret() != self._caret:  # the event alone may be a late one
                self._caret = -1
                self._stage.post(partial(self._stage.session.leave, self))

    def _focus(self, box: Box | None, field: Field) -> None:
        if box and self._stage.screen:
            field = replace(field, names=field.names + self._stage.screen.focused_names())
        self._box, self._field, self._inserted, self._caret = box, field, None, -1
        self._stage.post(partial(self._stage.session.leave, self))
        self._stage.post(partial(self._stage.focused, field))

    def _readable(self) -> Box | None:
        """The box, if it is still an ordinary text box with the focus. Ask before any reading."""
        if not self._box or not self._stage.may_watch():
            return None
        field = self._box.field()
        if not field or field.kind is not self._field.kind:
            self._focus(self._box if field else None, field or Field())
            return None
        return self._box if self._stage.judge(self._field) in WATCHED else None

    def _read(self, inserted: str | None) -> None:
        if not (box := self._readable()):
            return
        caret = self._caret = box.caret()
        before, after = box.before(caret), box.text(caret, min(caret + 1, box.length()))
        edited = inserted is not None and len(inserted) <= _MOST_TYPED and before.endswith(inserted)
        typed = inserted if inserted and edited else ""
        screen, own, self._own = self._stage.screen, self._own, None
        if own and before.endswith(own.outcome):
            edited, typed = True, own.text
        elif own and time.monotonic() < own.deadline:
            self._own = own  # a pick that is typed arrives piecemeal
            return
        elif len(typed) > 1 and not (screen and screen.choosing()):
            typed = ""  # it may have been pasted
        kind = self._field.kind
        context = Context(
            before, after, edited, typed, ACCESS[kind], box.selecting(), kind is Kind.TEXT
        )
        self._stage.post(partial(self._report, context, box.rectangle(caret)))

    def _report(self, context: Context, rectangle: Rect | None) -> None:
        if self._stage.may_watch():
            self._rectangle = rectangle
            self._stage.session.observe(self, context)

    def _edit(self, edit: Candidate, before: str) -> None:
        box = self._readable()
        if (
            box
            and (caret := box.caret()) == self._caret
            and box.before(caret) == before
            and not box.selecting()
        ):
            self._own = _OwnEdit(edit.text, edit.apply(before)[-100:], time.monotonic() + 1)
            if not box.edit(edit, caret) and self._stage.keyboard:
                self._stage.keyboard.type(edit.replace, edit.text)
