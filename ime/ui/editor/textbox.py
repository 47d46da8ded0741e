"""The editor's text area, as a text source."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit

from ime.core import limits
from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.session.session import Session
from ime.session.source import Access, Context, Rect, View
from ime.ui.editor.keys import to_key

_NO_PREEDIT = "", 0


class Source:
    """Kept apart from the widget, whose `show` means something else."""

    composes = True

    def __init__(self, box: TextBox) -> None:
        self.apply, self.show, self.replay = box.apply, box.present, box.replay


class TextBox(QPlainTextEdit):
    view_changed = Signal(View, Rect)
    """With the caret's place on the screen."""

    def __init__(self, session: Session, access: Access = Access.LEARN) -> None:
        super().__init__()
        self._session, self._access = session, access
        self.source = Source(self)
        self._busy = False
        self._preedit = _NO_PREEDIT
        self._foreign = False
        """Whether another input method is composing."""
        self._events: dict[Key, QKeyEvent] = {}
        self.document().setDocumentMargin(16)
        self.document().clearUndoRedoStacks()  # Qt takes the margin for an edit
        self.document().setModified(False)
        self.cursorPositionChanged.connect(self._report)
        self.selectionChanged.connect(self._report)
        self.verticalScrollBar().actionTriggered.connect(session.dismiss)

    @property
    def view(self) -> View:
        return self._session.view if self._session.source is self.source else View()

    def before(self) -> str:
        caret = self.textCursor().selectionStart()
        start = max(0, caret - limits.CONTEXT)
        if "\udc00" <= self.document().characterAt(start) <= "\udfff":  # half of a pair
            start += 1
        return self._between(start, caret)

    def ghost(self) -> str:
        """What the highlighted prediction would add, where it hides no text."""
        if not self.view.page or self.view.letters or not self.textCursor().atBlockEnd():
            return ""
        edit = self.view.page[self.view.highlighted].trimmed(self.before())
        return "" if edit.replace else edit.text

    def apply(self, edit: Candidate, before: str) -> bool:
        if not self.before().endswith(before) or not self._after().startswith(edit.covers):
            return False
        with self._editing(edit.text):
            cursor = self.textCursor()
            cursor.beginEditBlock()
            cursor.removeSelectedText()
            # Qt joins insertions that touch into one undo step, unless another change lies between.
            cursor.setBlockFormat(cursor.blockFormat())
            start = cursor.position() - _units(before[len(before) - edit.replace :])
            cursor.setPosition(cursor.position() + _units(edit.covers))
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(edit.text)
            cursor.setBlockFormat(cursor.blockFormat())
            cursor.endEditBlock()
            self.setTextCursor(cursor)
        return True

    def present(self, view: View) -> None:
        letters, place = view.spaced()
        self._set_preedit(letters, place)
        caret = self.cursorRect()
        left = caret.x() - self.fontMetrics().horizontalAdvance(letters[:place])
        corner = self.viewport().mapToGlobal(QPoint(max(0, left), caret.y()))
        self.view_changed.emit(view, Rect(corner.x(), corner.y(), 1, caret.height()))
        self.viewport().update(0, caret.y() - 8, self.viewport().width(), caret.height() + 16)

    def replay(self, key: Key) -> None:
        self._type(self._events[key])

    def undo(self) -> None:
        self._session.finish()
        with self._editing(""):
            super().undo()

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and to_key(event).chord in self._session.grabbed_chords()
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = to_key(event)
        if self._session.source is not self.source:
            self._report()
        self._events[key] = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
        if self._foreign or not self._session.key(self.source, key):
            self._type(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._session.key(self.source, to_key(event))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.preeditString() or event.commitString() or self._foreign:
            self._session.finish()
            self._foreign = bool(event.preeditString())
            with self._editing(event.commitString()):
                super().inputMethodEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._session.finish()
        with self._editing(""):
            super().insertFromMimeData(source)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.finish()
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._session.source is self.source:
            self._session.finish()
            self._session.leave(self.source)
        super().focusOutEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if ghost := self.ghost():
            cursor, caret = self.textCursor(), self.cursorRect()
            line = cursor.block().layout().lineForTextPosition(cursor.positionInBlock())
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(caret.x() + 2, caret.y() + round(line.ascent()), ghost)

    def _type(self, event: QKeyEvent) -> None:
        key = to_key(event)
        if key.chord == "Shift+Return":  # for which Qt would write U+2028
            event = QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier, "\r")
        with self._editing("\n" if key.name == "Return" else key.character):
            super().keyPressEvent(event)

    def _set_preedit(self, letters: str, caret: int) -> None:
        if (letters, caret) == self._preedit:
            return
        self._preedit = letters, caret
        underlined = QTextCharFormat()
        underlined.setFontUnderline(True)
        kind = QInputMethodEvent.AttributeType
        marks = [
            QInputMethodEvent.Attribute(kind.TextFormat, 0, _units(letters), underlined),
            QInputMethodEvent.Attribute(kind.Cursor, _units(letters[:caret]), 1, None),
        ]
        with self._quietly():
            super().inputMethodEvent(QInputMethodEvent(letters, marks))

    @contextmanager
    def _quietly(self) -> Iterator[bool]:
        """Gives whether this is the outermost of our own changes."""
        was_busy, self._busy = self._busy, True
        try:
            yield not was_busy
        finally:
            self._busy = was_busy

    @contextmanager
    def _editing(self, typed: str) -> Iterator[None]:
        """Report what happens inside once, at the end.

        Qt crashes if the caret or the text changes under a preedit, so ours is lifted meanwhile.
        """
        self._set_preedit(*_NO_PREEDIT)
        state = self._state()
        with self._quietly() as outermost:
            yield
        if outermost and (typed or self._foreign or self._state() != state):
            self._observe(bool(typed) or self._state()[0] != state[0], typed)
        if outermost and not self.textCursor().hasSelection():
            self._set_preedit(*self.view.spaced())

    def _state(self) -> tuple[int, int, int]:
        cursor = self.textCursor()
        return self.document().characterCount(), cursor.position(), cursor.anchor()

    def _report(self) -> None:
        if not self._busy:
            self._observe(False, "")

    def _observe(self, edited: bool, typed: str) -> None:
        cursor, before, after = self.textCursor(), self.before(), self._after()
        typed = typed if before.endswith(typed) else ""
        edited = edited and not self._foreign
        context = Context(before, after, edited, typed, self._access, cursor.hasSelection(), True)
        self._session.observe(self.source, context)

    def _after(self) -> str:
        caret = self.textCursor().selectionEnd()
        stop = min(caret + limits.AFTER_CARET, self.document().characterCount() - 1)
        return self._between(caret, stop)

    def _between(self, start: int, stop: int) -> str:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText().replace("\u2029", "\n")


def _units(text: str) -> int:
    """Its length as Qt counts."""
    return len(text.encode("utf-16-le")) // 2
