"""Hindi text as the models see it."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from indicnlp.normalize.indic_normalize import DevanagariNormalizer
from indicnlp.tokenize.indic_tokenize import trivial_tokenize_indic

from ime.core.scripts import DEVANAGARI_WORD

_PIECE = re.compile(rf"({DEVANAGARI_WORD.pattern})|(\d+(?:[.,:/]\d+)*)|([A-Za-z]+)|(\S)")
_MARKS = {mark: mark for mark in "।,?!-():;%/"} | {
    **dict.fromkeys(".|॥॰", "।"),
    **dict.fromkeys("\"'“”‘’", '"'),
    **dict.fromkeys("–—", "-"),
}
STRAY_SIGN = re.compile(
    "(?<![क-ह\u093c])[\u093e-\u094d]|^[\u0901-\u0903\u093c]|[\u0901-\u0903\u094d][\u0901-\u0903]"
)
"""A vowel sign, virama or nasal mark with no letter to sit on."""
_normalizer = DevanagariNormalizer()


def normalise(word: str) -> str:
    """One spelling for every way of encoding a word: nukta forms, ZWJ and ZWNJ."""
    return unicodedata.normalize("NFC", _normalizer.normalize(word))


def tokens(line: str) -> list[str]:
    """Words and punctuation; one symbol stands for any number, one for any Latin word."""
    return [piece for token in trivial_tokenize_indic(line) for piece in _pieces(token)]


def paragraphs(text: str) -> list[str]:
    """The tokens of any number of paragraphs, with a break between them."""
    return [token for line in text.split("\n") for token in ("\n", *tokens(line))][1:]


def split_typed(text: str) -> tuple[str, str]:
    """The text before the word that is being typed, and that word as it stands."""
    typed = DEVANAGARI_WORD.match(text[::-1])
    return (text[: -typed.end()], text[-typed.end() :]) if typed else (text, "")


def rare_class(word: str) -> str:
    """What the network reads for a word that it does not know: the last letter tells the most."""
    return "~" + word[-1]


@lru_cache(maxsize=1 << 12)
def _pieces(token: str) -> tuple[str, ...]:
    pieces = []
    for word, number, latin, mark in _PIECE.findall(token):
        if word:
            pieces.append(normalise(word))
        elif number or latin:
            pieces.append("0" if number else "A")
        else:
            pieces.append(_MARKS.get(mark, "*"))
    return tuple(filter(None, pieces))
