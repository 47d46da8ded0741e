"""The tray icon, and the menu that it shares with the editor."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from ime.ui import fonts, messages
from ime.ui.i18n import tr

if TYPE_CHECKING:
    from ime.app.controller import Controller


class Tray(QSystemTrayIcon):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.menu, self.editor_menu = QMenu(), QMenu()
        for menu in (self.menu, self.editor_menu):
            menu.aboutToShow.connect(partial(self._fill, menu))
        self.setContextMenu(self.menu)
        self.activated.connect(self._clicked)
        self._look: tuple[str, bool] | None = None

    def rebuild(self) -> None:
        self.editor_menu.setTitle(tr("&Assistant"))
        for menu in (self.menu, self.editor_menu):
            if not menu.isVisible():
                self._fill(menu)

    def refresh(self, status: str, working: bool) -> None:
        session = self._controller.session
        profile = session.settings.current
        glyph = {"hi": "हि", "tang": "诗"}.get(
            profile.language, "繁" if profile.script == "traditional" else "简"
        )
        look = "A" if session.english else glyph, working
        if look != self._look:
            self._look = look
            self.setIcon(_icon(*look))
        self.setToolTip("ime: " + status.replace("<", "‹"))  # a tooltip would take < for markup

    def _fill(self, menu: QMenu) -> None:
        controller = self._controller
        settings, change = controller.session.settings, controller.preferences.change
        menu.clear()

        def add(
            text: str, action: Callable[[], object] | None = None, checked: bool | None = None
        ) -> None:
            entry = menu.addAction(messages.in_menu(text))
            entry.setEnabled(action is not None)
            entry.setCheckable(checked is not None)
            entry.setChecked(bool(checked))
            if action:  # after the menu has closed, since most of these rebuild it
                entry.triggered.connect(lambda: controller.post(action))

        add(controller.status()[0][:120])
        add(tr("Keys saved so far: {}").format(controller.keys_saved))
        menu.addSeparator()
        group = menu.findChild(QActionGroup) or QActionGroup(menu)
        for profile in settings.profiles:
            add(profile.name, partial(controller.select, profile), profile == settings.current)
            group.addAction(menu.actions()[-1])
        menu.addSeparator()
        add(tr("Pause"), partial(controller.session.command, "pause"), controller.session.paused)
        add(
            tr("Private mode: learn nothing"),
            partial(change, private=not settings.private),
            settings.private,
        )
        add(
            tr("Watch the clipboard"),
            partial(change, watch_clipboard=not settings.watch_clipboard),
            settings.watch_clipboard,
        )
        if name := controller.elsewhere.last_application:
            others = tuple(other for other in settings.excluded if other.lower() != name)
            excluded = others != settings.excluded
            add(
                tr("Never in {}").format(name),
                partial(change, excluded=others if excluded else (*others, name)),
                excluded,
            )
        menu.addSeparator()
        add(tr("Editor"), controller.windows.open_editor)
        add(tr("Learn from files…"), lambda: controller.windows.open_learned().choose_files())
        add(tr("Learned words"), controller.windows.open_learned)
        add(tr("Settings"), controller.windows.open_settings)
        menu.addSeparator()
        add(tr("Quit"), controller.quit)

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._controller.windows.open_editor()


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
