"""Finds the user's own words by any romanisation, under a key that all of those share."""

from __future__ import annotations

from itertools import groupby

from ime.lm.evidence import UserModel

_CLASSES = {
    "k": "kcqsxकखचछशषस",
    "g": "gjzगघजझ",
    "t": "tटठतथ",
    "d": "drडढदधरऋृ",
    "p": "pfपफ",
    "l": "lलळ",
}
"""Coarse, so that no spelling falls into two. Vowels, nasals, h, y, v and b come and go."""
_CLASS_OF = {letter: name for name, letters in _CLASSES.items() for letter in letters}
_LENGTH = 4
_MARK = "~"
"""So that no letters that can be typed are the key itself."""
_MOST = 200
"""Words under one key that are tried. Only a dictionary that was learned has more."""
_SETTLED = 0.6
"""The strength of a word that was written twice, or listed."""


def key(word: str) -> str:
    """Of a word in Devanagari or in small Latin letters. Users' stores hold these."""
    classes = (_CLASS_OF[letter] for letter in word if letter in _CLASS_OF)
    return _MARK + "".join(name for name, _ in groupby(classes))[:_LENGTH]


def sounding_like(letters: str, user: UserModel | None) -> list[str]:
    found = sorted(user.spelled([key(letters)]), key=lambda row: -row[2]) if user else []
    return list(dict.fromkeys(word for _, word, _ in found[:_MOST]))


def is_settled(word: str, user: UserModel | None) -> bool:
    found = user.spelled([key(word)]) if user else []
    return any(own == word and strength > _SETTLED for _, own, strength in found)
