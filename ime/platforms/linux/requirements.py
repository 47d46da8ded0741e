"""What the windows need of the system. It is checked first, because Qt aborts without it."""

from __future__ import annotations

import ctypes
import os

from ime.platforms.platform import Finding

LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    **{
        f"libxcb-{name}.so.{version}": f"libxcb-{name}{version}"
        for name, version in {
            "cursor": 0, "icccm": 4, "image": 0, "keysyms": 1, "randr": 0, "render-util": 0,
            "shape": 0, "shm": 0, "sync": 1, "util": 1, "xfixes": 0, "xkb": 1,
        }.items()
    },
}  # fmt: skip
"""Each with its Debian package."""


def problem() -> Finding | None:
    """What is wrong, and how to mend it."""
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return None
    if missing := [name for name in LIBRARIES if not _loads(name)]:
        packages = " ".join(LIBRARIES[name] for name in missing)
        remedy = f"On Debian or Ubuntu: sudo apt install {packages}"
        return Finding("Display", f"Qt needs {', '.join(missing)}", remedy)
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        remedy = "Run ime inside a desktop. `ime suggest` needs none."
        return Finding("Display", "There is no display", remedy)
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
