"""The Chinese mark that each key writes."""

from __future__ import annotations

import re

from ime.core.scripts import HAN_RUN

_MARKS = dict(zip(",.?!:;()\\<>[]`$~", "，。？！：；（）、《》【】·￥～", strict=True))
_MARKS |= {"^": "……", "_": "——"}
_QUOTES = {'"': ("“", "”"), "'": ("‘", "’")}
_TAIWAN_QUOTES = {'"': ("「", "」"), "'": ("『", "』")}
_WITHIN_NUMBERS = (".", ",", ":")
_ENDS_IN_ASCII = re.compile(r"[A-Za-z0-9]\Z")
_LIST_NUMBER = re.compile(r"(?:^|[：；。])\s*(?:\d{1,3}(?:\.\d+)*|[A-Za-z])\Z")
_ENGLISH_SENTENCE = re.compile(r"(?:[A-Za-z0-9']+[,:]? ){3}[A-Za-z0-9']+\Z")
_LOOKED_AT = 100
"""Characters of the line, to tell its language."""


def written(character: str, before: str, following: str, taiwan: bool) -> str:
    line = before.rpartition("\n")[2]
    after_ascii = bool(_ENDS_IN_ASCII.search(line[-1:]))
    if character in _QUOTES:
        opening, closing = (_TAIWAN_QUOTES if taiwan else _QUOTES)[character]
        if line.rfind(opening) > line.rfind(closing):
            return closing
        return character if character == "'" and line[-1:].isalpha() and after_ascii else opening
    if (taiwan and character == "$") or (after_ascii and character == "_"):
        return character
    if after_ascii and character in _WITHIN_NUMBERS and _stays(character, line, following):
        return character
    return _MARKS.get(character, character)


def depends_on_next(character: str, before: str) -> bool:
    """`3.` may go on as 3.14, or may end a sentence."""
    if character not in _WITHIN_NUMBERS or not _ENDS_IN_ASCII.search(before[-1:]):
        return False
    return len({written(character, before, following, False) for following in ("", "1", "a")}) > 1


def _stays(character: str, line: str, following: str) -> bool:
    """Whether a mark after a digit or a Latin letter is that of a number, a list or English."""
    line = line[-_LOOKED_AT:]
    if line[-1].isdigit() and following.isdigit():
        return True
    if _ENGLISH_SENTENCE.search(line) or (character == "." and _LIST_NUMBER.search(line)):
        return True
    # With no Chinese in the line yet, it takes pinyin after the mark to make the sentence Chinese.
    return not HAN_RUN.search(line) and (character == "." or not following.isalpha())
