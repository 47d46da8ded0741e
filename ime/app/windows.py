"""The program's windows, each made and connected when it is first wanted."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QMenu

from ime.app.learned_words import LearnedWords
from ime.app.phrases import PhraseEditor
from ime.app.preferences import Preferences
from ime.config.settings import Keys
from ime.personal.store import Store
from ime.session.session import Session
from ime.session.worker import Post, Worker
from ime.ui.dialogs.explanation import ExplanationDialog
from ime.ui.dialogs.learned_words import LearnedWordsDialog
from ime.ui.dialogs.settings import SettingsDialog
from ime.ui.editor.window import Editor
from ime.ui.i18n import tr
from ime.ui.messages import W
from ime.ui.popup.window import Popup

if TYPE_CHECKING:
    from ime.pipeline.explanation import Explanation


class Windows(QObject):
    editor_created = Signal()
    editor_closed = Signal()

    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        store: Store,
        worker: Worker,
        post: Post,
        editor_menu: QMenu,
    ) -> None:
        super().__init__()
        self._session, self._preferences, self._store = session, preferences, store
        self._worker, self._post, self._editor_menu = worker, post, editor_menu
        self.popup = Popup(preferences.settings)
        self.popup.picked.connect(session.pick)
        self.editor: Editor | None = None
        self.explanation: ExplanationDialog | None = None
        self._settings: SettingsDialog | None = None
        self._learned: LearnedWords | None = None
        preferences.failed.connect(self._show_settings)

    def open_editor(self, file: Path | None = None) -> Editor:
        editor = _bring_forward(self.editor or self._create_editor())
        if file:
            editor.open(file)
        editor.offer_draft()
        return editor

    def open_settings(self) -> SettingsDialog:
        if not self._settings:
            self._settings = SettingsDialog(self._preferences.settings, self._session)
            self._settings.edited.connect(lambda values: self._preferences.change(**values))
            self._phrases = PhraseEditor(self._settings.phrases)
            present = partial(self.popup.present, owner=self._settings)
            self._settings.phrases.text.view_changed.connect(present)
        self._show_settings()
        self._phrases.refresh()
        return _bring_forward(self._settings)

    def add_word(self) -> None:
        """What is selected in the editor is taken to be the word."""
        selected = self.editor.box.textCursor().selectedText() if self.editor else ""
        dialog = self.open_settings()
        dialog.tabs.setCurrentWidget(dialog.phrases)
        dialog.phrases.begin(selected.replace("\u2029", "\n"))

    def open_learned(self) -> LearnedWordsDialog:
        if not self._learned:
            self._learned = LearnedWords(self._store, self._worker, self._post, self._preferences)
        self._learned.refresh()
        return _bring_forward(self._learned.dialog)

    def configure(self) -> None:
        self.popup.configure(self._preferences.settings)
        if self.editor:
            self.editor.configure(self._preferences.settings)
        self._show_settings()

    def retranslate(self) -> None:
        if self.editor:
            self.editor.retranslate()
        reopen = bool(self._settings and self._settings.isVisible())
        self._close_dialogs()
        self._settings = self._learned = None
        if reopen:
            self.open_settings()

    def before_logout(self, manager: QSessionManager) -> None:
        if self.editor and manager.allowsInteraction() and not self.editor.may_discard():
            manager.cancel()

    def close(self) -> None:
        if self.editor:
            self.editor.keep_draft()
        self._close_dialogs()
        self.popup.hide()

    def _create_editor(self) -> Editor:
        editor = self.editor = Editor(self._session, self._editor_menu)
        editor.box.view_changed.connect(partial(self.popup.present, owner=editor))
        editor.explanation_requested.connect(self._explain)
        editor.banner.close_button.clicked.connect(self._welcomed)
        editor.closed.connect(self._welcomed)
        editor.closed.connect(self.editor_closed)
        if not self._preferences.settings.welcomed:
            editor.banner.announce(_welcome(self._preferences.settings.keys))
        self.editor_created.emit()
        return editor

    def _welcomed(self) -> None:
        if not self._preferences.settings.welcomed:
            self._preferences.change(welcomed=True)

    def _show_settings(self) -> None:
        if self._settings:
            self._settings.show_settings(self._preferences.settings, self._preferences.problem)

    def _close_dialogs(self) -> None:
        for dialog in (self._settings, self._learned and self._learned.dialog, self.explanation):
            if dialog:
                dialog.close()

    def _explain(self, text: str) -> None:
        profile = self._preferences.settings.current

        def work() -> None:
            from ime.pipeline.explanation import explain

            found = explain(self._worker.assistant(profile).pipeline, text)
            self._post(partial(self._show_explanation, found))

        self._worker.write(work)

    def _show_explanation(self, explanation: Explanation) -> None:
        self.explanation = _bring_forward(ExplanationDialog(explanation))


def _welcome(keys: Keys) -> str:
    picking = tr("{} takes a prediction, Alt and a digit any other, and {} closes the list.")
    switching = tr("{} switches between Chinese and Hindi, and {} pauses.")
    lines = [
        tr("Type pinyin or romanised Hindi, and press Space. Tap Shift for English."),
        picking.format(keys.accept, keys.close),
        switching.format(keys.switch, keys.pause),
    ]
    return "\n".join(lines)


def _bring_forward(window: W) -> W:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
    return window
