"""Chinese text as the models see it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from ime.core.scripts import HAN

LATIN = "A"
"""The token for any run of Latin letters."""
_MARKS = "\n，。、？！：；“”（）《》…—·%-/"
_FULL_WIDTH = str.maketrans(",.?!:;()「」『』％．", "，。？！：；（）“”“”%。")
_FOLDS = [
    (
        re.compile(r"[A-Za-zＡ-Ｚａ-ｚ](?:[A-Za-zＡ-Ｚａ-ｚ0-9 ._/'-]*[A-Za-zＡ-Ｚａ-ｚ0-9])?"),
        LATIN,
    ),
    (re.compile(r"(?<!\d)(?:19|20)\d\d(?![\d.])"), "Y"),
    (re.compile(r"\d+(?:[.,:]\d+)*"), "0"),
    (re.compile(r"[^\S\n]+"), ""),
]
_OTHER = re.compile(f"[^{HAN}{re.escape(_MARKS)}AY0]+")
_PIECE = re.compile(f"([{HAN}]+)|(.)", re.DOTALL)


def fold(text: str) -> str:
    """Keep Han characters and punctuation; one symbol stands for each run of anything else."""
    for pattern, symbol in _FOLDS:
        text = pattern.sub(symbol, text)
    return _OTHER.sub("*", text.translate(_FULL_WIDTH))


def words(folded: str, cut: Callable[[str], Iterable[str]]) -> list[str]:
    """Split folded text, leaving the runs of Han characters to `cut`."""
    found: list[str] = []
    for run, symbol in _PIECE.findall(folded):
        found += cut(run) if run else [symbol]
    return found
