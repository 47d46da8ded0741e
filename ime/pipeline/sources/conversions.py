"""What pinyin or romanised Hindi may spell."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core import limits
from ime.core.candidate import Candidate
from ime.pipeline.query import Kind, Query


def propose(query: Query) -> Iterator[Candidate]:
    letters, spelling = query.letters, query.spelling
    fits = query.kind is Kind.CONVERT and 0 < len(letters) <= limits.LETTERS
    if fits and query.language.composition_at_end(letters, spelling) == letters:
        yield from query.model.convert(query.text, letters, query.user, spelling)
