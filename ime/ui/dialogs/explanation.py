"""Draws an explanation: the attention at each pass, and the tree of associations."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QVBoxLayout

from ime.core.errors import ImeError
from ime.ui import fonts
from ime.ui.i18n import tr

if TYPE_CHECKING:
    from ime.pipeline.explanation import Branch, Explanation

_MARGIN, _ROW, _LEAF, _STEP = 24, 44, 30, 250
_INK, _FAINT, _RED = QColor("#1b1f27"), QColor("#687080"), QColor("#d2372c")
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class ExplanationDialog(QDialog):
    def __init__(self, explanation: Explanation) -> None:
        super().__init__()
        self.setWindowTitle(tr("Explanation"))
        label = QLabel(pixmap=QPixmap.fromImage(draw(explanation)))
        label.setAccessibleName("\n".join(explanation.lines()))
        QVBoxLayout(self).addWidget(label)


def save(explanation: Explanation, path: Path) -> None:
    """Needs no display."""
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _application = QGuiApplication.instance() or QGuiApplication(["ime", *platform])
    if not draw(explanation).save(str(path), "PNG"):  # type: ignore[call-overload]
        raise ImeError(f"Cannot write {path}.")


def draw(explanation: Explanation) -> QImage:
    cell = 44 if max(map(len, explanation.tokens)) < 3 else 76
    tree_top = _MARGIN + _ROW * (len(explanation.passes) + 2)
    width = max(_MARGIN + 80 + cell * len(explanation.tokens) + 520, 4 * _STEP)
    image = QImage(
        width, tree_top + _LEAF * _leaves(explanation.tree) + _MARGIN, QImage.Format.Format_RGB32
    )
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _write(
            painter,
            QRectF(_MARGIN, _MARGIN, width, _ROW),
            tr("Attention and leading tokens at each pass"),
            13,
        )
        for number, step in enumerate(explanation.passes, 1):
            x, y = _MARGIN + 80, _MARGIN + _ROW * number
            _write(painter, QRectF(_MARGIN, y, 80, _ROW), tr("Pass {}").format(number), 11, _FAINT)
            for token, weight in zip(explanation.tokens, step.attention, strict=True):
                box = QRectF(x, y + 2, cell - 3, _ROW - 4)
                painter.fillRect(
                    box, QColor(_RED.red(), _RED.green(), _RED.blue(), round(12 + 230 * weight))
                )
                _write(painter, box, token, 13, align=Qt.AlignmentFlag.AlignCenter)
                x += cell
            for place, (token, probability) in enumerate(step.leaders):
                _write(
                    painter,
                    QRectF(x + 20 + 122 * place, y, 122, _ROW),
                    f"{token} {probability:.3f}",
                    12,
                    _INK if place else _RED,
                )
        _write(
            painter, QRectF(_MARGIN, tree_top - _ROW, width, _ROW), tr("Recursive association"), 13
        )
        _node(painter, "".join(explanation.tokens[-1:]), explanation.tree, _MARGIN, tree_top)
    return image


def _leaves(branches: list[Branch]) -> int:
    return sum(_leaves(branch.branches) for branch in branches) or 1


def _node(painter: QPainter, word: str, branches: list[Branch], x: int, top: int) -> None:
    middle = top + _LEAF * _leaves(branches) / 2
    _write(painter, QRectF(x, middle - _LEAF / 2, _STEP, _LEAF), word, 13)
    start = QPointF(x + painter.fontMetrics().horizontalAdvance(word) + 8, middle)
    for branch in branches:
        height = _LEAF * _leaves(branch.branches)
        end = QPointF(x + _STEP - 60, top + height / 2)
        path = QPainterPath(start)
        path.cubicTo(start + QPointF(50, 0), end - QPointF(50, 0), end)
        painter.strokePath(path, QPen(_FAINT, 1 + 4 * branch.probability))
        _write(
            painter,
            QRectF(end.x() + 6, end.y() - _LEAF / 2, 54, _LEAF),
            f"{branch.probability:.3f}",
            10,
            _RED,
        )
        _node(painter, branch.word, branch.branches, x + _STEP, top)
        top += height


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    points: int,
    colour: QColor = _INK,
    align: Qt.AlignmentFlag = _LEFT,
) -> None:
    painter.setFont(fonts.font(points))
    painter.setPen(colour)
    painter.drawText(box, align, text)
