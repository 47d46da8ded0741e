"""Next words, and the rest of a half-typed word."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query


def propose(query: Query) -> Iterator[Candidate]:
    if query.kind is Kind.PREDICT:
        yield from query.model.predict(query.text, query.beam, query.user)
