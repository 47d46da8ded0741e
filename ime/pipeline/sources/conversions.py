"""What pinyin or romanised Hindi may spell."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core import limits
from ime.core.candidate import Candidate
from ime.pipeline.query import Query, trailing_letters


def propose(query: Query) -> Iterator[Candidate]:
    letters = query.letters
    if 0 < len(letters) <= limits.LETTERS and trailing_letters(letters) == letters:
        yield from query.model.convert(query.text, letters, query.user, query.fuzzy)
