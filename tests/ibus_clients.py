"""Applications as an IBus engine meets them, each with its toolkit's habits.

Nothing happens by itself: a test says when the model answers, and when the application acts.
"""

from bisect import insort
from collections import deque
from dataclasses import replace

from ime.languages.table import by_code
from ime.platforms.focus import FocusTracker
from ime.platforms.host import PlatformHost
from ime.platforms.linux.ibus import protocol
from ime.platforms.linux.ibus.engine import Engine
from ime.platforms.linux.x11.display import Window
from ime.platforms.policy import Field, FieldKind
from ime.platforms.surroundings import BYTES, CODE_POINTS, UNITS, UTF_16
from tests.fakes import Host, key_named

BUSY_FOR = 0.03
"""Seconds before an application acts on a key."""


class Around:
    """The event loop, the screen and the X server."""

    def __init__(self):
        self.posted, self.timers, self.time = deque(), [], 10.0
        self.window, self.button_down = Window(("editor",), 1), False

    def post(self, task):
        self.posted.append(task)

    def now(self):
        return self.time

    def later(self, seconds, task):
        insort(self.timers, (self.time + seconds, task), key=lambda timer: timer[0])

    def let_pass(self, seconds):
        """Returns whether any timer ran."""
        end, ran = self.time + seconds, False
        while self.timers and self.timers[0][0] <= end:
            (self.time, task), ran = self.timers.pop(0), True
            task()
            self.run_posted()
        self.time = end
        return ran

    def run_posted(self):
        while self.posted:
            self.posted.popleft()()

    def own_window_active(self):
        return False

    def show_popup(self, view, caret, grab):
        pass

    def focused_window(self):
        return self.window

    def clicking(self):
        return self.button_down


