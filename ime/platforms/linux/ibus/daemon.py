"""Leaves the care of the IBus daemon, which ends every program that it started when it restarts."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path


def detach_from_ibus() -> None:
    """Go on as an orphan if IBus started this process. Call it before any thread starts."""
    with suppress(OSError):
        if Path(f"/proc/{os.getppid()}/comm").read_bytes().strip() == b"ibus-daemon":
            if os.fork():
                os._exit(0)
            os.setsid()
