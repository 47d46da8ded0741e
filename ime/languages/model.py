"""What the pipeline asks of a language's models."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from ime.core import limits
from ime.core.arrays import largest
from ime.core.candidate import Candidate
from ime.languages.spelling import Spelling
from ime.lm import ngram
from ime.lm.blend import Blend, Pool
from ime.lm.evidence import UserModel
from ime.lm.predictor import REMEMBERED, Predictor, Prefix

_POOLS_KEPT = 16
"""Each key of a phrase asks again what follows its words, and a pick asks what was read ahead."""


class LanguageModel(ABC):
    predictor: Predictor
    lock: threading.RLock
    """Hold it while asking, and while reading the answer: a model keeps state between keys."""
    beam: int
    """The width of the search for the next word."""

    @abstractmethod
    def prefix(self, text: str) -> Prefix:
        """What the network reads of the text."""

    @abstractmethod
    def predict(self, text: str, beam: int, user: UserModel | None) -> Iterator[Candidate]:
        """Next words and completions, best first."""

    @abstractmethod
    def convert(
        self, text: str, letters: str, user: UserModel | None, spelling: Spelling
    ) -> Iterator[Candidate]:
        """What the Latin letters after the text may spell, best first."""

    @abstractmethod
    def words(self, line: str) -> list[str]:
        """The tokens of a paragraph. It needs no lock."""

    def read_ahead(self, text: str) -> None:  # noqa: B027
        """Use the pause after a key to do what would make a later key slow."""

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]:
        """Names that the model lacks: the token where each starts, and the name."""
        return iter(())

    def listed_under(self, word: str, shortcut: str) -> list[str]:
        """The keys that find a word of the user's list: in full, and perhaps by its initials."""
        return []

    def spelling(self, word: str) -> str:
        """The key to find a word of the user's own under, if it needs any."""
        return ""

    def initials(self, word: str) -> str:
        """A shorter key for such a word, if the language has one."""
        return "".join(self.listed_under(word, "")[1:])

    def spelled_out(self, letters: str, spelling: Spelling) -> str:
        """The letters under which the user's choice for these keys is kept."""
        return letters.lower()

    def reading(self, word: str, code: str) -> str:
        """The letters that a word list's code stands for. Empty if it does not spell the word."""
        letters = code.replace(" ", "")
        is_tag = letters.isupper()  # such as NNP
        return letters.lower() if letters.isascii() and letters.isalpha() and not is_tag else ""

    def converts(self, letters: str, word: str) -> bool:
        """Whether the model needs no help to find the word under these letters."""
        return False

    def set_phrases(self, text: str) -> Iterator[Candidate]:
        """The rest of idioms, sayings and verse that the text ends in the start of."""
        return iter(())

    def corrections(self, text: str, user: UserModel | None) -> Iterator[Candidate]:
        """What the last word may be a misspelling of, best first."""
        return iter(())

    def related(self, text: str) -> Iterator[Candidate]:
        """Words that could take the place of the last one."""
        return iter(())


class BlendedModel(LanguageModel):
    """Predicts words by a blend of the network, an n-gram, the document and the user's counts."""

    FEATURES: ClassVar[list[str]]
    """The names of what the re-ranker looks at."""
    READ: ClassVar[tuple[int, int]]
    """The least and the most tokens that the network reads. A cold start pays for each."""
    REMEMBERED: ClassVar[int] = REMEMBERED

    def __init__(self, folder: Path, device: str) -> None:
        self.predictor = Predictor(folder, device, self.REMEMBERED)
        self.ngram = ngram.NGram.load(folder / ngram.FILE)
        self.blend = Blend.load(folder, self.FEATURES)
        self.lock = threading.RLock()
        self._pools: dict[tuple[str, int, object], Pool] = {}

    @abstractmethod
    def network_tokens(self, text: str) -> Sequence[str]:
        """The end of the text in the network's tokens."""

    def prefix(self, text: str) -> Prefix:
        return self.predictor.context(self.network_tokens(text), *self.READ)

    def read_ahead(self, text: str) -> None:
        self.predictor.read_ahead(self.network_tokens(text), *self.READ)

    @abstractmethod
    def pool(self, text: str, beam: int, user: UserModel | None) -> Pool:
        """About twice `beam` ways to finish the word at the end of the text."""

    def ranked(self, text: str, beam: int, user: UserModel | None) -> dict[str, float]:
        """The pool's endings and their probabilities, best first."""
        question = text[-limits.CONTEXT :], beam, user and user.version()
        pool = self._pools.pop(question, None) or self.pool(question[0], beam, user)
        self._pools[question] = pool
        if len(self._pools) > _POOLS_KEPT:
            del self._pools[next(iter(self._pools))]
        probabilities = self.blend.probabilities(pool)
        order = largest(probabilities, len(probabilities))
        endings = [pool.endings[i] for i in order.tolist()]
        return dict(zip(endings, probabilities[order].tolist(), strict=True))
