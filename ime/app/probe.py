"""Prints what Qt finds on this desktop, for `ime doctor`."""

import json

from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from ime.ui import fonts

if __name__ == "__main__":
    application = QApplication([])
    found = {
        "platform": application.platformName(),
        "tray": QSystemTrayIcon.isSystemTrayAvailable(),
        "fonts": fonts.installed(),
        "font_packages": fonts.PACKAGES,
    }
    print(json.dumps(found))
