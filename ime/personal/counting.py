"""Turns the user's text into counts, leaving out what looks private and what was forgotten."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Protocol

from ime.personal import forgetting, secrets
from ime.personal.store import SENTENCE, SPELLED, WRITTEN

_LISTED_USES = 3
"""What an entry of a word list counts for: enough to be offered at once."""
LONGEST_WORD = 30
"""Anything longer is a key held down, or text without its spaces."""
_LONGEST_ASSEMBLED = 8
"""Characters. More that are put together from picks are a sentence, and no word."""
_SENTENCE_TOKENS = range(5, 61)
"""A shorter sentence comes back word by word, and a longer one would not fit a popup."""
_BY_INITIALS = 0.15
"""What a use of a name counts for under its initials, which stand for many other words too."""
_START = ["\n"]


class Tokenizer(Protocol):
    """See `LanguageModel`."""

    def words(self, line: str) -> list[str]: ...

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]: ...

    def spelling(self, word: str) -> str: ...

    def initials(self, word: str) -> str: ...

    def reading(self, word: str, code: str) -> str: ...

    def converts(self, letters: str, word: str) -> bool: ...


@dataclass
class Counts:
    tokenizer: Tokenizer
    language: str = ""
    forgotten: Set[int] = frozenset()
    grams: Counter[tuple[str, str]] = field(default_factory=Counter)
    sentences: Counter[tuple[str, ...]] = field(default_factory=Counter)
    initials: Counter[tuple[str, str]] = field(default_factory=Counter)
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
            self._add_initials(word)
        if form:
            self.grams[WRITTEN + word, form] += 1

    def uses(self, written_before: Set[tuple[str, ...]]) -> dict[tuple[str, str], float]:
        """All that was counted. A sentence is kept whole only from its second use on."""
        uses: dict[tuple[str, str], float] = dict(self.grams)
        for gram, count in self.initials.items():
            uses[gram] = uses.get(gram, 0) + _BY_INITIALS * count
        for tokens, count in self.sentences.items():
            if again := count - (tokens not in written_before):
                uses[SENTENCE + "\t".join(tokens), ""] = again
        return uses

    def is_forgotten(self, word: str) -> bool:
        return bool(forgetting.covered(self.language, [word], self.forgotten))

    def _add_sentence(self, history: list[str], words: list[str], lead: list[str]) -> list[str]:
        """Returns the history after it. `lead` is the sentence's start, which was added before."""
        covered = forgetting.covered(self.language, lead + words, self.forgotten)
        if not covered:
            if len(words) in _SENTENCE_TOKENS:
                self.sentences[tuple(words)] += 1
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
                self._add_initials(word)
        return row[-2:]

    def _add_initials(self, word: str) -> None:
        if letters := self.tokenizer.initials(word):
            self.initials[SPELLED + letters, word] += 1
