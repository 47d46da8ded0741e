"""Fonts for both scripts. Left to itself, Qt shows Chinese in a Japanese face."""

from __future__ import annotations

from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication

PACKAGES = {"Chinese": "fonts-noto-cjk", "Devanagari": "fonts-lohit-deva"}
"""On Debian, for each script."""
_SIMPLIFIED = ["Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC"]
_TRADITIONAL = ["Noto Sans CJK TC", "Microsoft JhengHei", "PingFang TC"]
_DEVANAGARI = ["Noto Sans Devanagari", "Lohit Devanagari", "Nirmala UI", "Kohinoor Devanagari"]


def font(points: float, script: str = "simplified") -> QFont:
    chosen = QFont(QGuiApplication.font())
    chinese = _TRADITIONAL if script == "traditional" else _SIMPLIFIED
    chosen.setFamilies(
        [chosen.family(), *filter(QFontDatabase.hasFamily, [*chinese, *_DEVANAGARI])]
    )
    chosen.setPointSizeF(points)
    return chosen


def installed() -> dict[str, str]:
    """A family for each script, or nothing where there is none."""
    systems = QFontDatabase.WritingSystem
    wanted = {
        "Chinese": (_SIMPLIFIED, systems.SimplifiedChinese),
        "Devanagari": (_DEVANAGARI, systems.Devanagari),
    }
    return {
        script: [*filter(QFontDatabase.hasFamily, named), *QFontDatabase.families(system), ""][0]
        for script, (named, system) in wanted.items()
    }
