"""The text source that watches the focused text box over AT-SPI.

Every call to another application is made on the watcher's own thread, and gives up after a second.
"""

from __future__ import annotations

import os
import select
import socket
import threading
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from jeepney import HeaderFields, MatchRule

from ime.candidate import Candidate
from ime.desktop import accessible
from ime.desktop.accessible import ATSPI, Application, Box
from ime.desktop.bus import DAEMON, FAILURES, Bus
from ime.desktop.policy import ACCESS, Field, Kind
from ime.desktop.stage import Stage
from ime.session.keys import Key
from ime.session.source import Context, Rect, View

_EVENTS = ("object:state-changed:focused", "object:text-changed", "object:text-caret-moved")
_MOST_TYPED = 60
"""A longer insertion was loaded or pasted."""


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
        self._own = ""
        threading.Thread(target=self._run, name="at-spi", daemon=True).start()

    def apply(self, edit: Candidate, before: str) -> None:
        self._later(partial(self._edit, edit.trimmed(before), before))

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
        while self._running:
            with suppress(TimeoutError):
                while len(signals) < 1000:
                    bus.connection.recv_messages(timeout=0)
            try:
                if signals:
                    self._hear(bus, application, [signals.popleft() for _ in range(len(signals))])
                elif self._inserted is not None:
                    inserted, self._inserted = self._inserted, None
                    self._read(inserted)
                elif self._tasks:
                    self._tasks.popleft()()
                elif self._bell in select.select([bus.connection.sock, self._bell], [], [])[0]:
                    self._bell.recv(4096)
            except FAILURES:
                self._focus(None, Field())

    def _hear(
        self, bus: Bus, application: Callable[[str], Application], signals: list[Any]
    ) -> None:
        passed_over = set()
        for signal in signals:
            fields = signal.header.fields
            target, member = (
                (fields[HeaderFields.sender], fields[HeaderFields.path]),
                fields[HeaderFields.member],
            )
            if (
                member not in ("StateChanged", "TextChanged", "TextCaretMoved")
                or len(signal.body) < 4
            ):
                continue
            detail, number, _, (_, payload) = signal.body[:4]
            current = self._box is not None and self._box.target == target
            if member == "StateChanged" and (detail != "focused" or not number):
                if detail == "focused" and current:
                    self._focus(None, Field())
                continue
            # Not every toolkit announces the focus, so any text event may come from a new box.
            if not current and target not in passed_over:
                passed_over.add(target)
                with suppress(*FAILURES):
                    box = Box(bus, target, application(target[0]))
                    if box.application.process != os.getpid() and (field := box.field()):
                        current = True
                        self._focus(box, field)
            if current and member == "TextChanged" and self._field.kind is Kind.TEXT:
                adds = detail.startswith("insert") and isinstance(payload, str)
                self._inserted = (self._inserted or "") + payload if adds else ""
            elif (
                current
                and member == "TextCaretMoved"
                and self._inserted is None
                and number != self._caret
            ):
                self._caret = number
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
        return self._box if self._stage.judge(self._field) is Kind.TEXT else None

    def _read(self, inserted: str | None) -> None:
        if not (box := self._readable()):
            return
        caret = self._caret = box.caret()
        before, after = box.before(caret), box.text(caret, min(caret + 1, box.length()))
        edited = inserted is not None and len(inserted) <= _MOST_TYPED and before.endswith(inserted)
        typed = inserted if inserted and edited else ""
        screen, own, self._own = self._stage.screen, self._own, self._own.removeprefix(typed)
        if len(typed) > 1 and not own.startswith(typed) and not (screen and screen.choosing()):
            typed = ""  # it may have been pasted
        context = Context(before, after, edited and not box.selecting(), typed, ACCESS[Kind.TEXT])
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
            self._own = edit.text
            if not box.edit(edit, caret) and self._stage.keyboard:
                self._stage.keyboard.type(edit.replace, edit.text)
