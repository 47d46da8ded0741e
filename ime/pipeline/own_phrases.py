"""Brings the user's list of words and shortcuts into a query."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ime.core.arrays import Array
from ime.languages import table
from ime.languages.language import Language
from ime.languages.model import LanguageModel
from ime.lm.evidence import ORDERS, UserModel
from ime.personal.phrases import Phrase, PhraseFile
from ime.pipeline.query import Query

_IN_FULL, _BY_INITIALS = 0.9, 0.25
"""Strengths. Initials stand for many words, so a listed one only joins the first few."""
Spelled = tuple[str, str, float]


class OwnPhrases:
    """Those for one language. The file is read again when it has changed."""

    def __init__(
        self,
        file: PhraseFile,
        language: Language,
        model: LanguageModel,
        warn: Callable[[str], None],
    ) -> None:
        self._file, self._language, self._model, self._warn = file, language, model, warn
        self._version: object = None
        self._by_letters: dict[str, list[Phrase]] = {}
        self._words: dict[str, list[Spelled]] = {}

    def added_to(self, query: Query) -> Query:
        if (version := self._file.version()) != self._version:
            self._version = version
            self._read()
        if not self._by_letters:
            return query
        keys = query.letters.lower(), self._model.spelled_out(query.letters, query.spelling)
        found = [phrase for letters in keys for phrase in self._by_letters.get(letters, ())]
        user = _WithWords(query.user, self._words, version) if self._words else query.user
        return replace(query, own_phrases=found, user=user)

    def _read(self) -> None:
        phrases, problems = self._file.read()
        for problem in problems[:1]:
            self._warn(problem)
        by_letters, words = defaultdict(list), defaultdict(list)
        for phrase in filter(self._suits, phrases):
            is_word = self._language.word.fullmatch(phrase.text)
            word = self._language.normalised(phrase.text) if is_word else ""
            keys = self._model.listed_under(word, phrase.shortcut) if word else []
            for letters in [phrase.shortcut] if phrase.shortcut else keys[:1]:
                by_letters[letters].append(phrase)
            for key, strength in zip(keys, (_IN_FULL, _BY_INITIALS), strict=False):
                words[key].append((key, word, strength))
        self._by_letters, self._words = dict(by_letters), dict(words)

    def _suits(self, phrase: Phrase) -> bool:
        """One in neither script, such as a mail address, suits both languages."""
        written_in = [language for language in table.BASES if language.word.search(phrase.text)]
        return not written_in or self._language in written_in


@dataclass
class _WithWords:
    """What was learned, if anything, and the listed words, so that they convert within a clause."""

    learned: UserModel | None
    words: Mapping[str, list[Spelled]]
    file_version: object

    def version(self) -> object:
        return self.file_version, self.learned and self.learned.version()

    def proposals(self, history: Sequence[str], prefix: str) -> list[str]:
        return self.learned.proposals(history, prefix) if self.learned else []

    def shares(self, history: Sequence[str], words: Sequence[str]) -> Array:
        return (
            self.learned.shares(history, words) if self.learned else np.zeros((len(words), ORDERS))
        )

    def spelled(self, spellings: Sequence[str]) -> list[Spelled]:
        listed = [row for spelling in spellings for row in self.words.get(spelling, ())]
        return listed + (self.learned.spelled(spellings) if self.learned else [])

    def forms(self, words: Sequence[str]) -> list[Spelled]:
        return self.learned.forms(words) if self.learned else []

    def sentences(self, start: str) -> list[list[str]]:
        return self.learned.sentences(start) if self.learned else []
