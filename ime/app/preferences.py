"""The settings in force, kept in step with their file."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ime.config import settings_file
from ime.config.settings import Settings
from ime.core.errors import ImeError


class Preferences(QObject):
    changed = Signal(Settings, Settings)
    """The old settings and the new."""
    failed = Signal(str)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.problem = path, ""
        # An unreadable file may have said not to learn or watch. Until it is mended, do neither.
        self.settings = Settings(private=True, watch_applications=False, welcomed=True)
        self._unsaved: dict[str, Any] = {}
        self._saving = QTimer(self, singleShot=True, interval=300)
        self._saving.timeout.connect(self.save)
        self._reading = QTimer(self, singleShot=True, interval=100)  # an editor may write in steps
        self._reading.timeout.connect(self.reload)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda: self._reading.start())
        self._watcher.directoryChanged.connect(lambda: self._reading.start())
        self.reload()

    def change(self, **values: Any) -> None:
        """Takes effect at once. Saving waits a moment, since the profile can change with a key."""
        self._adopt(replace(self.settings, **values))
        self._unsaved |= values
        self._saving.start()

    def save(self) -> None:
        if self._unsaved:
            try:
                settings_file.save(
                    self.path, replace(settings_file.load(self.path), **self._unsaved)
                )
                self._unsaved = {}
            except (ImeError, OSError) as error:
                self._fail(str(error))
            self._watch()

    def reload(self) -> None:
        self._watch()
        try:
            settings = replace(settings_file.load(self.path), **self._unsaved)
        except ImeError as error:
            self._fail(str(error))
        else:
            self.problem = ""
            self._adopt(settings)

    def _watch(self) -> None:
        watched = self._watcher.files() + self._watcher.directories()
        for path in (self.path, self.path.parent):
            if str(path) not in watched and path.exists():
                self._watcher.addPath(str(path))

    def _adopt(self, settings: Settings) -> None:
        old, self.settings = self.settings, settings
        if settings != old:
            self.changed.emit(old, settings)

    def _fail(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.failed.emit(problem)
