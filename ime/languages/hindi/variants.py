"""Tells the accepted spellings of one word, such as गई and गयी, from different words."""

from __future__ import annotations

import re
from functools import lru_cache

_OPTIONAL = re.compile("\u093c|[\u094d\u0903]$")
"""The nukta, and a virama or visarga at the end."""
_NASAL = re.compile("\u0901|[ङञणन]\u094d(?=[क-घच-झट-ढत-धशस])|म\u094d(?=[प-भ])")
_GLIDE = re.compile("(?<=[^\u094d])य([ेी])")
_VOWELS = {"े": "ए", "ी": "ई"}
_ENGLISH_O = str.maketrans("ऑॉ", "आा")
_ENDING = re.compile("(?<=..)(?:िय)?[ा-ौएईओ]+\u0902?$")


@lru_cache(1 << 10)
def plainest(word: str) -> str:
    """The same for all accepted spellings of a word. It need not be one of them."""
    word = _NASAL.sub("\u0902", _OPTIONAL.sub("", word)).translate(_ENGLISH_O)
    return _GLIDE.sub(lambda glide: _VOWELS[glide[1]], word)


def stem(word: str) -> str:
    """The same for most spellings and inflections of a word."""
    return _ENDING.sub("", plainest(word))
