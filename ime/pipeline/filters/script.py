"""Writes candidates in the user's script, where that is not the model's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query

_LIKELY_FORM = 0.03
"""A form with less of a share is nearly always a mistake, and waits for a later page."""
_LATER = 10
"""Places that such a form falls."""
_LONGEST_LEARNED = 8


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    if not query.language.has_forms(query.spelling.script):
        return candidates
    if query.kind is Kind.CONVERT:
        return _in_every_form(query, candidates)
    return (replace(c, text=_forms(query, c)[0][0]) for c in candidates)


def _in_every_form(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    """The forms share a candidate's probability. Where that is none, they go by its place."""
    waiting: list[tuple[float, int, int, Candidate]] = []
    order = count()
    for place, candidate in enumerate(candidates):
        while waiting and waiting[0][:2] <= (-candidate.probability, place):
            yield heappop(waiting)[-1]
        for rank, (text, share) in enumerate(_forms(query, candidate)):
            likely = not rank or share >= _LIKELY_FORM
            probability = candidate.probability * share if likely else 0.0
            form = replace(candidate, text=text, probability=probability)
            heappush(
                waiting, (-probability, place if likely else place + _LATER, next(order), form)
            )
    while waiting:
        yield heappop(waiting)[-1]


def _forms(query: Query, candidate: Candidate) -> list[tuple[str, float]]:
    if candidate.verbatim:
        return [(candidate.text, 1.0)]
    text = candidate.converted
    # One character's form depends on its word, so what was chosen for it holds only for it alone.
    lengths = range(2, _LONGEST_LEARNED + 1)
    words = {text, *(text[i : i + n] for n in lengths for i in range(len(text) - n + 1))}
    preferred = query.user.forms(sorted(words)) if query.user else []
    rest = candidate.text.removeprefix(text)
    return [
        (form + rest, share) for form, share in query.language.forms(text, query.text, preferred)
    ]
