"""Puts first what the user's list of phrases has for these letters."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.pipeline.query import Query


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    for phrase in query.own_phrases:
        yield Candidate(phrase.text + query.language.gap, len(query.letters), 1.0, verbatim=True)
    yield from candidates
