"""The tray icon."""

from __future__ import annotations

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from ime.ui import fonts


class Tray(QSystemTrayIcon):
    clicked = Signal()

    def __init__(self, menu: QMenu) -> None:
        super().__init__()
        self.setContextMenu(menu)
        self.activated.connect(self._activated)
        self._look: tuple[str, bool] | None = None

    def show_status(self, status: str, glyph: str, working: bool) -> None:
        if (glyph, working) != self._look:
            self._look = glyph, working
            self.setIcon(_icon(glyph, working))
        self.setToolTip("ime: " + _without_markup(status))

    def announce(self, message: str) -> None:
        self.showMessage("ime", _without_markup(message))

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.clicked.emit()


def _without_markup(text: str) -> str:
    return text.replace("<", "‹")


def _icon(glyph: str, working: bool) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    font = fonts.font(12)
    font.setPixelSize(44)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#2563c9" if working else "#7a808c"))
        painter.drawRoundedRect(2, 2, 60, 60, 13, 13)
        painter.setPen(QColor("white"))
        painter.setFont(font)
        painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, glyph)
    return QIcon(pixmap)
