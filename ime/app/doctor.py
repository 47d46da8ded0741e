"""Checks all that the program needs of the machine."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ime.config import settings_file
from ime.config.settings import Settings
from ime.core import limits, paths
from ime.core.errors import ImeError
from ime.platforms.linux import requirements


class Finding(NamedTuple):
    subject: str
    state: str
    remedy: str = ""
    """Empty if all is well."""


def examine() -> Iterator[Finding]:
    settings = Settings()
    try:
        settings = settings_file.load(paths.settings_file())
        yield Finding("Settings", str(paths.settings_file()))
    except ImeError as error:
        yield Finding("Settings", str(error), "Mend that line, or delete the file.")
    yield from _windows()
    if sys.platform == "linux":
        yield _accessibility()
        yield _ibus()
    yield from _models(settings)


def _windows() -> Iterator[Finding]:
    if problem := requirements.problem():
        yield Finding("Display", *problem)
        return
    # In a process of its own, since Qt aborts when it cannot reach the display.
    asked = subprocess.run(
        [sys.executable, "-P", "-m", "ime.app.probe"], capture_output=True, check=False
    )
    if asked.returncode:
        yield Finding(
            "Display",
            "Qt cannot open it",
            "Check DISPLAY or WAYLAND_DISPLAY, and run ime inside your desktop.",
        )
        return
    platform, tray, fonts = json.loads(asked.stdout)
    wayland = "; on Wayland, other applications need the IBus engine" * (
        "WAYLAND_DISPLAY" in os.environ
    )
    yield Finding("Display", {"xcb": "X11"}.get(platform, platform) + wayland)
    remedy = "On GNOME, enable the AppIndicator extension. Until then the editor has the same menu."
    yield Finding("Tray", "found") if tray else Finding("Tray", "none", remedy)
    for script, package in requirements.FONT_PACKAGES.items():
        remedy = "" if fonts[script] else f"Install one. On Debian: apt install {package}"
        yield Finding(f"{script} font", fonts[script] or "none", remedy)


def _accessibility() -> Finding:
    from ime.platforms.linux.atspi import accessible
    from ime.platforms.linux.bus import FAILURES, Bus

    subject = "Accessibility bus"
    try:
        accessible.connect().close()
        with closing(Bus()) as session:
            enabled = session.get(accessible.LAUNCHER, "org.a11y.Status.IsEnabled")
    except FAILURES:
        return Finding(
            subject, "not reachable", "Install at-spi2-core, and run ime inside a desktop session."
        )
    if enabled:
        return Finding(subject, "running")
    remedy = "Run: gsettings set org.gnome.desktop.interface toolkit-accessibility true"
    return Finding(
        subject, "switched off, so Qt and Chromium applications cannot be watched", remedy
    )


def _ibus() -> Finding:
    from ime.platforms.linux.ibus import protocol as ibus_protocol
    from ime.platforms.linux.ibus import setup as ibus_setup

    running, installed = bool(ibus_protocol.address()), ibus_setup.installed()
    if running and installed:
        return Finding("IBus", "running, and the engines are installed")
    if running:
        return Finding(
            "IBus", "running, but the engines are not installed", "Run: ime ibus install"
        )
    remedy = (
        "To type pinyin or romanised Hindi in other applications, install ibus,"
        " choose it with `im-config -n ibus`, and log in again."
    )
    return Finding("IBus", "not running", remedy)


def _models(settings: Settings) -> Iterator[Finding]:
    from ime.languages import loading
    from ime.lm import int8
    from ime.lm.predictor import choose_device

    try:
        device = choose_device(settings.device).type
        yield Finding(
            "Device", device + (", int8" if device == "cpu" and int8.supported() else ", float32")
        )
    except ImeError as error:
        yield Finding("Device", "cuda", str(error))
    own = {(p.language, Path(p.model)) for p in settings.profiles if p.model}
    for language, folder in [
        *((code, paths.MODELS / code) for code in limits.LANGUAGES),
        *sorted(own),
    ]:
        try:
            loading.load(language, folder, "cpu")
            yield Finding(f"Model {language}", str(folder))
        except ImeError as error:
            yield Finding(
                f"Model {language}", str(error), "Install ime again, or train this model again."
            )
