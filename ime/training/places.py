"""Evenly spaced words of a text, to fit or measure on."""

from __future__ import annotations

from collections.abc import Iterator

from ime.languages.model import Language


def word_spans(model: Language, text: str) -> Iterator[tuple[int, int]]:
    for run in model.WORD.finditer(text):
        start = run.start()
        for word in [run[0]] if model.GAP else model.words(run[0]):
            yield start, (start := start + len(word))


def places(model: Language, text: str, samples: int) -> list[tuple[int, int]]:
    every = list(word_spans(model, text))
    count = min(samples, len(every))
    return [every[i * len(every) // count] for i in range(count)]
