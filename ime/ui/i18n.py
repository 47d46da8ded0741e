"""The language of the interface."""

from __future__ import annotations

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from ime.core import paths


def tr(text: str) -> str:
    return QCoreApplication.translate("ime", text)


def choose(interface: str) -> None:
    code = QLocale.system().name()[:2] if interface == "auto" else interface
    ours, qts = _translators()
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for translator, name, folder in (
        (qts, f"qtbase_{'zh_CN' if code == 'zh' else code}", qt_folder),
        (ours, f"ime_{code}", str(paths.RESOURCES / "translations")),
    ):
        QCoreApplication.removeTranslator(translator)
        if translator.load(name, folder):
            QCoreApplication.installTranslator(translator)


@cache
def _translators() -> tuple[QTranslator, QTranslator]:
    return QTranslator(), QTranslator()
