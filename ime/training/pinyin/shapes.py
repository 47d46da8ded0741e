"""Builds the table of characters by their parts and by their strokes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from ime.lm.index import Index
from ime.training.pinyin.frequencies import Frequencies
from ime.training.pinyin.lists import Lists
from ime.training.pinyin.readings import Readings

_NAMES = {
    "氵": "shui", "冫": "shui bing", "亻": "ren", "彳": "ren chi", "扌": "shou", "忄": "xin",
    "艹": "cao", "艸": "cao", "宀": "bao mian", "辶": "zhi zou", "辵": "zhi zou", "阝": "er",
    "讠": "yan", "钅": "jin", "饣": "shi", "纟": "si", "糸": "si", "糹": "si", "犭": "quan",
    "礻": "shi", "衤": "yi", "刂": "dao", "灬": "huo", "疒": "bing", "囗": "kou", "攵": "wen",
    "丶": "dian", "丿": "pie", "丨": "shu", "罒": "si", "⺮": "zhu", "𥫗": "zhu",
}  # fmt: skip
"""What people call the parts that are no characters in use."""
_COMMON_READING, _MOST_SPELLINGS = 0.2, 8
_LAST_IN_FONTS = "\uffff"
"""Past it are characters that few fonts have. Only those with a known reading are kept."""


def build(others: Lists, readings: Readings, frequencies: Frequencies, path: Path) -> None:
    rows = [(code, character) for character, code, *_ in others.rows("stroke.dict.yaml")]
    for character, *ways in others.rows("chaizi.txt"):
        rows += [(code, character) for way in ways for code in _spellings(way.split(), readings)]
    characters = {c for _, c in rows if c <= _LAST_IN_FONTS or c in frequencies}
    ordered = sorted(characters, key=lambda c: (-frequencies.get(c, 0), c < "\u4e00", c))
    ranked = {character: f"{rank:05}{character}" for rank, character in enumerate(ordered)}
    Index.write(path, ((code, ranked[c]) for code, c in rows if c in ranked and len(c) == 1))


def _spellings(parts: list[str], readings: Readings) -> Iterator[str]:
    def names(part: str) -> list[str]:
        weights = readings.characters.get(part, {})
        return _NAMES.get(part, "").split() or [s for s in weights if weights[s] >= _COMMON_READING]

    if len(parts) > 1:
        yield from map("".join, islice(product(*map(names, parts)), _MOST_SPELLINGS))
