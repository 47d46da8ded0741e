"""Drives the program's windows through pytest-qt."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from ime.app.controller import Controller
from ime.ui import i18n


class Program:
    def __init__(self, qtbot, file=None):
        self.qtbot = qtbot
        self.controller = Controller()
        self.session, self.popup = self.controller.session, self.controller.windows.popup
        self.change = self.controller.preferences.change
        self.editor = self.controller.windows.open_editor(file)
        self.box = self.editor.box
        qtbot.waitUntil(self.box.hasFocus)
        self.controller.start()

    def close(self):
        self.box.document().setModified(False)
        self.controller.close()
        self.editor.close()
        i18n.choose("en")

    @property
    def text(self):
        return self.box.toPlainText()

    def write(self, text):
        """As another input method would commit it."""
        self.compose("", text)

    def compose(self, preedit, commit=""):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(self.box, event)

    def type(self, text):
        for character in text:
            shift = [Qt.KeyboardModifier.ShiftModifier] if character.isupper() else []
            self.qtbot.keyClicks(self.box, character, *shift)

    def press(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            self.qtbot.keyClick(self.box, combination.key(), combination.keyboardModifiers())

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    def settle(self):
        self.wait(lambda: not self.session.waiting)

    def candidates(self):
        self.settle()
        return [candidate.label for candidate in self.session.view.page]

    def click(self, place):
        self.qtbot.mouseClick(
            self.popup, Qt.MouseButton.LeftButton, pos=self.popup.cells[place].center()
        )

    def menu(self, title):
        self.controller.menus.in_tray.aboutToShow.emit()
        next(a for a in self.controller.menus.in_tray.actions() if a.text() == title).trigger()
        QApplication.processEvents()
