"""The text source that is an IBus engine."""

from __future__ import annotations

import re
from typing import Any

from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.core.keys import Key
from ime.languages.language import Language
from ime.platforms.host import PlatformHost
from ime.platforms.linux.ibus import protocol
from ime.platforms.linux.ibus.client import Client, name_by_module
from ime.platforms.linux.ibus.key_queue import KeyQueue, Reply
from ime.platforms.linux.ibus.output import Emit, Output
from ime.platforms.linux.ibus.textbox import TextBox
from ime.platforms.linux.x11.display import Window, X11Display
from ime.platforms.policy import Field, FieldKind, is_masked
from ime.session.source import Access, Context, Rect, View

_TALLEST_LINE, _USUAL_LINE = 150, 24
"""In pixels. GTK 4.8 reports the height of the whole view as the caret's."""
_ECHO = 0.2
"""Seconds after a key in which a move of the caret is that key's doing, and not the mouse's."""
_ERASING = re.compile(r".*(Backspace|Del)|Ctrl\+[XZVWUK]|Shift\+Ins")
"""Chords that can take away what was typed, or put something else in its place."""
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
        self._keys = KeyQueue(host.loop, self)
        self._output = Output(emit, host.loop.post, self._keys.passed.text_written)
        self._box = TextBox(self._output)
        self._application: int | str = ""
        """Its process, or else the path of its input context."""
        self._left_standing: dict[int | str, str] = {}
        """The preedits that applications without the focus still show."""
        self._declared_kind = FieldKind.TEXT
        """IBus may send this before the focus comes."""
        self._masked = False
        """Whether the box shows bullets in place of its text."""
        self._access = Access.NOTHING
        """Under which the text was gathered."""
        self._caret: Rect | None = None
        self._last_key = 0.0

    # What IBus calls.

    def process_key(self, key: Key, reply: Reply) -> None:
        """The reply waits for as long as the key does, so that no key is ever sent again."""
        if not self._focused():
            self._focus_in("", "")
        self._keys.add(key, reply)

    def handle(self, method: str, arguments: tuple[Any, ...]) -> None:
        match method, arguments:
            case "FocusIn", _:
                self._focus_in("", "")
            case "FocusInId", (path, name) if not Client(name).is_placeholder:
                self._focus_in(path, name)
            case "FocusOut" | "FocusOutId" | "Disable" | "Destroy", _:
                self._focus_out()
            case "Reset", _:
                self._reset()
            case "Enable", _:
                self._enable()
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                self._declared_kind = protocol.field_kind(purpose, hints)
                self._declare_again()
            case "SetCursorLocation", (x, y, _, height):
                self._move_caret(x, y, height if height < _TALLEST_LINE else _USUAL_LINE)
            case "SetSurroundingText", (text, caret, anchor):
                self._surrounding_text(protocol.content_of(text), min(caret, anchor))
            case "CandidateClicked", (place, *_) if self._session.source is self:
                self._session.pick(place)
            case _ if method in _LIST_BUTTONS and self._session.source is self:
                self._session.run(_LIST_BUTTONS[method])

    # What the session calls.

    def apply(self, edit: Candidate, before: str) -> bool:
        change = self._box.edit(edit, before) if self._focused() else None
        if change:
            self._observe(edited=True, typed=change.text)
        return change is not None

    def show(self, view: View) -> None:
        """In our popup where it can be placed, and otherwise in the desktop's own list."""
        self._output.compose(view)
        placeable = bool(self._caret and self._display)
        # Some editors act on Tab before the input method sees it, hence the grab.
        self._host.screen.show_popup(view if placeable else View(), self._caret, not view.letters)
        self._output.list_candidates(View() if placeable else view)
        if self._keys.undecided and not view.holding:
            self._host.loop.post(self._held_key_taken)

    def replay(self, key: Key) -> None:
        if self._keys.undecided:
            self._keys.decide(self._pass(key))

    # The focus.

    def review_access(self) -> None:
        """Forget the text if the field has turned out to allow less than it seemed to."""
        if self._focused():
            earlier, self._access = self._access, self._focus.kind.access
            if self._access < earlier:
                self._box.text.clear()
            if self._access != earlier and self._session.source is self:
                self._observe()

    def _focused(self) -> bool:
        return self._focus.current.input_method is self

    def _focus_in(self, context_path: str, client_name: str) -> None:
        self._focus_out()
        window = self._display.focused_window() if self._display else Window()
        client = Client(client_name or name_by_module(window.process), bool(self._display))
        self._application = window.process or context_path
        self._box.serve(client)
        self._keys.nested = client.is_gtk4
        self._declare(window.names)
        self._emit("RequireSurroundingText", None)
        if (preedit := self._left_standing.pop(self._application, "")) and self._access:
            if preedit.startswith(" "):
                self._box.keep_space()
            self._observe()
            if letters := preedit.strip():
                self._session.resume(letters)

    def _focus_out(self) -> None:
        preedit = self._output.underlined
        if preedit and self._application and self._output.client.keeps_preedit_unfocused:
            self._left_standing[self._application] = preedit
        self._drop_composition()
        self._session.leave(self)
        self._keys.pass_all()
        self._caret, self._masked = None, False
        self._focus.input_method_left(self)

    def _declare(self, window: tuple[str, ...]) -> None:
        kind = FieldKind.SECRET if self._masked else self._declared_kind
        self._focus.input_method_focused(self, Field(kind=kind, window=window))

    def _declare_again(self) -> None:
        if self._focused():
            self._declare(self._focus.current.declared.window)

    def _enable(self) -> None:
        settings = self._session.settings
        suits = settings.current.typed_language.base is self._language
        if not suits and (profile := settings.profile_for(self._language)):
            self._host.select_profile(profile)
        self._emit("RequireSurroundingText", None)

    # What the key queue calls.

    def may_write(self, key: Key) -> bool:
        unobserved = self._session.source is not self
        return bool(key.character) and not key.released and (unobserved or self._session.converting)

    def can_imitate(self, key: Key) -> bool:
        """In a field of one line, Return submits."""
        known = ["Backspace"] + ["Return"] * (self._focus.kind is not FieldKind.LINE)
        return key.pressed and (bool(key.character) or key.chord in known)

    def offer(self, key: Key) -> bool | None:
        if not self._access or self._host.screen.own_window_active():  # the editor composes itself
            return self._imitate(key)
        known = self._session.view.letters + self._box.text.before
        if self._session.source is not self or not known:
            self._observe()
        if key.pressed:
            self._last_key = self._host.loop.now()
        taken = self._session.key(self, key)
        if self._session.view.holding:
            return None
        return taken or (key.pressed and self._pass(key))

    def _held_key_taken(self) -> None:
        if self._keys.undecided and not self._session.view.holding:
            self._keys.decide(True)

    def _pass(self, key: Key) -> bool:
        """Follow what the application will do with a key. True if we have done that ourselves."""
        done = self._output.hand_over(key) or self._imitate(key)
        if key.character or key.chord == "Return":
            self._typed(0, key.character or "\n")
        elif key.chord == "Backspace":
            self._typed(1, "")
        else:
            self._box.text.clear()
            self._session.caret_moved(self)
            self._observe(edited=bool(_ERASING.fullmatch(key.chord)))
        return done

    def _imitate(self, key: Key) -> bool:
        if needed := self.can_imitate(key) and not self._keys.can_pass:
            self._box.imitate(key)
        return needed

    # The text and the caret.

    def _reset(self) -> None:
        """Applications send this after a click, and after most keys that move the caret."""
        preedit = self._output.underlined
        if preedit or not self._keys.passed.key:
            self._drop_composition()
        lost = preedit and self._output.client.is_gtk4 and not self._box.holds_preedit
        if lost and self._display and self._display.clicking():
            self._output.edit(Candidate(preedit), hold_space=False)
        self._keys.passed.sign_seen()

    def _drop_composition(self) -> None:
        held = self._keys.undecided
        self._session.caret_moved(self)
        self._output.drop_preedit()
        self._box.text.clear()
        if held:  # if it writes a character, that went with the preedit
            self._keys.decide(bool(held.character))

    def _move_caret(self, x: int, y: int, height: int) -> None:
        earlier, self._caret = self._caret, Rect(x, y, 1, height) if x or y else None
        if not self._keys.nested:  # such an application moves the caret while it waits
            self._keys.passed.sign_seen()
        if earlier != self._caret and self._host.loop.now() > self._last_key + _ECHO:
            self._session.clicked()
        if self._session.source is self and self._session.view.page:
            self.show(self._session.view)

    def _surrounding_text(self, text: str, caret: int) -> None:
        if not self._focused() or self._session.paused:
            return
        if text and self._focus.current.accessible.kind is not FieldKind.TEXT:
            self._masked = is_masked(text) and not self._box.text.before.endswith(text)
            self._declare_again()
        if self._access >= Access.PREDICT:
            moved = self._box.report(text, caret)
            if moved and self._session.source is self:
                self._observe()

    def _typed(self, removed: int, inserted: str) -> None:
        self._box.text.change(removed, inserted)
        self._observe(edited=True, typed=inserted)

    def _observe(self, edited: bool = False, typed: str = "") -> None:
        context = Context(
            self._box.text.before,
            self._box.text.after,
            edited,
            typed,
            self._access,
            multiline=self._focus.kind is FieldKind.TEXT,
            starts_plain=self._focus.field.starts_plain,
        )
        self._session.observe(self, context)
