"""Offers the right spelling of the word at the caret among the first predictions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ime.core.candidate import Candidate
from ime.pipeline.filters import block_list
from ime.pipeline.query import Kind, Query

_SURE, _LIKELY, _POSSIBLE = 0.8, 0.35, 0.04
"""The probabilities that earn the first, the second and the third place."""
_MOST = 2


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    if query.kind is Kind.PREDICT:
        found = block_list.revise(query, query.model.corrections(query.text, query.user))
        corrections = [c for c in islice(found, _MOST) if c.probability > _POSSIBLE]
        leading = list(islice(candidates, 3 if corrections else 0))
        # After the space, Tab is meant for the next word, and must not change the last.
        first = 1 if query.text.endswith(" ") else 0
        for correction in corrections:
            place = max(first, sum(correction.probability < p for p in (_SURE, _LIKELY)))
            if place < 3 and all(correction.text != c.text for c in leading[: place + 1]):
                ceiling = min([c.probability for c in leading[:place]], default=1.0)
                floor = max([c.probability for c in leading[place:]], default=0.0)
                probability = min(ceiling, max(floor, correction.probability))
                leading.insert(place, replace(correction, probability=probability))
            first = place + 1
        yield from leading
    yield from candidates
