"""Turns the user's text into counts, leaving out what looks private and what was forgotten."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Protocol

from ime.personal import forgetting, secrets
from ime.personal.store import SPELLED, WRITTEN

_LISTED_USES = 3
"""What an entry of a word list counts for: enough to be offered at once."""
LONGEST_WORD = 30
"""Anything longer is a key held down, or text without its spaces."""
_LONGEST_ASSEMBLED = 8
"""Characters. More that are put together from picks are a sentence, and no word."""
_START = ["\n"]


class Tokenizer(Protocol):
    """See `LanguageModel`."""

    def words(self, line: str) -> list[str]: ...

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]: ...

    def spelling(self, word: str) -> str: ...

    def reading(self, word: str, code: str) -> str: ...

    def converts(self, letters: str, word: str) -> bool: ...


@dataclass
class Counts:
    tokenizer: Tokenizer
    language: str = ""
    forgotten: Set[int] = frozenset()
    grams: Counter[tuple[str, str]] = field(default_factory=Counter)
    left_out: list[str] = field(default_factory=list)
    """The tokens that had a part in a forgotten word."""

    def add_text(self, text: str, before: str = "") -> None:
        """`before` only serves to judge the text."""
        history = _START
        lead = self.tokenizer.words(before.rpartition("\n")[2]) if self.forgotten else []
        for sentence, private in [*secrets.sentences(text, before), ("\n", False)]:
            if sentence == "\n":
                self.grams["", "\n"] += 1
                history, lead = _START, []
                continue
            words = self.tokenizer.words(sentence)
            if private or max(map(len, words), default=0) > LONGEST_WORD:
                history = _START
            else:
                history = self._add_sentence(history, words, lead)
            lead = []

    def add_entry(self, word: str, letters: str) -> None:
        """A word of a list, and what the list says is typed for it, if it does."""
        self.grams["", ""] += _LISTED_USES
        self.grams["", word] += _LISTED_USES
        if letters:
            self.grams[SPELLED + letters, word] += _LISTED_USES

    def add_spelling(self, letters: str, word: str, form: str = "") -> None:
        """A conversion that the user preferred, in the text that was added.

        `form` is the word as they wrote it, where their script has several.
        """
        is_piece = any(token in word or word in token for token in self.left_out)
        if not word or is_piece or self.is_forgotten(word):
            return
        in_full = self.tokenizer.spelling(word) if len(word) <= _LONGEST_ASSEMBLED else ""
        for spelling in filter(None, {letters, in_full}):
            self.grams[SPELLED + spelling, word] += 1
        if in_full:  # a new word, which the text counts only in pieces
            self.grams["", word] = self.grams["", word] or 1
        if form:
            self.grams[WRITTEN + word, form] += 1

    def is_forgotten(self, word: str) -> bool:
        return bool(forgetting.covered(self.language, [word], self.forgotten))

    def _add_sentence(self, history: list[str], words: list[str], lead: list[str]) -> list[str]:
        """Returns the history after it. `lead` is the sentence's start, which was added before."""
        covered = forgetting.covered(self.language, lead + words, self.forgotten)
        if not covered:
            return self._add_words(history, words)
        for is_covered, run in groupby(enumerate(words, len(lead)), lambda w: w[0] in covered):
            tokens = [token for _, token in run]
            if is_covered:
                self.left_out += tokens
            history = _START if is_covered else self._add_words(history, tokens)
        return history

    def _add_words(self, history: list[str], words: list[str]) -> list[str]:
        grams, row = self.grams, [*history, *words]
        grams["", ""] += len(words)
        grams.update([("", word) for word in words])
        grams.update(zip(row[len(history) - 1 :], words, strict=False))
        grams.update(zip(map("\t".join, pairwise(row)), row[2:], strict=False))
        for start, word in self.tokenizer.new_words(words):
            if word != words[start]:  # it was counted only in pieces
                grams["", word] += 1
                grams[row[len(history) + start - 1], word] += 1
            if spelling := self.tokenizer.spelling(word):
                grams[SPELLED + spelling, word] += 1
        return row[-2:]
