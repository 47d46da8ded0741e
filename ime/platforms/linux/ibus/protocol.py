"""IBus's names and structures, as D-Bus carries them."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from typing import Any

NAME = "org.freedesktop.IBus.Ime"
IBUS = ("org.freedesktop.IBus", "/org/freedesktop/IBus")
ENGINE = "org.freedesktop.IBus.Engine"
RELEASED = 1 << 30
SUPER = 1 << 26
HAS_SURROUNDING_TEXT = 1 << 5
SECRET_PURPOSES, TERMINAL_PURPOSE, PRIVATE_HINT = (8, 9), 10, 1 << 11
COMPONENT = {
    "name": NAME,
    "description": "Offline typing assistant for Chinese and Hindi",
    "version": "0.1.0",
    **dict.fromkeys(["license", "author", "homepage", "exec", "textdomain"], ""),
}
ENGINES = {
    f"ime-{language}": {
        "name": f"ime-{language}",
        "longname": title,
        "description": title,
        "language": language,
        **dict.fromkeys(["license", "author"], ""),
        "icon": "ime",
        "layout": "default",
        "rank": 0,
        "hotkeys": "",
        "symbol": symbol,
        **dict.fromkeys(
            ["setup", "layout_variant", "layout_option", "version", "textdomain", "icon_prop_key"],
            "",
        ),
    }
    for language, title, symbol in (
        ("zh", "Pinyin (ime)", "拼"),
        ("hi", "Phonetic Hindi (ime)", "हि"),
    )
}
Variant = tuple[str, tuple[Any, ...]]


def address() -> str:
    """Empty if IBus is not running."""
    try:
        found = (
            os.environ.get("IBUS_ADDRESS")
            or subprocess.run(
                ["ibus", "address"], capture_output=True, text=True, timeout=5, check=False
            ).stdout
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return found.strip() if found.startswith("unix:") else ""


def _structure(name: str, signature: str, *fields: Any) -> Variant:
    return f"(sa{{sv}}{signature})", (name, {}, *fields)


def component() -> Variant:
    engines = [
        _structure("IBusEngineDesc", "ssssssssussssssss", *e.values()) for e in ENGINES.values()
    ]
    return _structure("IBusComponent", "ssssssssavav", *COMPONENT.values(), [], engines)


def text(content: str, underlined: bool = False) -> Variant:
    attributes = [_structure("IBusAttribute", "uuuu", 1, 1, 0, len(content))] * underlined
    return _structure("IBusText", "sv", content, _structure("IBusAttrList", "av", attributes))


def lookup_table(candidates: Sequence[str], labels: Sequence[str], highlighted: int) -> Variant:
    entries = list(map(text, candidates)), list(map(text, labels))
    return _structure(
        "IBusLookupTable",
        "uubbiavav",
        max(1, len(candidates)),
        highlighted,
        True,
        True,
        0,
        *entries,
    )
