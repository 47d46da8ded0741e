"""Starting at login, on desktops that follow the XDG autostart specification."""

from __future__ import annotations

import re
import sys

import platformdirs


def set_enabled(enabled: bool) -> None:
    path = platformdirs.user_config_path("autostart") / "ime.desktop"
    if not enabled:
        path.unlink(missing_ok=True)
        return
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "[Desktop Entry]\nType=Application\nName=ime\nIcon=ime\n"
        f'Exec="{python}" -P -m ime --background\n',
        "utf-8",
    )
