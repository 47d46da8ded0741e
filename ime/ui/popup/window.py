"""The list of candidates. It never takes the focus."""

from __future__ import annotations

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetrics, QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ime.config.settings import Settings
from ime.session.source import Rect, View
from ime.ui import fonts
from ime.ui.i18n import tr
from ime.ui.popup import placement, screens

_PAD, _EDGE = 8, 4
_LINGER = 60
"""Milliseconds for which a closed list stays painted, so that it does not flicker between keys."""
_LONGEST_ROW = 0.6
"""Of the screen's width. A longer row of predictions takes the eye too far from the caret."""
_LIGHT = {
    "back": "#ffffff",
    "border": "#c4c9d2",
    "text": "#1b1f27",
    "faint": "#687080",
    "mark": "#2563c9",
}
_DARK = {
    "back": "#24272e",
    "border": "#4a505c",
    "text": "#eef0f4",
    "faint": "#9aa2b1",
    "mark": "#3570d4",
}
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft


class Popup(QWidget):
    picked = Signal(int)

    def __init__(self, settings: Settings) -> None:
        kinds = Qt.WindowType
        super().__init__(
            None,
            kinds.ToolTip
            | kinds.FramelessWindowHint
            | kinds.WindowStaysOnTopHint
            | kinds.WindowDoesNotAcceptFocus,
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("ime candidates")
        self.cells: list[QRect] = []
        self._painted = View()
        """The last view that had candidates. It outlasts the session's while the popup lingers."""
        self._hiding = QTimer(self, singleShot=True, interval=_LINGER)
        self._hiding.timeout.connect(self.hide)
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.setAccessibleName(tr("Candidates"))
        self._large = fonts.font(settings.font_size, settings.current.script)
        self._small = fonts.font(max(7, settings.font_size * 0.65))
        self._medium = fonts.font(max(7, settings.font_size * 0.85), settings.current.script)
        self._vertical = settings.vertical_list
        self._spells = settings.current.typed_language.is_pinyin

    def present(self, view: View, caret: Rect, owner: QWidget | None = None) -> None:
        """`caret` is in Qt's global coordinates. Wayland places a window only beside an `owner`.

        An owner shows the syllables itself. For any other text box, they stand under the list.
        """
        if not view.page:
            self.close_soon()
            return
        self._hiding.stop()
        self._painted = view
        self._shows_syllables = self._spells and bool(view.letters) and not owner
        room = screens.room_around(caret)
        size = self._arrange(room.width)
        self.setAccessibleDescription(", ".join(candidate.label for candidate in view.page))
        if not self.isVisible() and owner and QGuiApplication.platformName() == "wayland":
            self.winId()
            self.windowHandle().setTransientParent(owner.window().windowHandle())
        first_label = caret._replace(x=caret.x - _PAD - _EDGE)
        self.setGeometry(*placement.place(first_label, size.width(), size.height(), room))
        if self.isVisible():
            self.update()
        self.show()

    def close_soon(self) -> None:
        if not self._hiding.isActive():
            self._hiding.start()

    def _arrange(self, most: int) -> QSize:
        """In a row or in a column. Only predictions go by their length, so a composition stays."""
        large, medium, small = map(QFontMetrics, (self._large, self._medium, self._small))
        view, height, room = self._painted, round(large.height() * 1.55), most - 2 * _EDGE
        self._number = small.horizontalAdvance("8") + 5
        widths = [
            min(room, 2 * _PAD + self._number + large.horizontalAdvance(c.label)) for c in view.page
        ]
        if self._vertical or (not view.letters and sum(widths) > most * _LONGEST_ROW):
            self.cells = [
                QRect(_EDGE, _EDGE + i * height, max(widths), height) for i in range(len(widths))
            ]
        else:
            widths = placement.squeeze(widths, view.highlighted, room)
            self.cells = [
                QRect(_EDGE + sum(widths[:i]), _EDGE, w, height) for i, w in enumerate(widths)
            ]
        spelled = medium.horizontalAdvance(view.spaced()[0]) if self._shows_syllables else 0
        lines = min(room, max(spelled, small.horizontalAdvance(self._hint() + "  ‹ ›")) + 2 * _PAD)
        width = max(self.cells[-1].right() + 1, lines + _EDGE)
        left, top, inner = _EDGE + _PAD, self.cells[-1].bottom() + 2, width - _EDGE - 2 * _PAD
        self._syllables = QRect(left, top, inner, medium.height() if self._shows_syllables else 0)
        self._footer = QRect(left, top + self._syllables.height(), inner, small.height())
        return QSize(width + _EDGE, self._footer.bottom() + _EDGE)

    def _hint(self) -> str:
        count = len(self._painted.page)
        digits = f"1–{count}" if count > 1 else "1"
        if letters := self._painted.letters:  # digits belong to a number that is being typed
            return f"{tr('Space')} · {'Alt+' if any(map(str.isdigit, letters)) else ''}{digits}"
        return " · ".join(filter(None, [self._painted.accept, f"Alt+{digits}"]))

    def paintEvent(self, event: QPaintEvent) -> None:
        dark = self.palette().window().color().lightness() < 128
        colours = {name: QColor(value) for name, value in (_DARK if dark else _LIGHT).items()}
        view = self._painted
        with QPainter(self) as painter:
            painter.setPen(colours["border"])
            painter.setBrush(colours["back"])
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (candidate, cell) in enumerate(zip(view.page, self.cells, strict=True)):
                if chosen := number == view.highlighted:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colours["mark"])
                    painter.drawRoundedRect(cell, 5, 5)
                painter.setFont(self._small)
                painter.setPen(QColor("#dbe7ff") if chosen else colours["faint"])
                painter.drawText(cell.adjusted(_PAD, 0, 0, 0), _MIDDLE, str(number + 1))
                painter.setFont(self._large)
                painter.setPen(QColor("white") if chosen else colours["text"])
                inner = cell.adjusted(_PAD + self._number, 0, 0, 0)
                label = painter.fontMetrics().elidedText(
                    candidate.label, Qt.TextElideMode.ElideLeft, inner.width()
                )
                painter.drawText(inner, _MIDDLE, label)
            if self._shows_syllables:
                self._paint_syllables(painter, colours)
            painter.setFont(self._small)
            painter.setPen(colours["faint"])
            painter.drawText(self._footer, _MIDDLE, self._hint())
            arrows = ("‹ " if view.earlier else "") + ("›" if view.later else "")
            painter.drawText(self._footer, Qt.AlignmentFlag.AlignRight, arrows)

    def _paint_syllables(self, painter: QPainter, colours: dict[str, QColor]) -> None:
        letters, place = self._painted.spaced()
        painter.setFont(self._medium)
        painter.setPen(colours["text"])
        caret = painter.fontMetrics().horizontalAdvance(letters[:place])
        line = self._syllables.adjusted(min(0, self._syllables.width() - caret), 0, 0, 0)
        painter.drawText(line, _MIDDLE, letters)
        painter.fillRect(line.left() + caret, line.top() + 2, 1, line.height() - 4, colours["mark"])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for number, cell in enumerate(self.cells):
            if event.button() == Qt.MouseButton.LeftButton and cell.contains(
                event.position().toPoint()
            ):
                self.picked.emit(number)
                return
