"""Moves up what the user chose for these letters before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query

_PREFERENCE = 1.6
"""A spelling chosen twice outweighs the model's surest conversion."""
_LEADING = 12
"""The conversions that are ranked again. Later ones have next to no probability."""


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    if query.kind is Kind.CONVERT:
        leading: dict[str, Candidate] = {}
        for candidate in islice(candidates, _LEADING):
            leading.setdefault(candidate.converted, candidate)
        total = 1.0
        letters = query.model.spelled_out(query.letters, query.spelling)
        for _, word, strength in query.user.spelled([letters]) if query.user else ():
            text = word + query.language.gap
            known = leading.get(text, Candidate(text))
            probability = known.probability + _PREFERENCE * strength
            leading[text] = Candidate(text, len(query.letters), probability, breaks=known.breaks)
            total += _PREFERENCE * strength
        for candidate in sorted(leading.values(), key=lambda c: -c.probability):
            yield replace(candidate, probability=candidate.probability / total)
    yield from candidates
