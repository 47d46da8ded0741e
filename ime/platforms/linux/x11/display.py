"""Questions that only the X server can answer."""

from __future__ import annotations

import threading
from contextlib import suppress

from Xlib import display, error


class X11Display:
    def __init__(self) -> None:
        self._x = display.Display()
        self._x.set_error_handler(lambda *_: None)
        self._lock = threading.Lock()
        self._choosing = [self._x.keysym_to_keycode(ord(key)) for key in " 1234567890"]

    def focused_names(self) -> tuple[str, ...]:
        """The instance and class of the window that has the focus."""
        with self._lock, suppress(error.XError):
            window = self._x.get_input_focus().focus
            while not isinstance(window, int):
                if names := window.get_wm_class():
                    return tuple(name.lower() for name in names if name)
                window = window.query_tree().parent
        return ()

    def choosing(self) -> bool:
        """Whether Space or a digit is down, as when an input method commits, unlike a paste."""
        with self._lock:
            down = self._x.query_keymap()
        return any(down[code // 8] >> code % 8 & 1 for code in self._choosing)
