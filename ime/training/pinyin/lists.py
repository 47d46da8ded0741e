"""Reads the word lists of the corpus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from pypinyin.contrib.tone_convert import to_normal, to_tone
from pypinyin.pinyin_dict import pinyin_dict
from pypinyin.style.bopomofo import converter

from ime.core import paths, textfile
from ime.languages.chinese.spellers.pinyin import VOWEL, as_typed
from ime.languages.chinese.traditional import to_simplified

Reading = tuple[str, ...]
SYMBOL_NAMES = paths.RESOURCES / "training/zh_symbols.tsv"
_CEDICT = re.compile(r"(\S+) (\S+) \[(.*?)\] /(.*)")
_NOT_MANDARIN = ("bong", "bun", "ceok", "ceon", "dim", "din", "tii", "wong", "yai")
"""The lists' few readings from other languages, which would pass slips off as pinyin."""
_ZHUYIN_TONES = re.compile("[ˊˇˋ˙]")


class Definition(NamedTuple):
    """A line of CC-CEDICT."""

    traditional: str
    simplified: str
    pinyin: str
    meaning: str


class TaiwanWord(NamedTuple):
    traditional: str
    simplified: str
    reading: Reading
    uses: int


@dataclass
class Lists:
    folder: Path

    def rows(self, name: str) -> Iterator[list[str]]:
        return textfile.rows(self.folder / name)

    @cached_property
    def cedict(self) -> list[Definition]:
        lines = map(_CEDICT.fullmatch, textfile.lines(self.folder / "cc-cedict.txt.xz"))
        return [Definition(*line.groups()) for line in lines if line and line[1] != "#"]

    @cached_property
    def taiwan(self) -> list[TaiwanWord]:
        syllables = _zhuyin_syllables()
        words = []
        for word, zhuyin, uses, _ in self.rows("zhuyin_mcbopomofo.tsv.xz"):
            sounds = _ZHUYIN_TONES.sub("", zhuyin).split()
            if all(sound in syllables for sound in sounds):
                said = tuple(syllables[sound] for sound in sounds)
                words.append(TaiwanWord(word, to_simplified(word), said, int(uses)))
        return words

    def surnames(self) -> dict[str, float]:
        """With each one's share of the people."""
        counts = {name: float(count) for name, count in self.rows("surnames.tsv.xz")}
        total = sum(counts.values())
        return {name: count / total for name, count in counts.items()}


def reading(written: str) -> Reading:
    """The syllables of pinyin that has spaces between them, as typed. A faulty one is empty."""
    return tuple(map(_syllable, written.split()))


@cache
def _syllable(written: str) -> str:
    return "" if (typed := as_typed(written)) in _NOT_MANDARIN else typed


def _zhuyin_syllables() -> dict[str, str]:
    known = {to_normal(s) for readings in pinyin_dict.values() for s in readings.split(",")}
    return {
        _ZHUYIN_TONES.sub("", converter.to_bopomofo(to_tone(syllable + "1"))): syllable
        for syllable in sorted(known, reverse=True)
        if VOWEL.search(syllable) and syllable not in _NOT_MANDARIN
    }


def symbol_names() -> dict[str, list[str]]:
    """Our own list of everyday names, and their symbols."""
    return {name: symbols.split() for name, symbols in textfile.rows(SYMBOL_NAMES)}
