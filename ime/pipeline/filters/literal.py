"""Offers the letters as they were typed: last, or on the first page where English is usual."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ime.core import limits
from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    if query.kind in (Kind.CONVERT, Kind.KEEP):
        text, language = query.letters + query.language.gap, query.language
        before = max(1, min(query.page_size, limits.PAGE) - 1) if language.mixes_english else None
        for candidate in islice(candidates, before):
            yield candidate
            if candidate.text == text:
                break
        else:
            candidates = (candidate for candidate in candidates if candidate.text != text)
            following = list(islice(candidates, 1))
            probability = following[0].probability if following else 0.0
            yield Candidate(text, len(query.letters), probability, verbatim=True)
            yield from following
    yield from candidates
