"""Qt's key events as our keys."""

from __future__ import annotations

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from ime.core.keys import KEYSYMS, Key

_MODIFIERS = {
    "Meta": Qt.KeyboardModifier.MetaModifier,
    "Ctrl": Qt.KeyboardModifier.ControlModifier,
    "Alt": Qt.KeyboardModifier.AltModifier,
    "Shift": Qt.KeyboardModifier.ShiftModifier,
}
_NAMES = {QKeySequence(name)[0].key().value: name for name in KEYSYMS} | {  # type: ignore[index]
    Qt.Key.Key_Enter.value: "Return",
    Qt.Key.Key_Backtab.value: "Tab",
    Qt.Key.Key_Shift.value: "Shift",
    Qt.Key.Key_Control.value: "Ctrl",
    Qt.Key.Key_Alt.value: "Alt",
    Qt.Key.Key_Meta.value: "Meta",
    Qt.Key.Key_CapsLock.value: "Lock",
    Qt.Key.Key_AltGr.value: "Lock",
}


def to_key(event: QKeyEvent) -> Key:
    text = event.text() if len(event.text()) == 1 and event.text().isprintable() else ""
    name = (
        _NAMES.get(event.key()) or text or (chr(event.key()) if 0x20 < event.key() < 0x7F else "")
    )
    modifiers = frozenset(name for name, flag in _MODIFIERS.items() if event.modifiers() & flag)
    return Key(name, modifiers, event.type() == QEvent.Type.KeyRelease)
