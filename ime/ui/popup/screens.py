"""Where the screens and the pointer are, as Qt knows them."""

from __future__ import annotations

from PySide6.QtCore import QRect
from PySide6.QtGui import QCursor, QGuiApplication

from ime.session.source import Rect
from ime.ui.popup import placement

_POINTER_HEIGHT = 20


def pointer() -> Rect:
    position = QCursor.pos()
    return Rect(position.x(), position.y(), 1, _POINTER_HEIGHT)


def to_logical(caret: Rect) -> Rect:
    """From device pixels to Qt's coordinates."""
    scaled = [(_rect(s.geometry()), s.devicePixelRatio()) for s in QGuiApplication.screens()]
    return placement.to_logical(caret, scaled)


def room_around(caret: Rect) -> Rect:
    """The usable part of the caret's screen."""
    screens = QGuiApplication.screens()
    nearest = placement.nearest(caret, [_rect(screen.geometry()) for screen in screens])
    return _rect(screens[nearest].availableGeometry())


def _rect(area: QRect) -> Rect:
    return Rect(area.x(), area.y(), area.width(), area.height())