class Gtk3(Host):
    """It gets our text at once, but a key that we pass on joins the back of its event queue."""

    name, unit, on_x11 = "gtk3-im:editor", CODE_POINTS, True

    def __init__(self, profile="简体中文", text="", slow=False, purpose=0, hints=0):
        super().__init__(profile)
        self.text, self.caret, self.anchor, self.preedit = text, len(text), len(text), ""
        self.slow, self.masked, self.content_type = slow, False, (purpose, hints)
        self.accessible = FieldKind.TEXT
        self._keys = []
        """[key, whether it was taken, or None until that is known]"""
        self.around, self.focus = Around(), FocusTracker(self.session)
        host = PlatformHost(self.session, self.focus, self.around, self.around, self.select, None)
        display = self.around if self.on_x11 else None
        language = by_code(self.session.settings.current.language)
        self.engine = Engine(host, display, language, self._receive)
        self.focus.listeners.append(self.engine.review_access)

    @property
    def shown(self):
        preedit = f"[{self.preedit}]" * bool(self.preedit)
        return self.text[: self.caret] + preedit + self.text[self.caret :]

    @property
    def unanswered(self):
        return [key for key, taken in self._keys if taken is None]

    def enter(self):
        self.engine.handle("Set", ("", "ContentType", ("(uu)", self.content_type)))
        self.engine.handle("FocusInId", ("/context", self.name))
        if self.accessible:
            self.focus.accessible_focused(Field(("editor",), self.accessible))
        self._report()
        self.settle()
        return self

    def leave(self):
        self._insert(self.preedit)
        self.preedit = ""
        self.engine.handle("FocusOut", ())
        self.settle()

    def click(self, at):
        self._insert(self.preedit)
        self._clicked(at)

    def empty(self):
        """As a chat window does when its Send button is used."""
        self.text, self.caret, self.anchor, self.preedit = "", 0, 0, ""
        self.engine.handle("Reset", ())
        self._report()
        self.settle()

    def press(self, *names):
        for key in map(key_named, names):
            self.send(key)
            self.send(replace(key, released=True))
            if not self.slow:
                self.settle()

    def send(self, key):
        self._keys.append(entry := [key, None])
        self.engine.process_key(key, lambda taken: entry.__setitem__(1, taken))
        self.around.run_posted()

    def answer(self):
        request = super().answer()
        self.around.run_posted()
        return request

    def act(self):
        """Get round to one key that has been answered. With none, let time pass."""
        if not (entry := self._next_answered()):
            timers = self.around.timers
            return bool(timers) and self.around.let_pass(timers[0][0] - self.around.time + 1e-6)
        key, taken = entry
        if key.pressed and not taken:
            self.around.let_pass(BUSY_FOR)
            self._carry_out(key)
        self.around.run_posted()
        return True

    def settle(self):
        self.around.run_posted()
        while self.act() or self.answer():
            pass

    def _next_answered(self):
        return self._keys.pop(0) if self._keys and self._keys[0][1] is not None else None

    def _clicked(self, at):
        self.preedit = ""
        self.caret = self.anchor = min(at, len(self.text))
        self.engine.handle("Reset", ())
        self._report()
        self.settle()

    def _carry_out(self, key):
        if key.character or key.chord == "Return":
            self._insert(key.character or "\n")
        elif key.chord == "Backspace":
            self.anchor = max(0, self.caret - 1) if self.anchor == self.caret else self.anchor
            self._insert("", over_selection=True)
        elif key.name in ("Left", "End"):
            self.caret = max(0, self.caret - 1) if key.name == "Left" else len(self.text)
            self.anchor = self.anchor if "Shift" in key.modifiers else self.caret
            self.engine.handle("Reset", ())
        self._report()

    def _insert(self, text, over_selection=False):
        if text or over_selection:
            start, stop = sorted((self.caret, self.anchor))
            self.text = self.text[:start] + text + self.text[stop:]
            self.caret = self.anchor = start + len(text)

    def _receive(self, name, signature, *arguments):
        if name == "CommitText":
            self._insert(protocol.content_of(arguments[0]))
            self.around.post(self._report)
        elif name == "UpdatePreeditText":
            self.preedit = protocol.content_of(arguments[0])
        elif name == "DeleteSurroundingText":
            encoded, size = self.text.encode(self.unit), UNITS[self.unit]
            start = len(self.text[: self.caret].encode(self.unit)) + arguments[0] * size
            self.anchor, self.caret = (
                len(encoded[:end].decode(self.unit)) for end in (start, start + arguments[1] * size)
            )
            self._insert("", over_selection=True)
            self.around.post(self._report)

    def _report(self):
        text = "•" * len(self.text) if self.masked else self.text
        ends = [
            len(text[:at].encode(self.unit)) // UNITS[self.unit] for at in (self.caret, self.anchor)
        ]
        self.engine.handle("SetSurroundingText", (protocol.text(text), *ends))
        self.engine.handle("SetCursorLocation", (10 + self.caret, 10, 1, 20))


class Gtk4(Gtk3):
    """It waits for each answer in a loop of its own, so the newest key is acted on first."""

    name = "gtk4-im:editor"

    def click(self, at):
        """It drops the preedit."""
        self.around.button_down, self.preedit = True, ""
        self.engine.handle("Reset", ())
        self.around.run_posted()
        self.around.button_down = False
        self._clicked(at)

    def send(self, key):
        while self._keys and self._keys[-1][1] is not None:
            self.act()
        super().send(key)

    def _next_answered(self):
        return self._keys.pop() if self._keys and self._keys[-1][1] is not None else None


class Qt(Gtk3):
    name, unit = "QIBusInputContext", UTF_16

    def leave(self):
        """It leaves the preedit standing, and hears nothing more until the focus is back."""
        preedit = self.preedit
        self.engine.handle("FocusOut", ())
        self.settle()
        self.preedit = preedit


class Gnome45(Gtk3):
    name, unit, on_x11 = "gnome-shell", BYTES, False


class Gnome46(Gnome45):
    unit = CODE_POINTS
