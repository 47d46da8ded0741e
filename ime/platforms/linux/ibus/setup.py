"""Adds the engines to one user's IBus, and takes them out again."""

from __future__ import annotations

import ast
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import platformdirs

from ime.core.errors import ImeError
from ime.platforms.linux.ibus import protocol

SYSTEM_FOLDER = Path("/usr/share/ibus/component")
_LISTS: dict[tuple[str, str], list[Any]] = {
    ("org.gnome.desktop.input-sources", "sources"): [("ibus", name) for name in protocol.ENGINES],
    ("org.freedesktop.ibus.general", "preload-engines"): list(protocol.ENGINES),
}
_PLAIN_KEYBOARD = {"sources": ("xkb", "us"), "preload-engines": "xkb:us::eng"}


def component_file() -> Path:
    return platformdirs.user_data_path("ibus") / "component" / "ime.xml"


def installed() -> bool:
    return component_file().exists() or (SYSTEM_FOLDER / "ime.xml").exists()


def component(command: str) -> str:
    root = _element("component", protocol.COMPONENT | {"exec": command})
    ElementTree.SubElement(root, "engines").extend(
        _element("engine", e) for e in protocol.ENGINES.values()
    )
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True)


def install() -> str:
    if not shutil.which("ibus"):
        raise ImeError("IBus is not installed. On Debian: apt install ibus ibus-gtk3 ibus-gtk4")
    search = f"{component_file().parent}:{SYSTEM_FOLDER}"
    if not (SYSTEM_FOLDER / "ime.xml").exists():
        command = shlex.join([sys.executable, "-P", "-m", "ime", "--background"])
        for path, text in (
            (component_file(), component(command)),
            (_environment_file(), f"IBUS_COMPONENT_PATH={search}"),
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\n", "utf-8")
        _run("ibus", "write-cache", IBUS_COMPONENT_PATH=search)
    _edit_lists(
        lambda key, old, ours: list(dict.fromkeys([*(old or [_PLAIN_KEYBOARD[key]]), *ours]))
    )
    return (
        "Installed. Run `ibus restart` or log in again.\n"
        "Then choose Pinyin (ime) or Phonetic Hindi (ime) with Super+Space."
    )


def remove() -> str:
    for path in (component_file(), _environment_file()):
        path.unlink(missing_ok=True)
    _run("ibus", "write-cache", IBUS_COMPONENT_PATH=str(SYSTEM_FOLDER))
    _edit_lists(lambda key, old, ours: [entry for entry in old if entry not in ours])
    return "Removed. Run `ibus restart` or log in again to finish."


def _environment_file() -> Path:
    """IBus looks in no folder of the user's unless the session's environment names it."""
    return platformdirs.user_config_path("environment.d") / "60-ime.conf"


def _element(name: str, children: dict[str, Any]) -> ElementTree.Element:
    element = ElementTree.Element(name)
    for tag, text in children.items():
        ElementTree.SubElement(element, tag).text = str(text)
    return element


def _edit_lists(change: Callable[[str, list[Any], list[Any]], list[Any]]) -> None:
    for (schema, key), ours in _LISTS.items():
        if value := _run("gsettings", "get", schema, key):
            old = ast.literal_eval(value[value.index("[") :])
            _run("gsettings", "set", schema, key, repr(change(key, old, ours)))


def _run(*command: str, **environment: str) -> str:
    """What it prints, or nothing if this desktop does not have it."""
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | environment, check=False
    ).stdout
