"""Starts the program, or passes the request to the one that already runs."""

from __future__ import annotations

import builtins
import json
import signal
import socket
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ime.core import paths
from ime.core.errors import ImeError
from ime.core.log import log_uncaught_errors
from ime.languages import table
from ime.platforms.current import platform_class

if TYPE_CHECKING:
    from ime.app.controller import Controller

_THREAD_SWITCH = 0.0005
"""Seconds that a key waits for the model's thread to give way. Python's own is ten times that."""
_FIRST_PAINT = 0.05
"""Seconds that the windows get before the models start to load."""


@dataclass(frozen=True)
class LaunchRequest:
    editor: bool = True
    language: str | None = None
    file: str | None = None

    def apply(self, controller: Controller) -> None:
        from PySide6.QtWidgets import QSystemTrayIcon

        if self.language:
            controller.use_language(table.by_code(self.language))
        no_tray = not QSystemTrayIcon.isSystemTrayAvailable()
        if self.editor or (no_tray and not controller.session.settings.welcomed):
            controller.windows.open_editor(Path(self.file) if self.file else None)
        controller.platform.reconnect()


def launch(request: LaunchRequest) -> int:
    """Qt is imported only once the system is known to have its libraries."""
    platform = platform_class()
    if problem := platform.display_problem():
        raise ImeError(f"{problem.state}. {problem.remedy}")
    platform.prepare_process()
    log_uncaught_errors()
    from PySide6.QtCore import QLoggingCategory
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from ime.app.instance import Instance

    # PySide hooks every import and reads the module's source, to look for a feature that we do
    # not use. That slows loading, and keeps the sources in memory.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    QLoggingCategory.setFilterRules("qt.text.font.db=false")  # it warns at each font fallback
    application = QApplication(["ime"])
    instance = Instance()
    if not instance.claim():
        instance.tell(json.dumps(vars(request)))
        return 0
    from ime.app.controller import Controller

    sys.setswitchinterval(_THREAD_SWITCH)
    application.setQuitOnLastWindowClosed(False)
    application.setDesktopFileName("ime")
    application.setWindowIcon(QIcon(str(paths.RESOURCES / "ime.svg")))
    controller = Controller()
    controller.finished.connect(application.exit)
    application.aboutToQuit.connect(controller.close)
    application.commitDataRequest.connect(controller.windows.before_logout)
    application.focusWindowChanged.connect(lambda: controller.loop.post(controller.state_changed))
    instance.respond = partial(_respond, controller)

    # Python handles a signal only when it runs, so have the signal wake it.
    loop, (wakeup, waker) = controller.loop, socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    loop.watch_socket(wakeup.fileno(), lambda: wakeup.recv(64))
    signal.signal(signal.SIGINT, lambda *_: loop.post(controller.quit))
    signal.signal(signal.SIGTERM, lambda *_: loop.post(controller.close))

    loop.post(lambda: request.apply(controller))
    loop.later(0, controller.platform.start)
    loop.later(_FIRST_PAINT, controller.start)
    status = application.exec()
    signal.set_wakeup_fd(-1)  # its socket is about to close
    return status


def _respond(controller: Controller, message: str) -> str:
    from ime.app.instance import HEALTH

    if message == HEALTH:
        return json.dumps(list(controller.platform.health()))
    controller.loop.post(partial(LaunchRequest(**json.loads(message)).apply, controller))
    return ""
