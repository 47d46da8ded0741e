"""One running program for each user. A second one leaves a message for the first."""

from __future__ import annotations

import time

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from ime.core.errors import ImeError


class Instance(QObject):
    told = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.RuntimeLocation)
        self._address = f"{folder}/{name}"
        self._lock = QLockFile(f"{self._address}.lock")
        self._lock.setStaleLockTime(0)  # stale only once its process has gone
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._listen)

    def claim(self) -> bool:
        if first := self._lock.tryLock(0):
            QLocalServer.removeServer(self._address)
            self._server.listen(self._address)
        return first

    def tell(self, message: str) -> None:
        connection = QLocalSocket()
        for _ in range(50):  # the first may still be starting
            connection.connectToServer(self._address)
            if connection.waitForConnected(100):
                connection.write(message.encode() + b"\n")
                connection.waitForBytesWritten(2000)
                return
            time.sleep(0.1)
        raise ImeError(f"Another ime holds {self._lock.fileName()} but does not answer.")

    def _listen(self) -> None:
        connection = self._server.nextPendingConnection()
        if connection.canReadLine() or connection.waitForReadyRead(500):
            self.told.emit(bytes(connection.readLine().data()).decode())
        connection.deleteLater()
