"""A notice above the text, where it does not stop the typing."""

from __future__ import annotations

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from ime.ui import messages
from ime.ui.i18n import tr


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.notice = messages.label()
        self.restore_button, self.close_button = QPushButton(), QPushButton()
        self.close_button.clicked.connect(self.hide)
        row = QHBoxLayout(self)
        row.addWidget(self.notice, 1)
        row.addWidget(self.restore_button)
        row.addWidget(self.close_button)
        self.restore_button.hide()
        self.hide()

    def announce(self, text: str) -> None:
        self.notice.setText(text)
        self.show()

    def retranslate(self) -> None:
        self.restore_button.setText(tr("&Restore"))
        self.close_button.setText(tr("&Got it"))
