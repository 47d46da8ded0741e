"""The words before the caret and their counts, kept from key to key."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ime.lm.ngram import BREAK

_CLAUSES_KEPT = 1024
"""More than the longest context can hold, so that sliding along a text never cuts one twice."""


class Document(NamedTuple):
    """The finished clauses before the caret. Callers share it, and must not change it."""

    words: list[str]
    counts: Counter[str]


class DocumentReader:
    def __init__(self, tokenize: Callable[[str], list[str]], boundaries: str) -> None:
        """`boundaries` are marks that no token reaches back across."""
        self._boundaries = boundaries
        self._before_boundary = re.compile(f"(?=[{boundaries}])")
        self._tokenize = lru_cache(_CLAUSES_KEPT)(tokenize)
        self._finished, self._document = "", Document([BREAK], Counter([BREAK]))

    def split(self, text: str) -> tuple[Document, str]:
        """The finished clauses, and the text of the last one, from the mark that opens it."""
        finished = text[: max(0, *map(text.rfind, self._boundaries))]
        if finished != self._finished:
            clauses = map(self._tokenize, self._before_boundary.split(finished))
            words = [BREAK, *chain.from_iterable(clauses)]
            self._finished, self._document = finished, Document(words, Counter(words))
        return self._document, text[len(finished) :]

    def words(self, text: str) -> list[str]:
        """All the tokens of the text, after a break."""
        document, clause = self.split(text)
        return document.words + self._tokenize(clause)
