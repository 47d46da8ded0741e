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
from functools import lru_cache, partial
from typing import Any, NamedTuple

from jeepney import HeaderFields, MatchRule

from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.platforms.host import PlatformHost
from ime.platforms.linux.atspi import accessible
from ime.platforms.linux.atspi.accessible import ATSPI, Application, Box, Snapshot
from ime.platforms.linux.bus import DAEMON, FAILURES, Bus, Target
from ime.platforms.linux.x11.display import X11Display
from ime.platforms.linux.x11.keyboard import Keyboard
from ime.platforms.policy import Field, FieldKind
from ime.session.source import Context, Rect, View

_REGISTRY = (f"{ATSPI}.Registry", "/org/a11y/atspi/registry")
_EVENTS = ("object:state-changed:focused", "object:text-changed", "object:text-caret-moved")
_MOST_TYPED = 60
"""A longer insertion was loaded or pasted."""
_RECOGNISED_BY, _ARRIVES_WITHIN = 100, 1.0
"""Our own edit is known by this many characters before the caret, within this many seconds."""


class _OwnEdit(NamedTuple):
    text: str
    outcome: str
    """How the text before the caret will end."""
    deadline: float


class Watcher:
    composes = False

    def __init__(
        self, host: PlatformHost, display: X11Display | None, keyboard: Keyboard | None
    ) -> None:
        """Without X11 it only follows the focus, for the input method's sake."""
        self._host, self._post = host, host.loop.post
        self._display, self._keyboard = display, keyboard
        self.reachable = True
        """Whether the accessibility bus is there."""
        self._rectangle: Rect | None = None
        self._tasks: deque[Callable[[], None]] = deque()
        self._wakeup, self._waker = socket.socketpair()
        self._running = True
        # The rest belongs to the thread.
        self._box: Box | None = None
        self._field = Field()
        """As last told to the focus tracker, which hears of it a moment later."""
        self._caret = -1
        self._inserted: str | None = None
        """What came in since the last reading: empty after a deletion, None if nothing changed."""
        self._own: _OwnEdit | None = None
        threading.Thread(target=self._run, name="at-spi", daemon=True).start()

    def apply(self, edit: Candidate, before: str) -> bool:
        self._later(partial(self._edit, edit.trimmed(before), before))
        return True

    def show(self, view: View) -> None:
        self._host.screen.show_popup(view, self._rectangle, True)

    def replay(self, key: Key) -> None:
        """The watcher never holds a key back."""

    def read_then(self, then: Callable[[], None]) -> None:
        """Report the text at the caret though nothing was typed, and then call `then`."""
        self._later(partial(self._read, None))
        self._later(partial(self._post, then))

    def close(self) -> None:
        self._running = False
        self._later(lambda: None)

    def _later(self, task: Callable[[], None]) -> None:
        self._tasks.append(task)
        with suppress(OSError):
            self._waker.send(b"!")

    def _run(self) -> None:
        with self._wakeup, self._waker, suppress(*FAILURES), closing(accessible.connect()) as bus:
            rule = MatchRule(type="signal", interface=f"{ATSPI}.Event.Object")
            signals = bus.connection.filter(rule, bufsize=4096).queue
            bus.call(DAEMON, "org.freedesktop.DBus.AddMatch", "s", rule.serialise())
            for event in _EVENTS:
                bus.call(_REGISTRY, f"{ATSPI}.Registry.RegisterEvent", "s", event)
            self._serve(bus, signals)
        if self._running:
            self.reachable = False
            self._follow(None)
            self._post(self._host.status_changed)

    def _serve(self, bus: Bus, signals: deque[Any]) -> None:
        application = lru_cache(64)(partial(Application.of, bus))

        def find(target: Target) -> Box | None:
            owner = application(target[0])
            return None if owner.process == os.getpid() else Box.focused(bus, target, owner)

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
                elif self._wakeup in select.select([bus.connection.sock, self._wakeup], [], [])[0]:
                    self._wakeup.recv(4096)
            except FAILURES:
                self._follow(None)

    def _hear(self, find: Callable[[Target], Box | None], signals: list[Any]) -> None:
        tried: set[Target] = set()
        for signal in signals:
            fields = signal.header.fields
            target = fields[HeaderFields.sender], fields[HeaderFields.path]
            member, body = fields[HeaderFields.member], signal.body
            focus = member == "StateChanged" and body[0] == "focused"
            if focus and not body[1]:
                if self._holds(target):
                    self._follow(None)
            elif focus or member in ("TextChanged", "TextCaretMoved"):
                # Not every toolkit announces the focus, so a text event may come from a new box.
                if not self._holds(target) and target not in tried:
                    tried.add(target)
                    self._adopt(find, target)
                if self._holds(target) and self._field.kind.ordinary:
                    self._note(member, body)

    def _holds(self, target: Target) -> bool:
        return self._box is not None and self._box.target == target

    def _adopt(self, find: Callable[[Target], Box | None], target: Target) -> None:
        with suppress(*FAILURES):
            if box := find(target):
                self._follow(box)

    def _note(self, member: str, body: tuple[Any, ...]) -> None:
        detail, offset, _, (_, payload) = body[:4]
        if member == "TextChanged":
            adds = detail.startswith("insert") and isinstance(payload, str)
            self._inserted = (self._inserted or "") + payload if adds else ""
        elif member == "TextCaretMoved" and self._inserted is None:
            moved = self._caret not in (-1, offset)
            if moved and self._box and self._box.caret() != self._caret:  # the event may be late
                self._caret = -1
                self._post(partial(self._host.session.leave, self))

    def _follow(self, box: Box | None) -> None:
        """This box has the focus now, or none that we know of."""
        field = Field()
        if box:
            window = self._display.focused_names() if self._display else ()
            field = Field(box.application.names, box.kind, box.application.toolkit, window)
        self._box, self._field, self._inserted, self._caret = box, field, None, -1
        self._post(partial(self._host.session.leave, self))
        self._post(partial(self._host.focus.accessible_focused, field))

    def _snapshot(self) -> Snapshot | None:
        """The only way to the text: None unless this is still an ordinary box that we may watch."""
        box, focus = self._box, self._host.focus
        if not (box and self._keyboard and focus.may_watch() and focus.judge(self._field).ordinary):
            return None
        if not (snapshot := box.snapshot()):
            self._follow(Box.focused(box.bus, box.target, box.application))
        return snapshot

    def _read(self, inserted: str | None) -> None:
        if not (snapshot := self._snapshot()):
            return
        self._caret, before = snapshot.caret, snapshot.before
        edited = inserted is not None and len(inserted) <= _MOST_TYPED and before.endswith(inserted)
        typed = inserted if inserted and edited else ""
        own, self._own = self._own, None
        if own and before.endswith(own.outcome):
            edited, typed = True, own.text
        elif own and time.monotonic() < own.deadline:
            self._own = own  # a pick that is typed arrives piecemeal
            return
        elif len(typed) > 1 and not (self._display and self._display.choosing()):
            typed = ""  # it may have been pasted
        kind = self._field.kind
        multiline = kind is FieldKind.TEXT
        context = Context(
            before, snapshot.after, edited, typed, kind.access, snapshot.selecting, multiline
        )
        self._post(partial(self._report, context, snapshot.rectangle))

    def _report(self, context: Context, rectangle: Rect | None) -> None:
        if self._host.focus.may_watch():
            self._rectangle = rectangle
            self._host.session.observe(self, context)

    def _edit(self, edit: Candidate, before: str) -> None:
        now = self._snapshot()
        if not now or (now.caret, now.before, now.selecting) != (self._caret, before, False):
            self._post(self._host.session.edit_refused)
            return
        assert self._box and self._keyboard
        outcome = edit.apply(before)[-_RECOGNISED_BY:]
        self._own = _OwnEdit(edit.text, outcome, time.monotonic() + _ARRIVES_WITHIN)
        if not self._box.edit(edit, now.caret):
            self._keyboard.type(edit.replace, edit.text)
