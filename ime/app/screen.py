"""Shows the popup over other applications, and has the platform take its keys."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from ime.session.session import Session
from ime.session.source import Rect, View
from ime.ui.popup import screens
from ime.ui.popup.window import Popup


class QtScreen:
    def __init__(self, session: Session, popup: Popup, grab: Callable[[list[str]], None]) -> None:
        self._session, self._popup, self._grab = session, popup, grab

    def window_system(self) -> str:
        return QGuiApplication.platformName()

    def own_window_active(self) -> bool:
        return QGuiApplication.focusWindow() is not None

    def show_popup(self, view: View, caret: Rect | None, grab: bool) -> None:
        if not view.page:
            self._popup.close_soon()
            self._grab([])
        else:
            self.show_at(view, screens.to_logical(caret) if caret else screens.pointer(), grab)

    def show_at(self, view: View, caret: Rect, grab: bool = True) -> None:
        """At a place in Qt's own coordinates."""
        self._popup.present(view, caret)
        self._grab(self._session.grabbed_chords() if grab else [])
