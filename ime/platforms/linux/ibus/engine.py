"""The text source that is an IBus engine."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ime.core.candidate import Candidate
from ime.core.keys import MASKS, Key
from ime.platforms.focus import Stage
from ime.platforms.linux.ibus import protocol as ibus
from ime.platforms.linux.ibus.output import Emit, Output
from ime.platforms.policy import ACCESS, Field, Kind
from ime.platforms.surroundings import Surroundings
from ime.session.source import Access, Context, Rect, View

_TALLEST_LINE = 150
"""GTK 4.8 reports the height of the whole view as the caret's."""


class Engine:
    composes = True

    def __init__(self, stage: Stage, language: str, emit: Emit) -> None:
        self._stage, self._session, self._language, self._emit = (
            stage,
            stage.session,
            language,
            emit,
        )
        self._focused = False
        self._names: tuple[str, ...] = ()
        self._content = (0, 0)
        self._capabilities = 0
        self._caret: Rect | None = None
        self._text = Surroundings()
        self._access = Access.NOTHING
        self._shown, self._listed = View(), False
        self._output = Output(emit, stage.post)
        self._codes: dict[Key, tuple[int, int, int]] = {}

    def handle(self, method: str, arguments: tuple[Any, ...]) -> bool:
        """Carry out a call from IBus. Only `ProcessKeyEvent` has a result."""
        if method == "ProcessKeyEvent":
            return self._key(*arguments)
        if method in ("FocusIn", "FocusInId"):
            self._enter()
        elif method in ("FocusOut", "FocusOutId", "Disable", "Destroy"):
            self._exit()
        elif method == "Reset":
            self._drop_preedit()
            self._text = Surroundings()
        elif method == "Enable":
            self._enable()
        elif method == "SetCapabilities":
            self._capabilities = arguments[0]
        elif method == "Set" and arguments[1] == "ContentType":
            self._content = arguments[2][1]
            self.review()
        elif method == "SetCursorLocation":
            x, y, _, height = arguments
            self._caret = (
                Rect(x, y, 1, height if height < _TALLEST_LINE else 24) if x or y else None
            )
            if self._session.source is self and self._shown.page:
                self.show(self._shown)
        elif method == "SetSurroundingText":
            self._surrounding(arguments[0][1][2], arguments[1], arguments[2])
        elif self._session.source is self:
            self._list_clicked(method, arguments)
        return False

    def apply(self, edit: Candidate, before: str) -> bool:
        if not self._focused or not self._text.before.endswith(before[-20:]):
            return False
        change = edit.trimmed(before)
        # Applications disagree on what a deletion means, so ask only one that is in step.
        if change.replace > len(self._output.space) and not self._text.confirmed:
            return False
        self._output.edit(change, hold_space=bool(edit.text.strip()))
        self._typed(change.replace, change.text)
        return True

    def show(self, view: View) -> None:
        self._output.compose(view.letters)
        self._shown = view
        placeable = bool(self._caret and self._stage.screen)
        # Some editors act on Tab before the input method sees it, hence the grab.
        self._stage.present(view if placeable else View(), self._caret, grab=not view.letters)
        if self._listed or not placeable:
            self._listed = bool(view.page) and not placeable
            labels = [f"{'' if view.letters else 'Alt+'}{n + 1}" for n in range(len(view.page))]
            table = ibus.lookup_table([c.label for c in view.page], labels, view.highlighted)
            self._emit("UpdateLookupTable", "vb", table, self._listed)

    def replay(self, key: Key) -> None:
        if key.character:
            self.apply(Candidate(key.character), self._text.before)
        else:
            keysym, code, state = self._codes[key]
            for motion in () if self._output.hand_over(key) else (0, ibus.RELEASED):
                self._emit("ForwardKeyEvent", "uuu", keysym, code, state | motion)
            self._passed(key)

    def review(self) -> None:
        """Judge the field again. Either bus can call it secret; only AT-SPI can call it safe."""
        if not self._focused:
            return
        (purpose, hints), seen = self._content, self._stage.accessible
        kind = Kind.SECRET if purpose in ibus.SECRET_PURPOSES else seen.kind
        if kind is not Kind.SECRET and purpose == ibus.TERMINAL_PURPOSE:
            kind = Kind.TERMINAL
        elif kind is Kind.TEXT and hints & ibus.PRIVATE_HINT:
            kind = Kind.UNKNOWN
        place = Field(seen.names + self._names, kind, seen.toolkit)
        access, self._access = self._access, ACCESS[self._stage.judge(place)]
        if self._access < access:
            self._start_afresh()
        if place != self._stage.engaged:
            self._stage.engaged = place
            self._stage.changed()

    def _drop_preedit(self) -> None:
        self._shown = View()
        self._output.drop_preedit()
        self._session.leave(self)

    def _enable(self) -> None:
        settings = self._session.settings
        suits = (settings.current.language == "hi") == (self._language == "hi")
        if not suits and (profile := settings.profile_for(self._language)):
            self._stage.select(profile)
        self._emit("RequireSurroundingText", None)

    def _enter(self) -> None:
        self._focused, self._text = True, Surroundings()
        self._names = self._stage.screen.focused_names() if self._stage.screen else ()
        self.review()
        self._emit("RequireSurroundingText", None)

    def _exit(self) -> None:
        self._drop_preedit()
        self._text, self._caret = Surroundings(), None
        if self._focused:
            self._focused, self._stage.engaged = False, None
            self._stage.changed()

    def _key(self, keysym: int, code: int, state: int) -> bool:
        if not self._focused:
            self._enter()
        if not self._access or self._stage.own_window_active():  # the editor composes by itself
            return False
        if self._session.source is not self or not self._session.view.letters + self._text.before:
            self._observe(Context())
        key = Key.from_keysym(
            keysym, state | MASKS["Meta"] * bool(state & ibus.SUPER), bool(state & ibus.RELEASED)
        )
        if not key.character:
            self._codes[key] = keysym, code, state
        taken = self._session.key(self, key)
        if not taken and not key.released and not key.is_modifier:
            taken = self._output.hand_over(key)
            self._passed(key)
        return taken

    def _passed(self, key: Key) -> None:
        """Follow what the application will do with a key."""
        if key.character or key.chord == "Return":
            self._typed(0, key.character or "\n")
        elif key.chord == "Backspace":
            self._typed(1, "")
        elif key.chord == "Ctrl+Z":  # whatever it undoes must not be learned
            self._session.observe(self, Context(access=min(self._access, Access.PREDICT)))
            self._start_afresh()
        else:
            self._start_afresh()

    def _typed(self, removed: int, inserted: str) -> None:
        self._text.change(removed, inserted)
        self._observe(Context(edited=True, typed=inserted))

    def _surrounding(self, text: str, caret: int, anchor: int) -> None:
        if not self._focused or self._access < Access.PREDICT or self._session.paused:
            return
        unit = "utf-16-le" if self._stage.accessible.toolkit == "qt" else "utf-32-le"
        unit = unit if self._stage.screen else "utf-8"  # as GNOME Shell counts on Wayland
        moved = self._text.report(text, min(caret, anchor), unit, self._output.underlined)
        if moved and self._session.source is self:
            self._observe(Context())

    def _start_afresh(self) -> None:
        self._text = Surroundings()
        if self._session.source is self:
            self._observe(Context())

    def _observe(self, change: Context) -> None:
        text = self._text
        place = self._stage.engaged
        multiline = place is not None and place.kind is Kind.TEXT
        context = Context(text.before, text.after, change.edited, change.typed, self._access)
        self._session.observe(self, replace(context, multiline=multiline))

    def _list_clicked(self, method: str, arguments: tuple[Any, ...]) -> None:
        moves = {
            "PageUp": "previous_page",
            "PageDown": "next_page",
            "CursorUp": "previous",
            "CursorDown": "next",
        }
        if method == "CandidateClicked":
            self._session.pick(arguments[0])
        elif method in moves:
            self._session.command(moves[method])
