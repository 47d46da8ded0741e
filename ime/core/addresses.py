"""Recognises web and mail addresses as they are being typed."""

from __future__ import annotations

import re

_NAME = "[A-Za-z0-9][A-Za-z0-9_+-]*"
_DOTTED = rf"{_NAME}(?:\.{_NAME})*"
_PART = r"[A-Za-z0-9._~:/?#@!$&*+=%-]"
_BEGUN = re.compile(rf"(?i:\b(?:(?:https?|s?ftp|mailto):|www\.|[a-z]+://))|{_DOTTED}@")
_DOMAIN = re.compile(rf"{_DOTTED}\.(?:com|org|net|gov|io|cn)")
"""Of the many endings, those that are common, and are no word in pinyin or in Hindi."""
_AT_END = re.compile(f"{_PART}+\\Z")
_LONGEST = 200


def begins(keys: str) -> bool:
    """Whether these keys have just shown themselves to be the start of an address."""
    return bool(_BEGUN.fullmatch(keys))


def is_domain(keys: str) -> bool:
    return bool(_DOMAIN.fullmatch(keys))


def may_hold(character: str) -> bool:
    return bool(re.fullmatch(_PART, character))


def ends_in_one(text: str) -> bool:
    run = _AT_END.search(text[-_LONGEST:])
    return bool(run and (_BEGUN.search(run[0]) or is_domain(run[0].rpartition(":")[2])))
