"""Joins the text sources in other applications to Qt's event loop. Off Linux there are none."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from PySide6.QtCore import QFileSystemWatcher, QObject, QSocketNotifier, QTimer
from PySide6.QtGui import QCursor, QGuiApplication

from ime.config.settings import GLOBAL
from ime.core.keys import Key
from ime.platforms.focus import Stage
from ime.platforms.policy import WATCHED, Field, Kind
from ime.session.source import Rect, View
from ime.ui.i18n import tr
from ime.ui.popup import placement
from ime.ui.popup.window import rect

if TYPE_CHECKING:
    from ime.app.controller import Controller
    from ime.platforms.linux.atspi.watcher import Watcher
    from ime.platforms.linux.ibus.service import Service


class Elsewhere(QObject):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._session, self._popup, self._post = (
            controller.session,
            controller.popup,
            controller.post,
        )
        self._stage = Stage(
            self._session, self._post, self._present, controller.select, _own_window_active
        )
        self._stage.listeners += [self._focus_changed, controller.state_changed]
        self._watcher: Watcher | None = None
        self._service: Service | None = None
        self._reviewed = Field()
        self.last_application = ""

    def start(self) -> None:
        if sys.platform != "linux":
            return
        from ime.platforms.linux.atspi.watcher import Watcher
        from ime.platforms.linux.x11.display import Screen
        from ime.platforms.linux.x11.keyboard import Keyboard

        if QGuiApplication.platformName() == "xcb" and "WAYLAND_DISPLAY" not in os.environ:
            self._stage.screen = Screen()
            self._stage.keyboard = Keyboard(self._post, self._key, self._session.dismiss)
            self.configure()
        self._watcher = Watcher(self._stage)
        self.connect_ibus()
        # IBus writes its address here each time that it starts.
        addresses = Path(platformdirs.user_config_path("ibus"), "bus")
        if addresses.is_dir():
            QFileSystemWatcher([str(addresses)], self).directoryChanged.connect(
                lambda: QTimer.singleShot(200, self.connect_ibus)
            )

    def configure(self) -> None:
        self._take_shortcuts()
        if self._service:
            self._service.review()

    def connect_ibus(self) -> None:
        if self._watcher and not self._service:
            threading.Thread(target=self._dial, name="ibus", daemon=True).start()

    def serving(self) -> bool:
        """Whether one of our IBus engines is in use, and so needs the program to go on."""
        return bool(self._service and self._service.engines)

    def close(self) -> None:
        self._hang_up()
        for part in (self._watcher, self._stage.keyboard):
            if part:
                part.close()

    def present_here(self, view: View, caret: Rect, grab: bool = True) -> None:
        self._popup.present(view, caret)
        if self._stage.keyboard:
            self._stage.keyboard.take("popup", self._session.takes() if grab else [])

    def may_read_clipboard(self) -> bool:
        names = self._stage.screen.focused_names() if self._stage.screen else ()
        place = self._place()
        return self._stage.judge(Field(place.names + names, place.kind)) not in (
            Kind.SECRET,
            Kind.EXCLUDED,
        )

    def why_off(self) -> str:
        """Why there are no suggestions where the focus is, if there are none."""
        stage = self._stage
        if _own_window_active() or not self._watcher:
            return ""
        reasons = {
            Kind.SECRET: tr("Off in password fields and password managers"),
            Kind.TERMINAL: tr("No predictions in terminals"),
            Kind.EXCLUDED: tr("Never in {}").format(self.last_application),
        }
        kind = stage.judge(self._place())
        if kind in reasons or stage.engaged:
            return reasons.get(kind, "")
        if not self._session.settings.watch_applications:
            return tr("Off in other applications, by your settings")
        if not stage.keyboard or not stage.reachable:
            return tr("Other applications cannot be watched here. See ime doctor")
        return "" if kind in WATCHED else tr("No readable text box has the focus")

    def _place(self) -> Field:
        return self._stage.engaged or self._stage.accessible

    def _take_shortcuts(self) -> None:
        """A grab costs the engine its focus and so its context, and it sees the key anyway."""
        wanted = {*GLOBAL} - ({"related"} if self._stage.engaged else set())
        if self._stage.keyboard:
            actions = self._session.settings.keys.actions()
            self._stage.keyboard.take("always", [c for c in actions if actions[c] in wanted])

    def _focus_changed(self) -> None:
        self._take_shortcuts()
        if self._place().names and not _own_window_active():
            self.last_application = self._place().names[0]
        if self._service and self._reviewed != self._stage.accessible:
            self._reviewed = self._stage.accessible
            self._service.review()

    def _present(self, view: View, caret: Rect | None, grab: bool = False) -> None:
        screens = [(rect(s.geometry()), s.devicePixelRatio()) for s in QGuiApplication.screens()]
        pointer = (
            Rect(QCursor.pos().x(), QCursor.pos().y(), 1, 20)
            if view.page and not caret
            else Rect(0, 0, 0, 0)
        )
        self.present_here(view, placement.to_logical(caret, screens) if caret else pointer, grab)

    def _key(self, key: Key) -> bool:
        action, source = self._session.settings.keys.actions().get(key.chord), self._session.source
        command = partial(self._session.command, str(action))
        if (
            action == "related"
            and self._watcher
            and self._stage.may_watch()
            and not _own_window_active()
        ):
            command = partial(self._watcher.read_then, command)
        if action in GLOBAL:
            # The grab takes the focus from some applications for an instant. Let it return first.
            QTimer.singleShot(150 * (action == "related"), command)
            return True
        return source is not None and self._session.key(source, key)

    def _dial(self) -> None:
        from ime.platforms.linux.bus import FAILURES
        from ime.platforms.linux.ibus import protocol as ibus_protocol
        from ime.platforms.linux.ibus.service import Service

        with _DIALLING, suppress(*FAILURES):
            if address := ibus_protocol.address():
                self._post(partial(self._answer, Service(address)))

    def _answer(self, service: Service) -> None:
        if self._service:
            service.close()
            return
        self._service = service
        self._notifier = QSocketNotifier(service.fileno(), QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._drain)
        self._drain()

    def _drain(self) -> None:
        if self._service and not self._service.drain(self._stage):
            self._hang_up()
            QTimer.singleShot(1000, self.connect_ibus)

    def _hang_up(self) -> None:
        if service := self._service:
            self._service = None
            self._notifier.setEnabled(False)
            service.close()


_DIALLING = threading.Lock()


def _own_window_active() -> bool:
    return QGuiApplication.focusWindow() is not None
