"""Browsing, teaching, exporting, importing and erasing what was learned."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
)

from ime.ui import messages
from ime.ui.i18n import tr


class LearnedWord(NamedTuple):
    uses: float
    word: str
    language: str


class LearnedWordsDialog(QDialog):
    learn_requested = Signal(list)
    forget_requested = Signal(str, str)
    """The language and the word."""
    export_requested = Signal(Path)
    import_requested = Signal(Path)
    erase_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(tr("Learned words"))
        self.search = messages.named(QLineEdit(placeholderText=tr("Search")), tr("Search"))
        self.words = messages.named(QTreeWidget(), tr("Learned words"))
        self.words.setRootIsDecorated(False)
        self.words.setHeaderLabels([tr("Word"), tr("Uses")])
        self.words.setColumnWidth(0, 240)
        self.words.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.progress = messages.named(QProgressBar(), tr("Progress"))
        self.progress.hide()
        self.outcome = messages.label()
        grid = QGridLayout(self)
        grid.addWidget(self.search, 0, 0)
        grid.addWidget(self.words, 1, 0, 6, 1)
        grid.addWidget(self.progress, 7, 0, 1, 2)
        grid.addWidget(self.outcome, 8, 0, 1, 2)
        grid.setRowStretch(5, 1)
        actions: dict[int, tuple[str, Callable[[], object]]] = {
            0: (tr("Learn from files…"), self.choose_files),
            1: (tr("Forget"), self.forget),
            2: (tr("Export…"), self._export),
            3: (tr("Import…"), self._import),
            4: (tr("Erase everything…"), self._erase),
            6: (tr("Close"), self.close),
        }
        for row, (label, action) in actions.items():
            button = QPushButton(label, autoDefault=False)
            button.clicked.connect(lambda _, action=action: action())
            grid.addWidget(button, row, 1)
        self.resize(560, 460)

    def show_words(self, words: Sequence[LearnedWord]) -> None:
        self.words.clear()
        self.words.addTopLevelItems(
            [QTreeWidgetItem([row.word, f"{row.uses:.0f}", row.language]) for row in words]
        )

    def show_progress(self, done: float) -> None:
        self.progress.setValue(round(100 * done))
        self.progress.show()

    def show_outcome(self, outcome: str | None) -> None:
        self.progress.hide()
        self.outcome.setText(tr("Done.") if outcome is None else outcome)

    def choose_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, tr("Learn from files…"))
        self.learn_requested.emit([Path(name) for name in names])

    def forget(self) -> None:
        for item in self.words.selectedItems():
            self.forget_requested.emit(item.text(2), item.text(0))

    def _erase(self) -> None:
        if messages.confirm(self, tr("Erase everything that ime has learned from you?")):
            self.erase_requested.emit()

    def _export(self) -> None:
        if name := QFileDialog.getSaveFileName(self, tr("Export…"), "ime-learned.json")[0]:
            self.export_requested.emit(Path(name))

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Import…"))[0]:
            self.import_requested.emit(Path(name))
