"""The menu of the tray icon. The editor has the same one, for desktops without a tray."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from ime.config.settings import Settings
from ime.ui import messages
from ime.ui.i18n import tr

_LONGEST_STATUS = 120


@dataclass(frozen=True)
class MenuState:
    status: str
    keys_saved: int
    settings: Settings
    paused: bool
    application: str
    """The other application that last had the focus, if any."""


class AssistantMenus(QObject):
    """Connect its signals queued: most of them lead to refilling the menu that sends them."""

    opening = Signal(QMenu)
    setting_chosen = Signal(str, object)
    pause_chosen = Signal()
    editor_chosen = Signal()
    add_word_chosen = Signal()
    learn_chosen = Signal()
    learned_chosen = Signal()
    settings_chosen = Signal()
    quit_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.in_tray, self.in_editor = QMenu(), QMenu()
        for menu in (self.in_tray, self.in_editor):
            menu.aboutToShow.connect(partial(self.opening.emit, menu))

    def refresh(self, state: MenuState) -> None:
        self.in_editor.setTitle(tr("&Assistant"))
        for menu in (self.in_tray, self.in_editor):
            if not menu.isVisible():
                self.fill(menu, state)

    def fill(self, menu: QMenu, state: MenuState) -> None:
        settings = state.settings
        menu.clear()

        def add(text: str, chosen: Callable[[], object], checked: bool | None = None) -> QAction:
            entry = menu.addAction(messages.in_menu(text))
            entry.setCheckable(checked is not None)
            entry.setChecked(bool(checked))
            entry.triggered.connect(lambda: chosen())
            return entry

        def add_setting(text: str, name: str, value: object, checked: bool) -> QAction:
            return add(text, partial(self.setting_chosen.emit, name, value), checked)

        saved = tr("Keys saved so far: {}").format(state.keys_saved)
        for note in (state.status[:_LONGEST_STATUS], saved):
            menu.addAction(messages.in_menu(note)).setEnabled(False)
        menu.addSeparator()
        group = menu.findChild(QActionGroup) or QActionGroup(menu)
        for profile in settings.profiles:
            current = profile == settings.current
            group.addAction(add_setting(profile.name, "profile", profile.name, current))
        menu.addSeparator()
        add(tr("Pause"), self.pause_chosen.emit, state.paused)
        private, watching = settings.private, settings.watch_clipboard
        add_setting(tr("Private mode: learn nothing"), "private", not private, private)
        add_setting(tr("Watch the clipboard"), "watch_clipboard", not watching, watching)
        if name := state.application:
            others = tuple(other for other in settings.excluded if other.lower() != name)
            excluded = others != settings.excluded
            toggled = others if excluded else (*others, name)
            add_setting(tr("Never in {}").format(name), "excluded", toggled, excluded)
        menu.addSeparator()
        add(tr("Editor"), self.editor_chosen.emit)
        add(tr("Add a word…"), self.add_word_chosen.emit)
        add(tr("Learn from files…"), self.learn_chosen.emit)
        add(tr("Learned words"), self.learned_chosen.emit)
        add(tr("Settings"), self.settings_chosen.emit)
        menu.addSeparator()
        add(tr("Quit"), self.quit_chosen.emit)
