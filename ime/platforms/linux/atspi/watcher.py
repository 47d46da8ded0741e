"""The text source that watches the focused text box over AT-SPI.

Every call to another application is made on the listener's thread, and gives up after a second.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from os.path import commonprefix
from typing import NamedTuple

from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.platforms.host import PlatformHost
from ime.platforms.linux.atspi.accessible import Application, Box, Snapshot
from ime.platforms.linux.atspi.listener import Event, Listener
from ime.platforms.linux.atspi.other_method import OtherMethod
from ime.platforms.linux.bus import FAILURES, Bus, Target
from ime.platforms.linux.x11.display import X11Display
from ime.platforms.linux.x11.keyboard import Keyboard
from ime.platforms.policy import Field, FieldKind
from ime.session.source import Context, Rect, View

_MOST_TYPED = 60
"""A longer insertion was loaded or pasted."""
_RECOGNISED_BY, _ARRIVES_WITHIN = 100, 1.0
"""Our own edit is known by this many characters before the caret, within this many seconds."""
_LIST_LAG = 0.08
"""Seconds by which another input method's list may open or close later than its text changes."""
_LOOKS = 4
"""How often a list that has not opened yet is looked for. The first time, it is slow to."""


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
        self._rectangle: Rect | None = None
        self._listener = Listener(self, partial(self._post, host.status_changed))
        # The rest belongs to the listener's thread.
        self._application = lru_cache(64)(Application.of)
        self._box: Box | None = None
        self._field = Field()
        """As last told to the focus tracker, which hears of it a moment later."""
        self._caret = -1
        self._inserted: str | None = None
        """What came in since the last reading: empty after a deletion, None if nothing changed."""
        self._ahead_of_caret = ""
        """An insertion that was read before the caret had moved past it, as in Firefox."""
        self._own: _OwnEdit | None = None
        self._other: OtherMethod | None = None
        self._latest: Snapshot | None = None
        self._standing_back = False
        self._reported = ""
        """The text before the caret, as the session last heard of it."""
        self._listener.start()

    @property
    def reachable(self) -> bool:
        """Whether the accessibility bus is there."""
        return self._listener.reachable

    def apply(self, edit: Candidate, before: str) -> bool:
        self._listener.submit(partial(self._edit, edit.trimmed(before), before))
        return self.reachable

    def show(self, view: View) -> None:
        self._host.screen.show_popup(view, self._rectangle, True)

    def replay(self, key: Key) -> None:
        """The watcher never holds a key back."""

    def read_then(self, then: Callable[[], None]) -> None:
        """Report the text at the caret though nothing was typed, and then call `then`."""
        self._listener.submit(partial(self._read, None))
        self._listener.submit(partial(self._post, then))

    def confirm_focus(self) -> None:
        """Describe the box again, if its application still says that it has the focus."""
        self._listener.submit(self._confirm_focus)

    def close(self) -> None:
        self._listener.close()

    # What the listener calls.

    def hear(self, bus: Bus, events: list[Event]) -> None:
        tried: set[Target] = set()
        for event in events:
            focus = event.name == "StateChanged" and event.body[0] == "focused"
            if focus and not event.body[1]:
                if self._holds(event.target):
                    self._follow(None)
            elif focus or event.name in ("TextChanged", "TextCaretMoved"):
                # Not every toolkit announces the focus, so a text event may come from a new box.
                if not self._holds(event.target) and event.target not in tried:
                    tried.add(event.target)
                    self._adopt(bus, event.target)
                if self._holds(event.target) and self._field.watchable:
                    self._note(event)

    def catch_up(self) -> bool:
        inserted, self._inserted = self._inserted, None
        if inserted is not None:
            self._read(inserted)
        return inserted is not None

    def lose(self, application: str | None = None) -> None:
        if application is None or (self._box and self._box.target[0] == application):
            self._follow(None)

    # The focus.

    def _holds(self, target: Target) -> bool:
        return self._box is not None and self._box.target == target

    def _adopt(self, bus: Bus, target: Target) -> None:
        with suppress(*FAILURES):
            owner = self._application(bus, target[0])
            if owner.process != os.getpid() and (box := Box.focused(bus, target, owner)):
                self._follow(box)

    def _confirm_focus(self) -> None:
        if self._box and (box := self._box.afresh()) != self._box:
            self._follow(box)
        self._post(partial(self._host.focus.accessible_focused, self._field))

    def _follow(self, box: Box | None) -> None:
        """This box has the focus now, or none that we know of."""
        field, self._other = Field(), None
        if box:
            window = self._display.focused_window().names if self._display else ()
            field = Field(box.application.names, box.kind, window, box.may_be_hidden)
            if self._display and box.counts_preedit:
                self._other = OtherMethod(self._display)
        self._box, self._field, self._inserted, self._caret = box, field, None, -1
        self._latest, self._standing_back, self._reported = None, False, ""
        self._post(partial(self._host.session.leave, self))
        self._post(partial(self._host.focus.accessible_focused, field))

    # The text.

    def _note(self, event: Event) -> None:
        detail, offset, _, (_, payload) = event.body[:4]
        if event.name == "TextChanged":
            adds = detail.startswith("insert") and isinstance(payload, str)
            self._inserted = (self._inserted or "") + payload if adds else ""
            if self._other:
                self._other.note_change(str(payload), adds)
        elif event.name == "TextCaretMoved" and self._inserted is None and self._ahead_of_caret:
            self._inserted = self._ahead_of_caret
        elif event.name == "TextCaretMoved" and self._inserted is None:
            moved = self._caret not in (-1, offset)
            if moved and self._box and self._box.caret() != self._caret:  # the event may be late
                self._caret = -1
                self._post(partial(self._host.session.caret_moved, self))

    def _snapshot(self) -> Snapshot | None:
        """The only way to the text: None unless this is still an ordinary box that we may watch."""
        box, focus = self._box, self._host.focus
        allowed = focus.may_watch() and self._field.watchable and focus.judge(self._field).ordinary
        if not (box and self._keyboard and allowed):
            return None
        if not (snapshot := box.snapshot()):
            self._follow(box.afresh())
        return snapshot

    def _read(self, inserted: str | None) -> None:
        if not (snapshot := self._snapshot()):
            return
        self._caret, self._latest, before = snapshot.caret, snapshot, snapshot.before
        self._ahead_of_caret = ""
        if inserted and snapshot.after.startswith(inserted[0]) and not before.endswith(inserted):
            self._ahead_of_caret = inserted
        composed, self._standing_back = self._standing_back, False
        if self._other:
            self._look_again(snapshot, _LOOKS)
            if self._other.is_composing(snapshot.rectangle):
                self._stand_back()
                return
        if composed:
            inserted = before[len(commonprefix([before, self._reported])) :]
        edited = inserted is not None and len(inserted) <= _MOST_TYPED and before.endswith(inserted)
        typed = inserted if inserted and edited else ""
        own, self._own = self._own, None
        if own and before.endswith(own.outcome):
            edited, typed = True, own.text
        elif own and time.monotonic() < own.deadline:
            self._own = own  # a pick that is typed arrives piecemeal
            return
        elif len(typed) > 1 and not composed and not (self._display and self._display.choosing()):
            typed = ""  # it may have been pasted
        kind, self._reported = self._field.kind, before
        multiline = kind is FieldKind.TEXT
        context = Context(
            before, snapshot.after, edited, typed, kind.access, snapshot.selecting, multiline
        )
        self._post(partial(self._report, context, snapshot.rectangle))

    def _report(self, context: Context, rectangle: Rect | None) -> None:
        if self._host.focus.may_watch():
            self._rectangle = rectangle
            self._host.session.observe(self, context)

    def _stand_back(self) -> None:
        self._standing_back = True
        self._post(partial(self._host.session.caret_moved, self))

    def _look_again(self, snapshot: Snapshot, times: int) -> None:
        """No event says that the other input method's list has opened, or that it has committed."""

        def look() -> None:
            if snapshot is not self._latest or not self._other:
                return
            if self._other.shows_list(snapshot.rectangle):
                self._stand_back()
                self._look_again(snapshot, 1)
            elif self._standing_back and not self._other.in_zhuyin:
                self._read("")
            elif times > 1:
                self._look_again(snapshot, times - 1)

        submit = partial(self._listener.submit, look)
        self._post(partial(self._host.loop.later, _LIST_LAG, submit))

    def _edit(self, edit: Candidate, before: str) -> None:
        now = self._snapshot()
        same = now and (now.caret, now.before, now.selecting) == (self._caret, before, False)
        same = same and now and now.after.startswith(edit.covers)
        if not now or not same or (self._other and self._other.is_composing(now.rectangle)):
            self._post(self._host.session.edit_refused)
            return
        assert self._box and self._keyboard
        outcome = edit.apply(before)[-_RECOGNISED_BY:]
        self._own = _OwnEdit(edit.text, outcome, time.monotonic() + _ARRIVES_WITHIN)
        if self._box.edit(edit, now.caret):
            return
        if edit.covers:  # how much the Delete key takes depends on the application
            self._own = None
            self._post(self._host.session.edit_refused)
        else:
            self._keyboard.type(edit.replace, edit.text)
