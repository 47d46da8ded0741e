"""The text source that is an IBus engine."""

from __future__ import annotations

from typing import Any

from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.core.keys import MASKS, Key
from ime.languages.language import Language
from ime.platforms.host import PlatformHost
from ime.platforms.linux.ibus import protocol
from ime.platforms.linux.ibus.output import Emit, Output
from ime.platforms.linux.x11.display import X11Display
from ime.platforms.policy import Field, FieldKind
from ime.platforms.surroundings import Surroundings
from ime.session.source import Access, Context, Rect, View

_TALLEST_LINE, _USUAL_LINE = 150, 24
"""In pixels. GTK 4.8 reports the height of the whole view as the caret's."""
_CHECKED = 20
"""Characters before the caret that must agree for an edit. Some report only the sentence."""
_LIST_BUTTONS = {
    "PageUp": Command.PREVIOUS_PAGE,
    "PageDown": Command.NEXT_PAGE,
    "CursorUp": Command.PREVIOUS,
    "CursorDown": Command.NEXT,
}


class Engine:
    composes = True

    def __init__(
        self, host: PlatformHost, display: X11Display | None, language: Language, emit: Emit
    ) -> None:
        self._host, self._session, self._focus = host, host.session, host.focus
        self._display, self._language, self._emit = display, language, emit
        self._output = Output(emit, host.loop.post)
        self._text = Surroundings()
        self._declared_kind = FieldKind.TEXT
        """IBus may send this before the focus comes."""
        self._access = Access.NOTHING
        """Under which `_text` was gathered."""
        self._caret: Rect | None = None
        self._raw_keys: dict[Key, tuple[int, int, int]] = {}
        """As IBus sent them, for those that the session holds back and hands on later."""

    def handle(self, method: str, arguments: tuple[Any, ...]) -> bool:
        """Carry out a call from IBus. Only `ProcessKeyEvent` has a result."""
        match method, arguments:
            case "ProcessKeyEvent", (keysym, code, state):
                return self._key(keysym, code, state)
            case "FocusIn" | "FocusInId", _:
                self._focus_in()
            case "FocusOut" | "FocusOutId" | "Disable" | "Destroy", _:
                self._reset()
                self._caret = None
                self._focus.input_method_left(self)
            case "Reset", _:
                self._reset()
            case "Enable", _:
                self._enable()
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                self._declared_kind = protocol.field_kind(purpose, hints)
                if self._focused():
                    self._declare(self._focus.current.declared.window)
            case "SetCursorLocation", (x, y, _, height):
                self._move_caret(x, y, height if height < _TALLEST_LINE else _USUAL_LINE)
            case "SetSurroundingText", (text, caret, anchor):
                self._surrounding_text(protocol.content_of(text), min(caret, anchor))
            case "CandidateClicked", (place, *_) if self._session.source is self:
                self._session.pick(place)
            case _ if method in _LIST_BUTTONS and self._session.source is self:
                self._session.run(_LIST_BUTTONS[method])
        return False

    def apply(self, edit: Candidate, before: str) -> bool:
        if not self._focused() or not self._text.before.endswith(before[-_CHECKED:]):
            return False
        change = edit.trimmed(before)
        # Applications disagree on what a deletion means, so ask only one that is in step.
        if change.replace > len(self._output.space) and not self._text.confirmed:
            return False
        self._output.edit(change, hold_space=bool(edit.text.strip()))
        self._typed(change.replace, change.text)
        return True

    def show(self, view: View) -> None:
        """In our popup where it can be placed, and otherwise in the desktop's own list."""
        self._output.compose(view.letters)
        placeable = bool(self._caret and self._display)
        # Some editors act on Tab before the input method sees it, hence the grab.
        self._host.screen.show_popup(view if placeable else View(), self._caret, not view.letters)
        self._output.list_candidates(View() if placeable else view)

    def replay(self, key: Key) -> None:
        if key.character:
            self.apply(Candidate(key.character), "")
            return
        if not self._output.hand_over(key):
            keysym, code, state = self._raw_keys[key]
            for motion in (0, protocol.RELEASED):
                self._emit("ForwardKeyEvent", "uuu", keysym, code, state | motion)
        self._passed(key)

    def review_access(self) -> None:
        """Forget the text if the field has turned out to allow less than it seemed to."""
        if self._focused():
            earlier, self._access = self._access, self._focus.kind.access
            if self._access < earlier:
                self._start_afresh()

    def _focused(self) -> bool:
        return self._focus.current.input_method is self

    def _focus_in(self) -> None:
        self._text = Surroundings()
        self._declare(self._display.focused_names() if self._display else ())
        self._emit("RequireSurroundingText", None)

    def _declare(self, window: tuple[str, ...]) -> None:
        self._focus.input_method_focused(self, Field(kind=self._declared_kind, window=window))

    def _reset(self) -> None:
        self._output.drop_preedit()
        self._session.leave(self)
        self._text = Surroundings()

    def _enable(self) -> None:
        settings = self._session.settings
        suits = settings.current.typed_language.base is self._language
        if not suits and (profile := settings.profile_for(self._language)):
            self._host.select_profile(profile)
        self._emit("RequireSurroundingText", None)

    def _move_caret(self, x: int, y: int, height: int) -> None:
        self._caret = Rect(x, y, 1, height) if x or y else None
        if self._session.source is self and self._session.view.page:
            self.show(self._session.view)

    def _key(self, keysym: int, code: int, state: int) -> bool:
        if not self._focused():
            self._focus_in()
        if not self._access or self._host.screen.own_window_active():  # the editor composes itself
            return False
        if self._session.source is not self or not self._session.view.letters + self._text.before:
            self._observe()
        modifiers = state | MASKS["Meta"] if state & protocol.SUPER else state
        key = Key.from_keysym(keysym, modifiers, bool(state & protocol.RELEASED))
        if not key.character:
            self._raw_keys[key] = keysym, code, state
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
        self._observe(edited=True, typed=inserted)

    def _surrounding_text(self, text: str, caret: int) -> None:
        if not self._focused() or self._access < Access.PREDICT or self._session.paused:
            return
        if not self._display:
            unit = "utf-8"  # as GNOME Shell counts on Wayland
        else:
            unit = "utf-16-le" if self._focus.field.toolkit == "qt" else "utf-32-le"
        moved = self._text.report(text, caret, unit, self._output.underlined)
        if moved and self._session.source is self:
            self._observe()

    def _start_afresh(self) -> None:
        self._text = Surroundings()
        if self._session.source is self:
            self._observe()

    def _observe(self, edited: bool = False, typed: str = "") -> None:
        text, multiline = self._text, self._focus.kind is FieldKind.TEXT
        context = Context(text.before, text.after, edited, typed, self._access, multiline=multiline)
        self._session.observe(self, context)
