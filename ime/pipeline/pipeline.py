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
from ime.personal.store import Store
from ime.personal.user_model import StoredUserModel
from ime.pipeline.filters import block_list, distinct, literal, phrases, preferences, script
from ime.pipeline.query import Filter, Kind, Query, Source
from ime.pipeline.sources import conversions, predictions, related

SOURCES: list[Source] = [predictions.propose, conversions.propose, related.propose]
"""Their candidates are merged by probability."""
FILTERS: list[Filter] = [
    preferences.revise,
    block_list.revise,
    phrases.revise,
    script.revise,
    literal.revise,
    distinct.revise,
]
"""In order. All are lazy, so candidates past the limit cost nothing."""


@dataclass(frozen=True)
class Pipeline:
    """Answers queries for one profile."""

    language: Language
    model: LanguageModel
    script: str
    fuzzy: frozenset[str]
    store: Store | None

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
            script=shown_in,
            fuzzy=self.fuzzy,
            beam=self.model.beam,
            phrases=phrases,
        )
        with self.model.lock:
            if self.store and self.store.exists():
                try:
                    query = replace(query, forgotten=self.store.forgotten())
                    user = StoredUserModel(self.store, query.language.code)
                    return list(islice(_candidates(replace(query, user=user)), limit))
                except StoreError as error:
                    self.store.warn(str(error))
            return list(islice(_candidates(query), limit))

    def read_ahead(self, text: str) -> None:
        with self.model.lock:
            self.model.read_ahead(self.in_model_script(_context(text)))

    def in_model_script(self, text: str) -> str:
        return self.language.to_model_script(text, self._script_for(text))

    def _script_for(self, text: str) -> str | None:
        return self.language.script_of(text) if self.script == "auto" else self.script


def _context(text: str) -> str:
    """Lone surrogates and NULs would stop the libraries, and are no part of a word."""
    return text[-limits.CONTEXT :].encode(errors="replace").decode().replace("\0", " ")


def _candidates(query: Query) -> Iterator[Candidate]:
    proposed = (source(query) for source in SOURCES)
    candidates: Iterator[Candidate] = merge(*proposed, key=lambda c: -c.probability)
    for revise in FILTERS:
        candidates = revise(query, candidates)
    return candidates
