"""Recursive association: follows the best word for as long as the whole stays likely."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge

from ime.core.candidate import Candidate
from ime.pipeline.filters import block_list
from ime.pipeline.query import Kind, Query
from ime.pipeline.sources import predictions

_FOLLOWED, _OFFERED = 0.25, 0.12
"""A word this likely is followed further. A phrase this likely is worth a place among five."""
_MOST_WORDS = 3
_BEAM = 3
"""Only a sure word can lengthen a phrase, and a narrow search finds that one."""


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    if query.kind is Kind.PREDICT and query.phrases and (best := next(candidates, None)):
        yield best
        phrase = best if best.whole else _lengthened(query, best)
        if phrase is not best:
            yield from merge([phrase], candidates, key=lambda c: -c.probability)
    yield from candidates


def _lengthened(query: Query, phrase: Candidate) -> Candidate:
    for _ in range(_MOST_WORDS - 1):
        if phrase.probability < _FOLLOWED or not query.language.word.match(phrase.label[-1]):
            break
        onward = replace(query, text=phrase.apply(query.text), beam=_BEAM)
        word = next(block_list.revise(onward, predictions.propose(onward)), None)
        if not word or (probability := phrase.probability * word.probability) < _OFFERED:
            break
        phrase = replace(phrase, text=word.apply(phrase.text), probability=probability, whole=True)
    return phrase
