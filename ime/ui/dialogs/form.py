"""A form whose rows show and change named values."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from ime.ui.messages import named


class Form(QWidget):
    def __init__(self, change: Callable[[str, Any], None]) -> None:
        super().__init__()
        self._change = change
        self._rows = QFormLayout(self)
        self._setters: dict[str, Callable[[Any], object]] = {}
        self._filling = False
        self.widgets: dict[str, QWidget] = {}

    def fill(self, values: object) -> None:
        self._filling = True
        for name, setter in self._setters.items():
            setter(getattr(values, name))
        self._filling = False

    def check(self, name: str, label: str) -> None:
        box = QCheckBox(label)
        box.toggled.connect(lambda on: self._changed(name, on))
        self._add(name, label, box, box.setChecked)

    def choice(self, name: str, label: str, options: Mapping[str, str]) -> None:
        box = QComboBox()
        box.addItems(list(options.values()))
        box.currentIndexChanged.connect(lambda index: self._changed(name, list(options)[index]))
        self._add(name, label, box, lambda value: box.setCurrentIndex(list(options).index(value)))

    def number(self, name: str, label: str, allowed: range) -> None:
        box = QSpinBox(minimum=allowed[0], maximum=allowed[-1])
        box.setKeyboardTracking(False)
        box.valueChanged.connect(lambda value: self._changed(name, value))
        self._add(name, label, box, box.setValue)

    def text(self, name: str, label: str, hint: str = "") -> None:
        box = QLineEdit(placeholderText=hint)
        box.editingFinished.connect(lambda: self._changed(name, box.text().strip()))
        self._add(name, label, box, box.setText)

    def names(self, name: str, label: str, hint: str) -> None:
        box = QLineEdit(placeholderText=hint)
        box.editingFinished.connect(
            lambda: self._changed(
                name, tuple(filter(None, map(str.strip, box.text().replace("，", ",").split(","))))
            )
        )
        self._add(name, label, box, lambda values: box.setText(", ".join(values)))

    def several(self, name: str, label: str, options: Sequence[str]) -> None:
        group, boxes = (
            QWidget(),
            {option: named(QCheckBox(option), f"{label} {option}") for option in options},
        )
        grid = QGridLayout(group)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, box in enumerate(boxes.values()):
            grid.addWidget(box, *divmod(place, 3))
            box.toggled.connect(
                lambda: self._changed(name, tuple(o for o in boxes if boxes[o].isChecked()))
            )

        def tick(values: Sequence[str]) -> None:
            for option, box in boxes.items():
                box.setChecked(option in values)

        self._add(name, label, group, tick)

    def _add(self, name: str, label: str, widget: QWidget, setter: Callable[[Any], object]) -> None:
        widget.setAccessibleName(label)
        self._rows.addRow("" if isinstance(widget, QCheckBox) else label, widget)
        self.widgets[name], self._setters[name] = widget, setter

    def _changed(self, name: str, value: object) -> None:
        if not self._filling:
            self._change(name, value)
