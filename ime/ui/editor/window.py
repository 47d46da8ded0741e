"""The editor's window."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QMoveEvent, QTextCursor
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ime.config.settings import FONT_SIZES, Settings
from ime.core.errors import ImeError
from ime.session.session import Session
from ime.ui import fonts, messages
from ime.ui.editor.document import File
from ime.ui.editor.draft import DraftKeeper, read_draft
from ime.ui.editor.textbox import TextBox
from ime.ui.i18n import tr
from ime.ui.messages import Button
from ime.ui.popup.window import Popup

Keys = QKeySequence.StandardKey


class Editor(QMainWindow):
    closed = Signal()
    explain = Signal(str)
    banner_closed = Signal()

    def __init__(self, session: Session, popup: Popup, menu: QMenu) -> None:
        super().__init__()
        self._session, self._menu, self._zoom = session, menu, 0
        self.file = File()
        self.box = TextBox(session, popup)
        self.box.setFrameShape(QFrame.Shape.NoFrame)
        self.box.modificationChanged.connect(self.setWindowModified)
        self.banner, self.notice, self._seen = (
            QFrame(frameShape=QFrame.Shape.StyledPanel),
            messages.label(),
            QPushButton(),
        )
        self._seen.clicked.connect(self._close_banner)
        row = QHBoxLayout(self.banner)
        row.addWidget(self.notice, 1)
        self.restore_button = QPushButton(visible=False)
        self.restore_button.clicked.connect(self._restore_instead)
        row.addWidget(self.restore_button)
        row.addWidget(self._seen)
        self._drafts = DraftKeeper(self.box.document())
        self._drafts.failed.connect(self.announce)
        self.banner.hide()
        self.setCentralWidget(page := QWidget())
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banner)
        column.addWidget(self.box, 1)
        self.status = messages.label()
        self.statusBar().addWidget(self.status, 1)
        self._menus: list[QMenu] = []
        self.resize(820, 560)
        self.configure(session.settings)
        self.retranslate()
        self.box.setFocus()

    def configure(self, settings: Settings) -> None:
        font = fonts.font(settings.font_size + self._zoom, settings.current.script)
        # A new font lays the whole document out again, so a large one keeps its face.
        same_size = font.pointSizeF() == self.box.font().pointSizeF()
        if font != self.box.font() and not (
            same_size and self.box.document().characterCount() > 100_000
        ):
            self.box.setFont(font)

    def retranslate(self) -> None:
        box = self.box
        entries: dict[str, list[tuple[str, Keys | str, Callable[[], object]]]] = {
            tr("&File"): [
                (tr("&New"), Keys.New, self.new),
                (tr("&Open…"), Keys.Open, self.open),
                (tr("&Save"), Keys.Save, self.save),
                (tr("Save &as…"), "Ctrl+Shift+S", self.save_as),
                (tr("&Close"), Keys.Close, self.close),
            ],
            tr("&Edit"): [
                (tr("&Undo"), Keys.Undo, box.undo),
                (tr("&Redo"), Keys.Redo, box.redo),
                (tr("Cu&t"), Keys.Cut, box.cut),
                (tr("&Copy"), Keys.Copy, box.copy),
                (tr("&Paste"), Keys.Paste, box.paste),
                (tr("Select &all"), Keys.SelectAll, box.selectAll),
            ],
            tr("&View"): [
                (tr("Zoom &in"), "Ctrl+=; Ctrl++", lambda: self.zoom(2)),
                (tr("Zoom &out"), "Ctrl+-", lambda: self.zoom(-2)),
                (tr("&Explain the prediction"), "Ctrl+E", lambda: self.explain.emit(box.before())),
            ],
        }
        for menu in self._menus:
            menu.deleteLater()
        self.menuBar().clear()
        self._menus = [self.menuBar().addMenu(title) for title in entries]
        for menu, actions in zip(self._menus, entries.values(), strict=True):
            for text, keys, slot in actions:
                action = menu.addAction(text)
                action.setShortcuts(
                    QKeySequence.listFromString(keys)
                    if isinstance(keys, str)
                    else QKeySequence.keyBindings(keys)
                )
                action.triggered.connect(lambda _, slot=slot: slot())
        self.menuBar().addMenu(self._menu)
        box.setAccessibleName(tr("Text"))
        self.restore_button.setText(tr("&Restore"))
        self._seen.setText(tr("&Got it"))
        self._entitle()

    def announce(self, text: str) -> None:
        """Above the text, where it does not stop the typing."""
        self.notice.setText(text)
        self.banner.show()

    def offer_draft(self) -> None:
        """Bring back text that an earlier run left unsaved, or offer to if other text is open."""
        if not (drafts := self._drafts.abandoned()):
            return
        file, text = read_draft(drafts[0])
        if self.box.document().isModified() or self.file.path not in (None, file.path):
            self.announce(tr("Other text was left unsaved when ime last stopped."))
            self.restore_button.show()
            return
        self._reset(file)
        self.box.setPlainText(text)
        self.box.moveCursor(QTextCursor.MoveOperation.End)
        self.box.document().setModified(True)
        self._drafts.follow(file, drafts[0])
        self.announce(tr("This text was left unsaved when ime last stopped."))
        self.restore_button.setVisible(len(drafts) > 1)

    def keep_draft(self) -> None:
        """For when the program ends without the chance to ask."""
        self._settle()
        self._drafts.flush()

    def _restore_instead(self) -> None:
        if self.may_discard():
            self._reset(File())
            self.offer_draft()
        self.box.setFocus()

    def zoom(self, step: int) -> None:
        if self._session.settings.font_size + self._zoom + step in FONT_SIZES:
            self._zoom += step
            self.configure(self._session.settings)

    def new(self) -> None:
        if self.may_discard():
            self._reset(File())

    def open(self, path: Path | None = None) -> None:
        if not self.may_discard():
            return
        path = path or _path(QFileDialog.getOpenFileName(self, tr("Open"), self._folder())[0])
        if path and not path.exists() and path.parent.is_dir():
            self._reset(File(path))
        elif path:
            self._session.leave(self.box.source)
            try:
                self.file = File.open(path, self.box.document())
            except ImeError as error:
                messages.ask(self, str(error))
            else:
                self.box.moveCursor(self.box.textCursor().MoveOperation.Start)
                self._drafts.follow(self.file)
                self._entitle()

    def save(self) -> bool:
        if not self.file.path:
            return self.save_as()
        overwrite = tr("Another program has changed this file. Overwrite its changes?")
        return (
            not self.file.changed_elsewhere() or messages.confirm(self, overwrite)
        ) and self._write(self.file.path)

    def save_as(self) -> bool:
        path = _path(QFileDialog.getSaveFileName(self, tr("Save as"), self._folder())[0])
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        self._settle()
        if not self.box.document().isModified():
            return True
        answer = messages.ask(
            self,
            tr("Save the changes to this text?"),
            Button.Save | Button.Discard | Button.Cancel,
            Button.Save,
        )
        return self.save() if answer == Button.Save else answer == Button.Discard

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_discard())
        if event.isAccepted():
            self._reset(File())
            self.closed.emit()

    def moveEvent(self, event: QMoveEvent) -> None:
        if self._session.source is self.box.source:
            self.box.present(self.box.view)

    def _settle(self) -> None:
        if self._session.source is self.box.source:
            self._session.settle()

    def _reset(self, file: File) -> None:
        self._session.leave(self.box.source)
        self.file = file
        self.box.clear()
        self.box.document().setModified(False)
        self._drafts.follow(file)
        self._entitle()

    def _write(self, path: Path) -> bool:
        self._settle()
        try:
            self.file.save(path, self.box.document())
        except ImeError as error:
            messages.ask(self, str(error))
            return False
        self._drafts.follow(self.file)
        self._entitle()
        return True

    def _folder(self) -> str:
        return str(self.file.path or "")

    def _entitle(self) -> None:
        name = self.file.path.name.replace("[*]", "[*][*]") if self.file.path else tr("Untitled")
        self.setWindowTitle(f"{name}[*] – ime")

    def _close_banner(self) -> None:
        self.banner.hide()
        self.box.setFocus()
        self.banner_closed.emit()


def _path(name: str) -> Path | None:
    return Path(name) if name else None
