"""The rest of a set phrase, whole."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query


def propose(query: Query) -> Iterator[Candidate]:
    if query.kind is Kind.PREDICT and query.phrases:
        yield from query.model.set_phrases(query.text)
