"""Emoji and signs, by their Hindi and English names."""

from __future__ import annotations

from collections.abc import Sequence

from ime.languages.hindi.lexicon import FOLDER
from ime.languages.hindi.variants import plainest
from ime.lm import index

FILE = "symbols.npz"
"""By a name's plainest spelling: its symbols, with spaces between them."""


def named(letters: str, words: Sequence[str]) -> list[str]:
    table = index.shipped(FOLDER / FILE)
    rows = (row for name in (*words, letters.lower()) for row in table.values(plainest(name)))
    return list(dict.fromkeys(" ".join(rows).split()))
