"""The connection to IBus, which makes engines on request and hands them their calls."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from jeepney import (
    DBusAddress,
    HeaderFields,
    MatchRule,
    new_error,
    new_method_return,
    new_signal,
)

from ime.platforms.focus import Stage
from ime.platforms.linux.bus import DAEMON, FAILURES, Bus
from ime.platforms.linux.ibus import protocol as ibus
from ime.platforms.linux.ibus.engine import Engine


class Service:
    def __init__(self, address: str) -> None:
        """This waits for IBus, so make it on a spare thread. Then `drain` it on the main one."""
        self._bus = Bus(address, patience=5)
        self._calls: deque[Any] = deque()
        self._bus.connection.filter(MatchRule(type="method_call"), queue=self._calls)
        self.engines: dict[str, Engine] = {}
        self._numbers = count(1)
        self._bus.call(DAEMON, "org.freedesktop.DBus.RequestName", "su", ibus.NAME, 0)
        if not self._bus.call(
            ibus.IBUS, "org.freedesktop.IBus.GetEnginesByNames", "as", list(ibus.ENGINES)
        ):
            self._bus.call(
                ibus.IBUS, "org.freedesktop.IBus.RegisterComponent", "v", ibus.component()
            )

    def fileno(self) -> int:
        return int(self._bus.connection.sock.fileno())

    def drain(self, stage: Stage) -> bool:
        """Answer all that has come. Returns whether IBus is still there."""
        while True:
            while self._calls:
                self._send(self._answer(stage, self._calls.popleft()))
            try:
                self._bus.connection.recv_messages(timeout=0)
            except TimeoutError:
                return True
            except FAILURES:
                return False

    def review(self) -> None:
        for engine in list(self.engines.values()):
            engine.review()

    def close(self) -> None:
        while self.engines:
            self.engines.popitem()[1].handle("Destroy", ())
        self._bus.close()

    def _answer(self, stage: Stage, call: Any) -> Any:
        path, method = (
            call.header.fields[HeaderFields.path],
            call.header.fields[HeaderFields.member],
        )
        if method == "CreateEngine" and call.body[0] in ibus.ENGINES:
            path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
            language = str(ibus.ENGINES[call.body[0]]["language"])
            self.engines[path] = Engine(stage, language, partial(self._emit, path))
            return new_method_return(call, "o", (path,))
        if path not in self.engines or method == "Get":
            return new_error(call, "org.freedesktop.DBus.Error.UnknownMethod")
        if method == "GetAll":
            return new_method_return(call, "a{sv}", ({},))
        engine = self.engines.pop(path) if method == "Destroy" else self.engines[path]
        taken = engine.handle(method, call.body)
        return (
            new_method_return(call, "b", (taken,))
            if method == "ProcessKeyEvent"
            else new_method_return(call)
        )

    def _emit(self, path: str, name: str, signature: str | None, *arguments: Any) -> None:
        self._send(new_signal(DBusAddress(path, interface=ibus.ENGINE), name, signature, arguments))

    def _send(self, message: Any) -> None:
        with suppress(OSError):  # `drain` finds out that IBus has gone
            self._bus.connection.send(message)
