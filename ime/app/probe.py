"""Prints what Qt finds on this desktop, for `ime doctor`."""

import json

from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from ime.ui import fonts

if __name__ == "__main__":
    application = QApplication([])
    print(
        json.dumps(
            [application.platformName(), QSystemTrayIcon.isSystemTrayAvailable(), fonts.installed()]
        )
    )
