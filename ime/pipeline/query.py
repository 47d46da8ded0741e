"""The one question that the product answers, with all that is needed to answer it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from ime.core.candidate import Candidate
from ime.languages.language import Language
from ime.languages.spelling import Spelling
from ime.personal.phrases import Phrase

if TYPE_CHECKING:
    from ime.languages.model import LanguageModel
    from ime.lm.evidence import UserModel


class Kind(Enum):
    PREDICT = auto()
    CONVERT = auto()
    KEEP = auto()
    """Letters that are no word, such as the end of a web address."""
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
    spelling: Spelling
    beam: int
    phrases: bool
    page_size: int
    user: UserModel | None = None
    forgotten: Set[int] = frozenset()
    """The digests of words that must not be offered."""
    own_phrases: Sequence[Phrase] = ()
    """Those of the user's list that the letters stand for."""


Source = Callable[[Query], Iterator[Candidate]]
Filter = Callable[[Query, Iterator[Candidate]], Iterator[Candidate]]
