"""Runs a query through the sources and the filters. A new kind of candidate is a line here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import merge
from itertools import islice

from ime.core import limits
from ime.core.candidate import Candidate
from ime.core.errors import ImeError, StoreError
from ime.languages.language import Language
from ime.languages.model import LanguageModel
from ime.languages.spelling import Spelling
from ime.personal.store import Store
from ime.personal.user_model import StoredUserModel
from ime.pipeline.filters import (
    block_list,
    corrections,
    distinct,
    literal,
    phrases,
    preferences,
    script,
    shortcuts,
    symbols,
)
from ime.pipeline.own_phrases import OwnPhrases
from ime.pipeline.query import Filter, Kind, Query, Source
from ime.pipeline.sources import conversions, own_sentences, predictions, related, set_phrases

SOURCES: list[Source] = [
    predictions.propose,
    set_phrases.propose,
    own_sentences.propose,
    conversions.propose,
    related.propose,
]
"""Their candidates are merged by probability."""
FILTERS: list[Filter] = [
    preferences.revise,
    block_list.revise,
    phrases.revise,
    corrections.revise,
    script.revise,
    symbols.revise,
    shortcuts.revise,
    distinct.revise,
    literal.revise,
]
"""In order. All are lazy, so candidates past the limit cost nothing."""


@dataclass(frozen=True)
class Pipeline:
    """Answers queries for one profile."""

    language: Language
    model: LanguageModel
    spelling: Spelling
    store: Store | None
    own_phrases: OwnPhrases | None
    page_size: int

    def answer(
        self, kind: Kind, text: str, limit: int, letters: str = "", phrases: bool = True
    ) -> list[Candidate]:
        if not 1 <= limit <= limits.CANDIDATES:
            raise ImeError(f"The limit must be from 1 to {limits.CANDIDATES}.")
        text = _context(text)
        shown_in = self._script_for(text)
        query = Query(
            kind=kind,
            language=self.language.base,
            model=self.model,
            text=self.language.to_model_script(text, shown_in),
            letters=letters,
            spelling=replace(self.spelling, script=shown_in),
            beam=self.model.beam,
            phrases=phrases,
            page_size=self.page_size,
        )
        with self.model.lock:
            if self.store and self.store.exists():
                try:
                    query = replace(query, forgotten=self.store.forgotten())
                    user = StoredUserModel(self.store, query.language.code)
                    return self._first(replace(query, user=user), limit)
                except StoreError as error:
                    self.store.warn(str(error))
            return self._first(query, limit)

    def convert_up_to(self, caret: int, text: str, limit: int, letters: str) -> list[Candidate]:
        """Conversions of the letters as far as the end of the syllable that the caret is in."""
        breaks = self.answer(Kind.CONVERT, text, 1, letters)[0].breaks
        end = next((at for at in breaks if at >= caret), len(letters))
        found = self.answer(Kind.CONVERT, text, limit, letters[:end])
        return [replace(candidate.leaving(letters[end:]), breaks=breaks) for candidate in found]

    def read_ahead(self, text: str) -> None:
        with self.model.lock:
            self.model.read_ahead(self.in_model_script(_context(text)))

    def in_model_script(self, text: str) -> str:
        return self.language.to_model_script(text, self._script_for(text))

    def has_forms(self, text: str) -> bool:
        return self.language.has_forms(self._script_for(text))

    def _script_for(self, text: str) -> str | None:
        script = self.spelling.script
        return self.language.script_of(text) if script == "auto" else script

    def _first(self, query: Query, limit: int) -> list[Candidate]:
        if self.own_phrases:
            query = self.own_phrases.added_to(query)
        return list(islice(_candidates(query), limit))


def _context(text: str) -> str:
    """Lone surrogates and NULs would stop the libraries, and are no part of a word."""
    return text[-limits.CONTEXT :].encode(errors="replace").decode().replace("\0", " ")


def _candidates(query: Query) -> Iterator[Candidate]:
    proposed = (source(query) for source in SOURCES)
    candidates: Iterator[Candidate] = merge(*proposed, key=lambda c: -c.probability)
    for revise in FILTERS:
        candidates = revise(query, candidates)
    return candidates
