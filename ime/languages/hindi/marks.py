"""The mark that each key writes in romanised Hindi."""

from __future__ import annotations

import re

from ime.core.scripts import DEVANAGARI_WORD
from ime.languages.hindi import abbreviations

DANDA, DOUBLE_DANDA = "।", "॥"
_LOOKED_AT = 100
"""Characters of the line, to tell its language."""
_LAST_WORDS = re.compile(r"(?:(?P<earlier>[^\s(\"'.]+\.?) ?)??(?P<word>[^\s(\"'./-]*) ?\Z")
_ENDS_IN_ASCII = re.compile(r"[A-Za-z0-9०-९] ?\Z")
_KEEPS_FULL_STOP = re.compile(
    r"(?:^|[:।])\s*\d{1,3}(?:\.\d+)*\Z"  # the number of an item in a list
    r"|(?:[A-Za-z0-9']+[,:]? ){3}[A-Za-z']+\Z"  # a sentence in English
    r"|\b(?:[A-Za-z]|Dr|Mrs?|Ms|No|Rs|Ltd|Pvt|etc)\Z"
    r"|[.?!,:;।॥] ?\Z"
)


def written(character: str, before: str, following: str) -> str:
    """`following` is the next key's character, if there is one yet."""
    if character == "|":
        if before.endswith(DOUBLE_DANDA):  # the key before has written both strokes
            return ""
        return DOUBLE_DANDA if following == "|" else DANDA
    if character == "." and _ends_sentence(_line(before), following):
        return DANDA
    return character


def waits(character: str, before: str) -> bool:
    """`500.` may go on as 500.25, or may end a sentence."""
    line = _line(before)
    return character == "." and bool(_ENDS_IN_ASCII.search(line)) and _ends_sentence(line, "")


def abbreviation(letters: str, before: str) -> str:
    """With its full stop. Empty if the letters are not one."""
    earlier = _line(before).rstrip(" ").rpartition(" ")[2]
    meant = abbreviations.meant(letters, "" if earlier.endswith((*"।?!:(", "..")) else earlier)
    return meant + "." if meant else ""


def _line(before: str) -> str:
    return before[-_LOOKED_AT:].rpartition("\n")[2]


def _ends_sentence(line: str, following: str) -> bool:
    if following == "." or not DEVANAGARI_WORD.search(line) or _KEEPS_FULL_STOP.search(line):
        return False
    if _ENDS_IN_ASCII.search(line):
        is_number = line[-1].isdigit()
        return not (following.isdigit() if is_number else following.isalnum())
    last = _LAST_WORDS.search(line)
    return not (
        last and abbreviations.takes_full_stop(last["word"], last["earlier"] or "", following)
    )
