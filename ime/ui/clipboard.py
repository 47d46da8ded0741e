"""The clipboard as a text source: copy a sentence, pick, and it holds the longer sentence."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from ime.core import limits
from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.session.session import Session
from ime.session.source import Access, Context, Rect, View
from ime.ui.popup import screens

SECRET_FORMATS = (
    "x-kde-passwordManagerHint",
    "ExcludeClipboardContentFromMonitorProcessing",
    "ConcealedType",
)
"""How password managers mark what they copy, on Linux, Windows and macOS."""
_SHOWN_FOR = 10_000


class ClipboardSource(QObject):
    composes = False

    view_changed = Signal(View, Rect)

    def __init__(self, session: Session, allowed: Callable[[], bool]) -> None:
        """`allowed` says whether the application that has the focus may be read from."""
        super().__init__()
        self._session, self._allowed = session, allowed
        self._text = self._written = ""
        self._pointer = Rect(0, 0, 0, 0)
        self._expiry = QTimer(self, singleShot=True, interval=_SHOWN_FOR)
        self._expiry.timeout.connect(self._leave)
        self._clipboard = QGuiApplication.clipboard()
        self._clipboard.dataChanged.connect(self._changed)

    def apply(self, edit: Candidate, before: str) -> bool:
        if not self._text.endswith(before):
            return False
        self._text = self._written = edit.apply(self._text)
        self._clipboard.setText(self._text)
        self._observe()
        return True

    def show(self, view: View) -> None:
        self.view_changed.emit(view, self._pointer)
        self._expiry.start()

    def replay(self, key: Key) -> None:
        """The clipboard never holds a key back."""

    def _changed(self) -> None:
        if not self._session.settings.watch_clipboard or self._session.paused:
            return
        data = self._clipboard.mimeData()
        secret = not data or any(m in name for name in data.formats() for m in SECRET_FORMATS)
        text = "" if secret or not self._allowed() else data.text()
        if text and text == self._written:
            return
        self._leave()
        if text:
            self._text = text.rstrip("\r\n")
            self._pointer = screens.pointer()
            self._observe()

    def _observe(self) -> None:
        text = self._text[-limits.CONTEXT :]
        self._session.observe(self, Context(text, edited=True, access=Access.PREDICT, copied=True))

    def _leave(self) -> None:
        self._session.leave(self)
        self._text = self._written = ""
        self._expiry.stop()
