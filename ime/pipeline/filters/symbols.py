"""Offers emoji, signs and dates by their names, after the best words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query

_WORDS_FIRST, _CHARACTERS_FIRST = 4, 9
"""So the first symbol ends a page of five. One syllable needs all that page for its characters."""
_NAMING, _LIKELY = 3, 0.05
"""How many of the first conversions may name a symbol, and how likely the later of them must be."""
_AT_ONCE, _WORDS_BETWEEN = 4, 7
"""The other symbols come after the words of the next page, which they must not crowd out."""


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    if query.kind is Kind.CONVERT and (leading := list(islice(candidates, _WORDS_FIRST))):
        yield from leading
        language, script = query.language, query.spelling.script
        words = [
            language.to_model_script(candidate.label, script)
            for place, candidate in enumerate(leading[:_NAMING])
            if not (candidate.pending or candidate.guessed or candidate.verbatim)
            and (not place or candidate.probability > _LIKELY)
        ]
        if len(leading[0].label) == 1:
            yield from islice(candidates, _CHARACTERS_FIRST - _WORDS_FIRST)
        named = language.symbols(query.letters, words, script)
        for group in (named[:_AT_ONCE], named[_AT_ONCE:]):
            following = list(islice(candidates, 1))
            probability = following[0].probability if following else 0.0
            for symbol in group:
                yield Candidate(symbol, len(query.letters), probability, verbatim=True)
            yield from following
            yield from islice(candidates, _WORDS_BETWEEN - 1)
    yield from candidates
