"""Words that could take the place of the last one."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query


def propose(query: Query) -> Iterator[Candidate]:
    if query.kind is Kind.RELATED:
        yield from query.model.related(query.text)
