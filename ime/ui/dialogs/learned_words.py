"""Browsing, teaching, exporting, importing and erasing what was learned."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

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

from ime.app.preferences import Preferences
from ime.core.errors import ImeError
from ime.personal import exchange
from ime.personal.store import Store
from ime.session.worker import Post, Worker
from ime.ui import messages
from ime.ui.i18n import tr

if TYPE_CHECKING:
    from ime.assistant import Assistant


class LearnedDialog(QDialog):
    """All of its work is done on the worker's writing thread."""

    def __init__(self, store: Store, worker: Worker, post: Post, preferences: Preferences) -> None:
        super().__init__()
        self._store, self._worker, self._post, self._preferences = store, worker, post, preferences
        self.setWindowTitle(tr("Learned words"))
        self.search = messages.named(QLineEdit(placeholderText=tr("Search")), tr("Search"))
        self.search.textChanged.connect(self.refresh)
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
            4: (tr("Erase everything…"), self.erase),
            6: (tr("Close"), self.close),
        }
        for row, (label, action) in actions.items():
            button = QPushButton(label, autoDefault=False)
            button.clicked.connect(lambda _, action=action: action())
            grid.addWidget(button, row, 1)
        self.resize(560, 460)
        self.refresh()

    def refresh(self) -> None:
        self._worker.write(partial(self._list, self.search.text().strip()))

    def choose_files(self) -> None:
        self.learn(
            [Path(name) for name in QFileDialog.getOpenFileNames(self, tr("Learn from files…"))[0]]
        )

    def learn(self, files: Sequence[Path]) -> None:
        profile = self._preferences.settings.current

        def learn_one(assistant: Assistant, number: int, path: Path) -> str:
            try:
                count = assistant.learn_file(
                    path,
                    lambda done: self._post(partial(self._advance, (number + done) / len(files))),
                )
            except ImeError as error:
                return str(error)
            return tr("{}: {} new paragraphs").format(path.name, count)

        self._do(
            lambda: "\n".join(
                learn_one(self._worker.assistant(profile), *file) for file in enumerate(files)
            )
        )

    def forget(self) -> None:
        chosen = [(item.text(2), item.text(0)) for item in self.words.selectedItems()]
        for language, word in chosen:
            self._do(partial(self._store.forget, language, word))

    def erase(self) -> None:
        if messages.confirm(self, tr("Erase everything that ime has learned from you?")):
            self._do(self._store.erase)

    def _export(self) -> None:
        if name := QFileDialog.getSaveFileName(self, tr("Export…"), "ime-learned.json")[0]:
            self._do(partial(exchange.export, self._store, Path(name)))

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Import…"))[0]:
            self._do(partial(exchange.merge, self._store, Path(name)))

    def _do(self, task: Callable[[], str | None]) -> None:
        def run() -> None:
            try:
                outcome = task()
            except ImeError as error:
                outcome = str(error)
            self._post(partial(self._finish, outcome))

        self._advance(0)
        self._worker.write(run)

    def _advance(self, done: float) -> None:
        self.progress.setValue(round(100 * done))
        self.progress.show()

    def _finish(self, outcome: str | None) -> None:
        self.progress.hide()
        self.outcome.setText(tr("Done.") if outcome is None else outcome)
        self.refresh()

    def _list(self, containing: str) -> None:
        rows = [
            (uses, word, code)
            for code in ("zh", "hi")
            for word, uses in self._store.words(code, containing, 500)
        ]
        self._post(partial(self._fill, sorted(rows, reverse=True)))

    def _fill(self, rows: list[tuple[float, str, str]]) -> None:
        self.words.clear()
        self.words.addTopLevelItems(
            [QTreeWidgetItem([word, f"{uses:.0f}", code]) for uses, word, code in rows]
        )
