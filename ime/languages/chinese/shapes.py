"""Finds a character by its parts (`uniuniuniu` is 犇) or by its strokes (`uhspn` is 木)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ime.core.candidate import Candidate
from ime.languages.chinese.lexicon import FOLDER
from ime.lm import index

KEY = "u"
FILE = "shapes.npz"
"""By the pinyin of its parts and by its strokes: a character, after its rank among all."""
_UNFINISHED_FROM = 5
"""Letters. Fewer are the start of thousands of characters, so they must be the whole of one."""
_DOT = str.maketrans("d", "n")
"""A dot counts as a stroke that falls to the right."""


def among(words: Iterator[Candidate], letters: str, codes: Sequence[str]) -> Iterator[Candidate]:
    """The characters that the codes describe come first, unless the letters are a word: U盘."""
    characters = [Candidate(c, len(letters), verbatim=True) for c in _described(codes)]
    if characters:
        for best in islice(words, 1):
            is_english = len(best.breaks) == 1 and letters.islower()
            is_word = is_english or (len(best.text) == 2 and not best.guessed)
            characters.insert(0 if is_word else len(characters), replace(best, probability=0.0))
        words = (replace(word, probability=0.0) for word in words)
    yield from characters
    yield from words


def _described(codes: Sequence[str]) -> list[str]:
    """Whole descriptions first, and among equals the commoner character."""
    found = []
    for code in dict.fromkeys(code.replace("'", "") for code in codes):
        if not code.strip("hspndz"):
            code = code.translate(_DOT)
        if len(code) >= _UNFINISHED_FROM:
            found += [
                (key != code, value) for key, value in index.shipped(FOLDER / FILE).starting(code)
            ]
        elif code:
            found += [(False, value) for value in index.shipped(FOLDER / FILE).values(code)]
    return list(dict.fromkeys(value[-1] for _, value in sorted(found)))
