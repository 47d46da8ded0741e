"""Ends a list of conversions with the letters as they were typed."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    yield from candidates
    if query.kind in (Kind.CONVERT, Kind.KEEP):
        yield Candidate(query.letters + query.language.gap, len(query.letters), verbatim=True)
