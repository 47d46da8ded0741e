"""Writes candidates in the user's script, where that is not the model's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ime.core.candidate import Candidate
from ime.pipeline.query import Query


def revise(query: Query, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    for candidate in candidates:
        text = query.language.from_model_script(candidate.text, query.script, query.text)
        yield candidate if text == candidate.text else replace(candidate, text=text)
