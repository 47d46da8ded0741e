"""Reads real messages in romanised Hindi, a word a line."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from ime.core.textfile import lines
from ime.languages.hindi.text import normalise
from ime.training.devanagari.words import is_word


class Typed(NamedTuple):
    before: str
    letters: str
    word: str
    in_full: str = ""
    """The letters as an annotator wrote them out."""


def read(path: Path) -> list[list[Typed]]:
    """The Hindi words of each message."""
    messages: list[list[Typed]] = [[]]
    before = ""
    for line in lines(path):
        if not line.strip() or line.startswith("# "):
            messages.append([])
            before = ""
            continue
        letters, _, in_full, word = line.split("\t")
        if is_word(word) and re.fullmatch("[a-z]+", letters):
            messages[-1].append(Typed(before, letters, normalise(word), in_full))
        before += (word if is_word(word) else letters) + " "
    return [message for message in messages if message]
