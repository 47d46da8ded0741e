"""The program's windows, each made when it is first wanted."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QSessionManager
from PySide6.QtWidgets import QDialog, QLabel, QSystemTrayIcon, QVBoxLayout

from ime.ui.dialogs import explanation as picture
from ime.ui.dialogs.learned_words import LearnedDialog
from ime.ui.dialogs.settings import SettingsDialog
from ime.ui.editor.window import Editor
from ime.ui.i18n import tr
from ime.ui.messages import W

if TYPE_CHECKING:
    from ime.app.controller import Controller
    from ime.pipeline.explanation import Explanation


class Windows:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.editor: Editor | None = None
        self.settings: SettingsDialog | None = None
        self.learned: LearnedDialog | None = None
        self.explanation: QDialog | None = None

    def open_editor(self, file: Path | None = None) -> Editor:
        controller = self._controller
        if not self.editor:
            self.editor = Editor(controller.session, controller.popup, controller.tray.editor_menu)
            self.editor.closed.connect(self._editor_closed)
            self.editor.explain.connect(self._explain)
            self.editor.banner_closed.connect(lambda: controller.preferences.change(welcomed=True))
            if not controller.session.settings.welcomed:
                self.editor.announce(self._welcome())
            controller.state_changed()
        _bring_forward(self.editor)
        if file:
            self.editor.open(file)
        self.editor.offer_draft()
        return self.editor

    def open_settings(self) -> SettingsDialog:
        self.settings = self.settings or SettingsDialog(self._controller.preferences)
        return _bring_forward(self.settings)

    def open_learned(self) -> LearnedDialog:
        c = self._controller
        self.learned = self.learned or LearnedDialog(c.store, c.worker, c.post, c.preferences)
        self.learned.refresh()
        return _bring_forward(self.learned)

    def retranslate(self) -> None:
        if self.editor:
            self.editor.retranslate()
        reopen = bool(self.settings and self.settings.isVisible())
        self.close_dialogs()
        self.settings = self.learned = None
        if reopen:
            self.open_settings()

    def before_logout(self, manager: QSessionManager) -> None:
        if self.editor and manager.allowsInteraction() and not self.editor.may_discard():
            manager.cancel()

    def close_dialogs(self) -> None:
        for dialog in (self.settings, self.learned, self.explanation):
            if dialog:
                dialog.close()

    def _welcome(self) -> str:
        keys = self._controller.session.settings.keys
        return "\n".join(
            [
                tr("Type pinyin or romanised Hindi, and press Space. Tap Shift for English."),
                tr(
                    "{} takes a prediction, Alt and a digit any other, and {} closes the list."
                ).format(keys.accept, keys.close),
                tr("{} switches between Chinese and Hindi, and {} pauses.").format(
                    keys.switch, keys.pause
                ),
            ]
        )

    def _editor_closed(self) -> None:
        controller = self._controller
        if not controller.session.settings.welcomed:
            controller.preferences.change(welcomed=True)
        if not QSystemTrayIcon.isSystemTrayAvailable() and not controller.elsewhere.serving():
            controller.post(controller.quit)

    def _explain(self, text: str) -> None:
        controller = self._controller
        profile = controller.session.settings.current

        def work() -> None:
            from ime.pipeline.explanation import explain

            controller.post(
                partial(self._show, explain(controller.worker.assistant(profile), text))
            )

        controller.worker.write(work)

    def _show(self, explanation: Explanation) -> None:
        label = QLabel(pixmap=QPixmap.fromImage(picture.draw(explanation)))
        label.setAccessibleName("\n".join(explanation.lines()))
        self.explanation = QDialog()
        self.explanation.setWindowTitle(tr("Explanation"))
        QVBoxLayout(self.explanation).addWidget(label)
        _bring_forward(self.explanation)


def _bring_forward(window: W) -> W:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
    return window
