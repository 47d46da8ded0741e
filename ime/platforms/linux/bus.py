"""D-Bus calls that give up quickly."""

from __future__ import annotations

from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.auth import AuthenticationError
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

FAILURES = (DBusErrorResponse, AuthenticationError, OSError, ValueError, KeyError, RuntimeError)
"""What a missing bus, or a slow, frozen or vanished peer, can raise."""
PROPERTIES = "org.freedesktop.DBus.Properties"
DAEMON = ("org.freedesktop.DBus", "/org/freedesktop/DBus")
Target = tuple[str, str]
"""A name on the bus, and an object path."""


class Bus:
    def __init__(self, address: str = "SESSION", patience: float = 1.0) -> None:
        self.connection: Any = open_dbus_connection(address)
        self._patience = patience

    def call(
        self, target: Target, method: str, signature: str | None = None, *arguments: Any
    ) -> Any:
        """`method` comes with its interface. One result is returned bare."""
        interface, _, name = method.rpartition(".")
        message = new_method_call(
            DBusAddress(target[1], target[0], interface), name, signature, arguments
        )
        results = unwrap_msg(self.connection.send_and_get_reply(message, timeout=self._patience))
        return results[0] if len(results) == 1 else results

    def get(self, target: Target, name: str) -> Any:
        return self.call(target, f"{PROPERTIES}.Get", "ss", *name.rsplit(".", 1))[1]

    def close(self) -> None:
        self.connection.close()
