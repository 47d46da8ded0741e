"""The one table of languages."""

from __future__ import annotations

from ime.core import limits
from ime.languages.chinese.language import CHINESE, TANG
from ime.languages.chinese.spellers import shuangpin
from ime.languages.hindi.language import HINDI
from ime.languages.language import Language
from ime.languages.spelling import NO_SHUANGPIN

LANGUAGES: dict[str, Language] = {language.code: language for language in (CHINESE, HINDI, TANG)}
DEFAULT = CHINESE
BASES = [language for language in LANGUAGES.values() if language.base is language]
"""Those that have learned words and an input method of their own."""
FUZZY_PAIRS = [pair for language in BASES for pair in language.fuzzy_pairs]
SHUANGPIN = [NO_SHUANGPIN, *shuangpin.layouts()]


def by_code(code: str) -> Language:
    limits.check_choice("language", code, LANGUAGES)
    return LANGUAGES[code]


def of_word(word: str) -> Language:
    """By its script."""
    return next((language for language in BASES if language.word.search(word)), DEFAULT)
