"""What the assistant needs of a language."""

from __future__ import annotations

import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import torch

from ime.core.candidate import Candidate, Conversion
from ime.lm.blend import Blend, Habits, Pool
from ime.lm.ngram import NGram
from ime.lm.predictor import Key, Predictor
from ime.lm.tables import largest

NGRAM_FILE = "ngram.npz"


class Language(ABC):
    NAME: ClassVar[str]
    WORD: ClassVar[re.Pattern[str]]
    GAP: ClassVar[str]
    """What stands between words."""
    WIDTH: ClassVar[int]
    """Of the search for the next word: as wide as a frame allows."""
    FEATURES: ClassVar[list[str]]
    """The names of what the re-ranker looks at."""

    def __init__(self, folder: Path, device: str) -> None:
        self.predictor = Predictor(folder, device)
        self.ngram = NGram.load(folder / NGRAM_FILE)
        self.blend = Blend.load(folder, self.FEATURES)
        self._lock = threading.RLock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One caller at a time, on one thread: the products are too small to gain from more."""
        with self._lock:
            threads = torch.get_num_threads()
            if threads > 1:
                torch.set_num_threads(1)
            try:
                yield
            finally:
                if threads > 1:
                    torch.set_num_threads(threads)

    @abstractmethod
    def key(self, text: str) -> Key:
        """What the network reads of the text."""

    @abstractmethod
    def pool(self, text: str, width: int, habits: Habits | None) -> Pool:
        """About `width` ways to finish the word at the end of the text."""

    @abstractmethod
    def predict(self, text: str, width: int, habits: Habits | None) -> Iterator[Candidate]:
        """Next words and completions, best first."""

    @abstractmethod
    def convert(
        self, text: str, letters: str, habits: Habits | None, fuzzy: frozenset[str]
    ) -> Iterator[Conversion]:
        """What the Latin letters after the text may spell, best first."""

    @abstractmethod
    def words(self, line: str) -> list[str]:
        """The tokens of a paragraph."""

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]:
        """Names that the tokens spell in pieces: where each starts, and the name."""
        return iter(())

    def spelling(self, word: str) -> str:
        """The Latin letters to find a word of the user's own under, if it needs any."""
        return ""

    def related(self, text: str) -> Iterator[Candidate]:
        """Words that could take the place of the last one."""
        return iter(())

    def ranked(self, text: str, width: int, habits: Habits | None) -> list[tuple[str, float]]:
        pool = self.pool(text, width, habits)
        chances = self.blend.probabilities(pool)
        return [(pool.endings[i], float(chances[i])) for i in largest(chances, len(chances))]
