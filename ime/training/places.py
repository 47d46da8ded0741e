"""Evenly spaced words of a text, to fit or measure on."""

from __future__ import annotations

from collections.abc import Iterator

from ime.languages.language import Language
from ime.languages.model import LanguageModel


def word_spans(language: Language, model: LanguageModel, text: str) -> Iterator[tuple[int, int]]:
    for run in language.word.finditer(text):
        start = run.start()
        for word in [run[0]] if language.gap else model.words(run[0]):
            yield start, start + len(word)
            start += len(word)


def places(
    language: Language, model: LanguageModel, text: str, samples: int
) -> list[tuple[int, int]]:
    every = list(word_spans(language, model, text))
    count = min(samples, len(every))
    return [every[i * len(every) // count] for i in range(count)]
