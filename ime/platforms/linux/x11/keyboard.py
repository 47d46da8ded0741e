"""The tray program's end of the key grabber."""

from __future__ import annotations

import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ime.core.keys import Key
from ime.session.worker import Post

_REPLY_TIME = 0.05
"""Seconds. With less left, our verdict might reach the grabber after it has handed the key on."""


class Keyboard:
    def __init__(
        self, post: Post, on_key: Callable[[Key], bool], on_other: Callable[[], None]
    ) -> None:
        self._post, self._on_key, self._on_other = post, on_key, on_other
        # In a session of its own: Ctrl+Z in our terminal must not stop it while it holds a key.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ime.platforms.linux.x11.grabber"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._writing = threading.Lock()
        self._grabbed: dict[str, list[str]] = {}
        threading.Thread(target=self._listen, name="keys", daemon=True).start()

    def grab(self, group: str, chords: list[str]) -> None:
        """`always` keys are taken everywhere, `popup` keys from the window that has the focus."""
        if chords != self._grabbed.get(group, []):
            self._grabbed[group] = chords
            self._send({group: chords})

    def type(self, erase: int, text: str) -> None:
        self._send({"erase": erase, "type": text})

    def close(self) -> None:
        assert self._process.stdin
        with self._writing, suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _send(self, order: dict[str, object]) -> None:
        assert self._process.stdin
        with self._writing, suppress(OSError, ValueError):
            self._process.stdin.write(json.dumps(order).encode() + b"\n")
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as messages:
            for line in messages:
                self._post(partial(self._heard, json.loads(line)))

    def _heard(self, message: dict[str, Any]) -> None:
        if "key" not in message:
            self._on_other()
        elif time.monotonic() < message["until"] - _REPLY_TIME:
            self._send(
                {"taken": self._on_key(Key.parse(message["key"])), "until": message["until"]}
            )
        else:  # the application has had the key already
            self._on_other()
