"""Adds what a user wrote to their store."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ime.personal import counting
from ime.personal.secrets import is_private
from ime.personal.store import SPELLED, Store, digest

_BATCH = 300_000
"""Characters of a file that are learned in one transaction, which others wait seconds for."""


@dataclass(frozen=True)
class Learner:
    store: Store
    language: str
    tokenizer: counting.Tokenizer
    in_model_script: Callable[[str], str]

    def learn_text(self, text: str, spellings: Iterable[tuple[str, str]]) -> None:
        grams = counting.count(self.tokenizer, self.in_model_script(text).split("\n"))
        if not is_private(text):
            for letters, meant in spellings:
                if word := "".join(self.tokenizer.words(self.in_model_script(meant))):
                    grams[SPELLED + letters.lower(), word] += 1
        self.store.add(self.language, grams)

    def learn_paragraphs(self, paragraphs: Sequence[str], progress: Callable[[float], None]) -> int:
        """Learn those of a file's paragraphs that are new, and return how many they were."""
        fresh = self.store.unread(self.language, paragraphs)
        batch: list[str] = []
        size = 0
        for done, paragraph in enumerate(fresh, 1):
            batch.append(paragraph)
            size += len(paragraph)
            if size > _BATCH or done == len(fresh):
                grams = counting.count_file(self.tokenizer, list(map(self.in_model_script, batch)))
                self.store.add(self.language, grams, [digest(self.language, p) for p in batch])
                batch, size = [], 0
                progress(done / len(fresh))
        return len(fresh)
