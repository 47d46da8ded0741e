"""Labels and message boxes that show text as it is, never as markup."""

from __future__ import annotations

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

W = TypeVar("W", bound=QWidget)
Button = QMessageBox.StandardButton


def label(text: str = "") -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def named(widget: W, name: str) -> W:
    """With the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


def ask(
    parent: QWidget | None,
    text: str,
    buttons: Button = Button.Ok,
    default: Button = Button.NoButton,
) -> Button:
    box = QMessageBox(QMessageBox.Icon.Warning, "ime", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    return Button(box.exec())


def confirm(parent: QWidget | None, text: str) -> bool:
    return ask(parent, text, Button.Yes | Button.Cancel, Button.Cancel) == Button.Yes


def in_menu(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")
