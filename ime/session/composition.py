"""The Latin letters that are being converted."""

from __future__ import annotations

from ime.core import limits
from ime.core.candidate import Candidate
from ime.languages.language import Language


class Composition:
    def __init__(self) -> None:
        self.letters = ""

    def __bool__(self) -> bool:
        return bool(self.letters)

    def accepts(self, character: str, language: Language) -> bool:
        return len(self.letters) < limits.LETTERS and language.composes(character, self.letters)

    def insert(self, character: str) -> None:
        self.letters += character

    def backspace(self) -> None:
        self.letters = self.letters[:-1]

    def choose(self, candidate: Candidate) -> str:
        """Keep the letters that a conversion leaves, and return those that it used."""
        used = self.letters[: len(self.letters) - candidate.pending]
        self.letters = self.letters[len(used) :]
        return used.strip("'")

    def clear(self) -> str:
        """Returns the letters that there were."""
        letters, self.letters = self.letters, ""
        return letters
