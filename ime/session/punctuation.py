"""Rules that apply key by key: punctuation, spacing, and which script is in use."""

from __future__ import annotations

import re

from ime.config.settings import Profile, Settings
from ime.languages.chinese import traditional as script
from ime.languages.chinese.text import HAN

CLOSERS = frozenset("।॥.|,?!;:)")
"""No space stands before these."""
_CHINESE_MARKS = dict(zip(",.?!:;()\\<>[]", "，。？！：；（）、《》【】", strict=True)) | {
    "^": "……",
    "_": "——",
}
_QUOTES = {'"': "“”", "'": "‘’"}
_DEVANAGARI = "\u0900-\u0963"
_ENDS_IN = {
    "zh": re.compile(f"[{HAN}][，。、？！：；“”‘’（）《》「」]{{0,2}}\\Z"),
    "hi": re.compile(f"[{_DEVANAGARI}][\u200c\u200d]?[।॥.|,?!]? ?\\Z"),
}
_ENDS_IN["tang"] = re.compile(f"[{HAN}][，。？！]?\n?\\Z")


def ends_in(language: str, text: str) -> bool:
    """Whether the text ends in this language. English and code are left alone."""
    return bool(_ENDS_IN[language].search(text[-4:]))


def profile_for(settings: Settings, text: str) -> Profile | None:
    """The profile for the script that the text ends in."""
    if ends_in("hi", text):
        return settings.profile_for("hi")
    if ends_in("zh", text) and settings.current.language != "tang":
        return settings.profile_for("zh", script.written_in(text[-12:]))
    return None


def starts_composition(language: str, character: str) -> bool:
    return character.isascii() and (
        character.isalpha() if language == "hi" else character.islower()
    )


def mark(language: str, character: str, before: str) -> str | None:
    """The punctuation that a key stands for, where that is not the key's own character."""
    if language == "hi":
        danda = character == "|" or (
            character == "." and re.search(f"[{_DEVANAGARI}] ?\\Z", before[-2:])
        )
        return "।" if danda else None
    if before[-1:].isascii() and before[-1:].isalnum() and character in ".,:_'":
        return None  # 3.14, 12:30, example.org
    if pair := _QUOTES.get(character):
        line = before.rpartition("\n")[2]
        return pair[line.rfind(pair[0]) > line.rfind(pair[1])]
    return _CHINESE_MARKS.get(character)
