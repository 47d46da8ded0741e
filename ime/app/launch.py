"""Starts the program, or passes the user's wish to the one that already runs."""

from __future__ import annotations

import builtins
import json
import signal
import socket
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ime.core import paths
from ime.core.errors import ImeError
from ime.platforms.linux import requirements
from ime.platforms.linux.ibus.daemon import detach_from_ibus

if TYPE_CHECKING:
    from ime.app.controller import Controller


@dataclass(frozen=True)
class Wish:
    editor: bool = True
    language: str | None = None
    file: str | None = None

    def grant(self, controller: Controller) -> None:
        from PySide6.QtWidgets import QSystemTrayIcon

        if self.language:
            controller.use_language(self.language)
        no_tray = not QSystemTrayIcon.isSystemTrayAvailable()
        if self.editor or (no_tray and not controller.session.settings.welcomed):
            controller.windows.open_editor(Path(self.file) if self.file else None)
        controller.elsewhere.connect_ibus()


def launch(wish: Wish) -> int:
    if problem := requirements.problem():
        raise ImeError(". ".join(problem))
    if sys.platform == "linux":
        detach_from_ibus()
    from PySide6.QtCore import QLoggingCategory, QSocketNotifier, QTimer
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from ime.app.instance import Instance

    # PySide hooks every import and reads the module's source, to look for a feature that we do
    # not use. For torch that costs 45 MB.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    QLoggingCategory.setFilterRules("qt.text.font.db=false")  # it warns at each font fallback
    application = QApplication(["ime"])
    instance = Instance(f"ime-{zlib.crc32(bytes(paths.settings_file())):08x}")
    if not instance.claim():
        instance.tell(json.dumps(vars(wish)))
        return 0
    from ime.app.controller import Controller

    sys.setswitchinterval(0.0005)  # a key must not wait long for the model's thread to give way
    application.setQuitOnLastWindowClosed(False)
    application.setDesktopFileName("ime")
    application.setWindowIcon(QIcon(str(paths.RESOURCES / "ime.svg")))
    controller = Controller()
    controller.finished.connect(application.exit)
    application.aboutToQuit.connect(controller.close)
    application.commitDataRequest.connect(controller.windows.before_logout)
    application.focusWindowChanged.connect(lambda: controller.post(controller.state_changed))
    instance.told.connect(lambda message: Wish(**json.loads(message)).grant(controller))

    # Python handles a signal only when it runs, so have the signal wake it.
    bell, ringer = socket.socketpair()
    ringer.setblocking(False)
    signal.set_wakeup_fd(ringer.fileno())
    QSocketNotifier(bell.fileno(), QSocketNotifier.Type.Read, application).activated.connect(
        lambda: bell.recv(64)
    )
    signal.signal(signal.SIGINT, lambda *_: controller.post(controller.quit))
    signal.signal(signal.SIGTERM, lambda *_: controller.post(controller.close))

    controller.post(lambda: wish.grant(controller))
    QTimer.singleShot(0, controller.elsewhere.start)
    QTimer.singleShot(50, controller.start)
    return application.exec()
