"""Wires the settings, the session, the worker and the windows together."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSystemTrayIcon

from ime.app.preferences import Preferences
from ime.app.windows import Windows
from ime.config.settings import Profile, Settings
from ime.core import paths
from ime.core.candidate import Candidate
from ime.personal.store import Store
from ime.platforms.linux import autostart
from ime.platforms.linux.platform import Elsewhere
from ime.platforms.linux.requirements import FONT_PACKAGES
from ime.session.journal import Lesson
from ime.session.session import Request, Session
from ime.session.worker import Worker
from ime.ui import fonts, i18n
from ime.ui.clipboard import ClipboardSource
from ime.ui.editor.draft import abandoned_drafts
from ime.ui.i18n import tr
from ime.ui.popup.window import Popup
from ime.ui.tray import Tray


class Controller(QObject):
    finished = Signal()
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self.preferences = Preferences(paths.settings_file())
        settings = self.preferences.settings
        i18n.choose(settings.interface)
        self.store = Store(warn=lambda message: self.post(partial(self.notify, message)))
        self.worker = Worker(self, self.post, self.store, settings.device)
        self.session = Session(self, settings)
        self.popup = Popup(settings)
        self.popup.picked.connect(self.session.pick)
        self.elsewhere, self.windows, self.tray = Elsewhere(self), Windows(self), Tray(self)
        self.clipboard = ClipboardSource(
            self.session, self.elsewhere.present_here, self.elsewhere.may_read_clipboard
        )
        self.keys_saved = 0
        self._loading, self._warm, self._closed = True, False, False
        self._failures: dict[Profile, str] = {}
        self.preferences.changed.connect(self._configure)
        self.preferences.failed.connect(self.notify)
        self.tray.rebuild()
        self.state_changed()
        self.tray.show()

    def start(self) -> None:
        """The slow part, for when the windows are up."""
        self.worker.prepare(self.session.settings.current, self.session.settings.device)
        self._count_keys()
        if self.preferences.problem:
            self.notify(self.preferences.problem)
        elif not self.preferences.path.exists():
            self.preferences.change(profile=self.session.settings.profile)
        if not self.windows.editor and abandoned_drafts():
            self.notify(tr("Unsaved text was recovered. Open the editor to see it."))
        if missing := [
            FONT_PACKAGES[script] for script, family in fonts.installed().items() if not family
        ]:
            self.notify(tr("A font is missing. On Debian, install {}.").format(" ".join(missing)))

    def post(self, task: Callable[[], object]) -> None:
        self._posted.emit(task)

    def notify(self, message: str) -> None:
        editor = self.windows.editor
        if (editor and editor.isVisible()) or not QSystemTrayIcon.isSystemTrayAvailable():
            (editor if editor and editor.isVisible() else self.windows.open_editor()).announce(
                message
            )
        else:
            self.tray.showMessage("ime", message.replace("<", "‹"))

    def status(self) -> tuple[str, bool]:
        """A line for the tray and the editor, and whether suggestions are on."""
        settings = self.session.settings
        off = (
            (self.session.paused and tr("Paused"))
            or self._failures.get(settings.current)
            or (self._loading and tr("Loading the model…"))
            or self.elsewhere.why_off()
        )
        notes = [
            settings.current.name,
            off,
            self.session.english and tr("English"),
            settings.private and tr("Private"),
        ]
        return " · ".join(note for note in notes if note), not off

    def use_language(self, language: str) -> None:
        settings = self.session.settings
        if not (profile := settings.profile_for(language)):
            profile = next(p for p in Settings().profiles if p.language == language)
            others = tuple(p for p in settings.profiles if p.name != profile.name)
            self.preferences.change(profiles=(*others, profile))
        self.select(profile)

    def quit(self) -> None:
        if not self.windows.editor or self.windows.editor.close():
            self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            if self.windows.editor:
                self.windows.editor.keep_draft()
            self.session.leave(self.session.source)
            self.windows.close_dialogs()
            self.popup.hide()
            self.tray.hide()
            self.elsewhere.close()
            self.preferences.save()
            self.worker.close()
            self.finished.emit()

    # What the session needs.

    def ask(self, request: Request) -> None:
        if not self._closed:
            self.worker.ask(request)

    def learn(self, profile: Profile, lesson: Lesson) -> None:
        self.worker.learn(profile, lesson)
        self._count_keys()

    def forget(self, profile: Profile, word: str) -> None:
        self.worker.forget(profile, word)

    def select(self, profile: Profile) -> None:
        self.preferences.change(profile=profile.name)

    def pick_refused(self) -> None:
        self.notify(tr("The pick was not inserted, because the text could not be checked."))

    def state_changed(self) -> None:
        status, working = self.status()
        self.tray.refresh(status, working)
        if self.windows.editor:
            self.windows.editor.status.setText(status)
            # Importing torch stalls this thread, and Qt's IBus plug-in then reorders keys.
            self.windows.editor.box.allow_input_methods(self._warm)

    # What the worker reports.

    def answered(self, request: Request, candidates: list[Candidate]) -> None:
        self.session.answer(request, candidates)

    def loading(self, under_way: bool) -> None:
        self._loading, self._warm = under_way, self._warm or not under_way
        self.state_changed()

    def failed(self, profile: Profile, message: str) -> None:
        self._failures[profile] = message

    def _call(self, task: Callable[[], object]) -> None:
        if not self._closed:
            task()

    def _count_keys(self) -> None:
        self.worker.write(
            lambda: self.post(partial(setattr, self, "keys_saved", self.store.keys_saved()))
        )

    def _configure(self, old: Settings, new: Settings) -> None:
        self.session.configure(new)
        if new.interface != old.interface:
            i18n.choose(new.interface)
            self.post(self.windows.retranslate)
        if (new.current, new.device) != (old.current, old.device):
            self._failures.clear()
            self.worker.prepare(new.current, new.device)
        if new.start_at_login != old.start_at_login and sys.platform == "linux":
            autostart.set_enabled(new.start_at_login)
        self.popup.configure(new)
        self.elsewhere.configure()
        if self.windows.editor:
            self.windows.editor.configure(new)
        self.tray.rebuild()
        self.state_changed()
