"""The page of the settings that lists the user's own words and shortcuts."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ime.personal.phrases import LONGEST, Phrase
from ime.session.session import Session
from ime.session.source import Access
from ime.ui import messages
from ime.ui.editor.textbox import TextBox
from ime.ui.i18n import tr


class PhrasesPage(QWidget):
    add_requested = Signal(str, str)
    """The text and the shortcut."""
    remove_requested = Signal(list)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._phrases: Sequence[Phrase] = ()
        self.list = messages.named(QTreeWidget(), tr("My phrases"))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels([tr("Shortcut"), tr("Word or phrase")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.text = messages.named(TextBox(session, Access.COMPOSE), tr("Word or phrase"))
        """Our own box, since the user may have no other way to type Chinese into it."""
        self.text.setTabChangesFocus(True)
        self.text.document().setDocumentMargin(4)
        self.text.setFixedHeight(3 * self.fontMetrics().height())
        hint = tr("Shortcut, or the pinyin of an unusual word")
        self.shortcut = messages.named(QLineEdit(placeholderText=hint), tr("Shortcut"))
        self.shortcut.returnPressed.connect(self._add)
        self.note = messages.label()
        add, self.remove_button = QPushButton(tr("Add")), QPushButton(tr("Remove"))
        add.clicked.connect(self._add)
        self.remove_button.clicked.connect(self._remove)
        grid = QGridLayout(self)
        grid.addWidget(messages.label(tr("Word or phrase")), 0, 0)
        grid.addWidget(self.text, 1, 0, 1, 2)
        grid.addWidget(self.shortcut, 2, 0)
        grid.addWidget(add, 2, 1)
        grid.addWidget(self.list, 3, 0, 2, 1)
        grid.addWidget(self.remove_button, 3, 1)
        grid.addWidget(self.note, 5, 0, 1, 2)
        grid.setRowStretch(4, 1)

    def begin(self, text: str) -> None:
        """Make ready for a new entry."""
        self.text.setPlainText(text[: LONGEST + 1])
        self.shortcut.clear()
        (self.shortcut if text else self.text).setFocus()

    def show_phrases(self, phrases: Sequence[Phrase], note: str) -> None:
        self._phrases = phrases
        self.list.clear()
        self.list.addTopLevelItems(
            [QTreeWidgetItem([p.shortcut, p.text.replace("\n", " ⏎ ")]) for p in phrases]
        )
        self.note.setText(note)

    def _add(self) -> None:
        self.add_requested.emit(self.text.toPlainText(), self.shortcut.text())

    def _remove(self) -> None:
        rows = self.list.selectionModel().selectedRows()
        self.remove_requested.emit([self._phrases[index.row()] for index in rows])
