"""What `ime doctor` checks on Linux."""

from __future__ import annotations

from contextlib import closing

from ime.platforms.linux.atspi import accessible
from ime.platforms.linux.bus import FAILURES, Bus
from ime.platforms.linux.ibus import protocol, setup
from ime.platforms.platform import Finding


def accessibility() -> Finding:
    subject = "Accessibility bus"
    try:
        accessible.connect().close()
        with closing(Bus()) as session:
            enabled = session.get(accessible.LAUNCHER, "org.a11y.Status.IsEnabled")
    except FAILURES:
        remedy = "Install at-spi2-core, and run ime inside a desktop session."
        return Finding(subject, "not reachable", remedy)
    if enabled:
        return Finding(subject, "running")
    state = "switched off, so Qt and Chromium applications cannot be watched"
    remedy = "Run: gsettings set org.gnome.desktop.interface toolkit-accessibility true"
    return Finding(subject, state, remedy)


def ibus() -> Finding:
    if not protocol.address():
        remedy = (
            "To type pinyin or romanised Hindi in other applications, install ibus,"
            " choose it with `im-config -n ibus`, and log in again."
        )
        return Finding("IBus", "not running", remedy)
    if setup.installed():
        return Finding("IBus", "running, and the engines are installed")
    return Finding("IBus", "running, but the engines are not installed", "Run: ime ibus install")
