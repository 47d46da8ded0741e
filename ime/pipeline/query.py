"""The one question that the product answers, with all that is needed to answer it."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from ime.core import limits
from ime.core.candidate import Candidate
from ime.languages.language import Language

if TYPE_CHECKING:
    from ime.languages.model import LanguageModel
    from ime.lm.evidence import UserModel

_LETTERS = string.ascii_letters + "'"


class Kind(Enum):
    PREDICT = auto()
    CONVERT = auto()
    RELATED = auto()


@dataclass(frozen=True)
class Query:
    kind: Kind
    language: Language
    model: LanguageModel
    text: str
    """The end of the text before the caret, in the script that the model knows."""
    letters: str
    """To convert. They come after `text`."""
    script: str | None
    """The script that candidates are shown in."""
    fuzzy: frozenset[str]
    beam: int
    phrases: bool
    user: UserModel | None = None
    forgotten: Set[int] = frozenset()
    """The digests of words that must not be offered."""


Source = Callable[[Query], Iterator[Candidate]]
Filter = Callable[[Query, Iterator[Candidate]], Iterator[Candidate]]


def trailing_letters(text: str) -> str:
    """The Latin letters that the text ends in, with any apostrophes after the first."""
    tail = text[-limits.CONTEXT :]  # so that a long document is not copied
    if not tail.rstrip(_LETTERS):
        tail = text
    return tail[len(tail.rstrip(_LETTERS)) :].lstrip("'")
