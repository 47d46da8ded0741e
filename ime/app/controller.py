"""Wires the settings, the session, the worker, the platform and the windows together."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSystemTrayIcon

from ime.app.event_loop import QtEventLoop
from ime.app.preferences import Preferences
from ime.app.screen import QtScreen
from ime.app.status import StatusReporter
from ime.app.windows import Windows
from ime.config.settings import Profile, Settings, preset_profiles
from ime.core import paths
from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.languages.language import Language
from ime.personal.store import Store
from ime.platforms.current import platform_class
from ime.platforms.focus import FocusTracker
from ime.platforms.host import PlatformHost
from ime.platforms.policy import FieldKind
from ime.session.journal import CommittedText
from ime.session.menu import Request
from ime.session.session import Session
from ime.session.worker import Worker
from ime.ui import fonts, i18n
from ime.ui.clipboard import ClipboardSource
from ime.ui.editor.draft import abandoned_drafts
from ime.ui.i18n import tr
from ime.ui.menu import AssistantMenus, MenuState
from ime.ui.tray import Tray


class Controller(QObject):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.loop = QtEventLoop()
        post = self.loop.post
        self.preferences = Preferences(paths.settings_file())
        settings = self.preferences.settings
        i18n.choose(settings.interface)
        self.keys_saved = 0
        self._store = Store(warn=lambda message: post(partial(self.notify, message)))
        self._worker = Worker(self, post, self._store, settings.device)
        self.session = Session(self, settings)
        self.menus = AssistantMenus()
        self._tray = Tray(self.menus.in_tray)
        self.windows = Windows(
            self.session, self.preferences, self._store, self._worker, post, self.menus.in_editor
        )
        screen = QtScreen(self.session, self.windows.popup, lambda keys: self.platform.grab(keys))
        self._focus = FocusTracker(self.session)
        host = PlatformHost(
            session=self.session,
            focus=self._focus,
            loop=self.loop,
            screen=screen,
            select_profile=self.select,
            status_changed=self.state_changed,
        )
        self.platform = platform_class()(host)
        self._reporter = StatusReporter(self.session, self.platform)
        self._clipboard = ClipboardSource(self.session, self._may_read_clipboard)
        self._clipboard.view_changed.connect(screen.show_at)
        self._connect()
        self.menus.refresh(self._menu_state())
        self.state_changed()
        self._tray.show()

    def start(self) -> None:
        """The slow part, for when the windows are up."""
        self._worker.prepare(self.session.settings)
        self._count_keys()
        if self.preferences.problem:
            self.notify(self.preferences.problem)
        elif not self.preferences.path.exists():
            self.preferences.change(profile=self.session.settings.profile)
        if not self.windows.editor and abandoned_drafts():
            self.notify(tr("Unsaved text was recovered. Open the editor to see it."))
        if missing := [fonts.PACKAGES[script] for script, f in fonts.installed().items() if not f]:
            self.notify(tr("A font is missing. On Debian, install {}.").format(" ".join(missing)))

    def notify(self, message: str) -> None:
        editor = self.windows.editor
        if editor and editor.isVisible():
            editor.banner.announce(message)
        elif QSystemTrayIcon.isSystemTrayAvailable():
            self._tray.announce(message)
        else:
            self.windows.open_editor().banner.announce(message)

    def use_language(self, language: Language) -> None:
        """Switch to a profile for it, bringing back its preset if the user has none."""
        settings = self.session.settings
        if not (profile := settings.profile_for(language)):
            profile = next(p for p in preset_profiles() if p.typed_language is language)
            others = tuple(p for p in settings.profiles if p.name != profile.name)
            self.preferences.change(profiles=(*others, profile))
        self.select(profile)

    def quit(self) -> None:
        if not self.windows.editor or self.windows.editor.close():
            self.close()

    def close(self) -> None:
        if not self.loop.closed:
            self.session.finish()
            self.loop.closed = True
            self.windows.close()
            self.session.leave(self.session.source)
            self._tray.hide()
            self.platform.close()
            self.preferences.save()
            self._worker.close()
            self.finished.emit()

    # What the session needs.

    def ask(self, request: Request) -> None:
        if not self.loop.closed:
            self._worker.ask(request)

    def wait_for(self, request: Request) -> list[Candidate] | None:
        return self._worker.wait_for(request)

    def when_overdue(self, request: Request, task: Callable[[], None]) -> None:
        self.loop.later(self._worker.patience(request), task)

    def later(self, seconds: float, task: Callable[[], None]) -> None:
        self.loop.later(seconds, task)

    def learn(self, profile: Profile, committed: CommittedText) -> None:
        self._worker.learn(profile, committed)
        self._count_keys()

    def forget(self, profile: Profile, word: str) -> None:
        self._worker.forget(profile, word)

    def select(self, profile: Profile) -> None:
        self.preferences.change(profile=profile.name)

    def pick_refused(self) -> None:
        self.notify(tr("The pick was not inserted, because the text could not be checked."))

    def state_changed(self) -> None:
        status = self._reporter.status()
        self._tray.show_status(status.line, status.glyph, status.working)
        if self.windows.editor:
            self.windows.editor.status.setText(status.line)

    # What the worker reports.

    def answered(self, request: Request, candidates: list[Candidate]) -> None:
        self.session.answer(request, candidates)

    def loading(self, under_way: bool) -> None:
        self._reporter.loading = under_way
        self.state_changed()

    def failed(self, profile: Profile, message: str) -> None:
        self._reporter.failures[profile] = message

    # The wiring.

    def _connect(self) -> None:
        menus, windows = self.menus, self.windows
        self.preferences.changed.connect(self._configure)
        self.preferences.failed.connect(self.notify)
        self._focus.listeners.append(self.state_changed)
        self._tray.clicked.connect(windows.open_editor)
        windows.editor_created.connect(self.state_changed)
        windows.editor_closed.connect(self._editor_closed)
        menus.opening.connect(lambda menu: menus.fill(menu, self._menu_state()))
        for signal, slot in [
            (menus.setting_chosen, self._change_setting),
            (menus.pause_chosen, self._toggle_pause),
            (menus.editor_chosen, windows.open_editor),
            (menus.add_word_chosen, windows.add_word),
            (menus.learn_chosen, self._learn_from_files),
            (menus.learned_chosen, windows.open_learned),
            (menus.settings_chosen, windows.open_settings),
            (menus.quit_chosen, self.quit),
        ]:
            signal.connect(slot, Qt.ConnectionType.QueuedConnection)

    def _change_setting(self, name: str, value: object) -> None:
        self.preferences.change(**{name: value})

    def _toggle_pause(self) -> None:
        self.session.run(Command.PAUSE)

    def _learn_from_files(self) -> None:
        self.windows.open_learned().choose_files()

    def _editor_closed(self) -> None:
        if not QSystemTrayIcon.isSystemTrayAvailable() and not self.platform.serving():
            self.loop.post(self.quit)

    def _menu_state(self) -> MenuState:
        reporter, session = self._reporter, self.session
        return MenuState(
            status=reporter.status().line,
            keys_saved=self.keys_saved,
            settings=session.settings,
            paused=session.paused,
            application=reporter.last_application,
        )

    def _may_read_clipboard(self) -> bool:
        kind = self._focus.judge(self.platform.focused_field())
        return kind not in (FieldKind.SECRET, FieldKind.EXCLUDED)

    def _count_keys(self) -> None:
        def count() -> None:
            self.keys_saved = self._store.keys_saved()

        self._worker.write(count)

    def _configure(self, old: Settings, new: Settings) -> None:
        self.session.configure(new)
        if new.interface != old.interface:
            i18n.choose(new.interface)
            self.loop.post(self.windows.retranslate)
        if (new.current, new.profiles, new.device) != (old.current, old.profiles, old.device):
            self._reporter.failures.clear()
            self._worker.prepare(new)
        if new.start_at_login != old.start_at_login:
            self.platform.set_autostart(new.start_at_login)
        self.platform.configure()
        self.windows.configure()
        self.menus.refresh(self._menu_state())
        self.state_changed()
