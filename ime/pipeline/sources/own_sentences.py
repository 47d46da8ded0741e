"""The rest of a sentence that the user has written several times."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.personal import secrets
from ime.pipeline.query import Kind, Query

_LEAST_WORDS = 2
_PROBABILITIES = (0.5, 0.4)
"""For the two most used that start so. Both are then among the first three."""


def propose(query: Query) -> Iterator[Candidate]:
    if not (query.kind is Kind.PREDICT and query.phrases and query.user):
        return
    language = query.language
    begun = secrets.last_sentence(query.text)
    words = query.model.words(begun)
    if sum(bool(language.word.match(word)) for word in words) < _LEAST_WORDS:
        return
    typed = language.joined(words) + (language.gap if begun.endswith(" ") else "")
    partial = re.search(rf"{language.word.pattern}\Z", begun) if language.gap else None
    sentences = map(language.joined, query.user.sentences("".join(words)))
    rests = (language.restorable(s, len(typed)) for s in sentences if s.startswith(typed))
    worthy = dict.fromkeys(rest for rest in rests if language.word.search(rest))
    for rest, probability in zip(worthy, _PROBABILITIES, strict=False):
        lead = partial[0] if partial and not rest.startswith(" ") else ""
        yield Candidate(lead + rest, len(lead), probability, guessed=True, whole=True)
