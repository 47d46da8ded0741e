"""Adds what a user wrote to their store."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ime.personal import counting, secrets
from ime.personal.counting import Counts
from ime.personal.digests import digest
from ime.personal.store import Grams, Store

if TYPE_CHECKING:
    from ime.personal.word_lists import Document, Entry

_BATCH = 300_000
"""Characters of a file that are learned in one transaction, which others wait seconds for."""
_ROW = 10
"""What a paragraph costs beside its characters, so that a batch of short ones is no longer."""


@dataclass
class Learned:
    """What was new in a file."""

    is_list: bool
    paragraphs: int = 0
    """All of them. An entry of a word list is one too."""
    words: int = 0
    """The entries that came in."""


class _Paragraph(NamedTuple):
    item: Entry | str
    before: str
    digest: int


@dataclass(frozen=True)
class Learner:
    store: Store
    language: str
    tokenizer: counting.Tokenizer
    in_model_script: Callable[[str], str]
    has_forms: Callable[[str], bool]
    """Whether a text's script has several forms of a word."""

    def learn_text(
        self, text: str, spellings: Iterable[tuple[str, str]], before: str, times: int = 1
    ) -> None:
        """With `times` -1, it takes back what the same arguments added."""
        before = before[-secrets.REACH :]
        preferred = [] if secrets.is_private(text, before) else list(spellings)
        while True:  # again only if a word is forgotten meanwhile
            counts = Counts(self.tokenizer, self.language, self.store.forgotten())
            counts.add_text(self.in_model_script(text), self.in_model_script(before))
            for letters, meant in preferred:
                form = meant if self.has_forms(before + text) else ""
                counts.add_spelling(letters, self._stored_form(meant), form)
            uses = {gram: times * count for gram, count in self._uses(counts).items()}
            if self.store.add(self.language, uses, forgotten=counts.forgotten):
                return

    def learn_document(self, document: Document, progress: Callable[[float], None]) -> Learned:
        """Learn what no earlier run has, nor one that is going on. A repeat within it counts."""
        learned = Learned(document.is_list)
        ours: set[int] = set()
        for batch, done in self._batches(document):
            while not self._learn_batch(batch, ours, learned):
                pass
            progress(done)
        return learned

    def _batches(self, document: Document) -> Iterator[tuple[list[_Paragraph], float]]:
        batch: list[_Paragraph] = []
        size, before = 0, ""
        for item, done in document.items():
            text = item if isinstance(item, str) else "\t".join([item.word, *item.codes])
            batch.append(_Paragraph(item, before, digest(self.language, text)))
            # A row of several cells says all that it has to say, and leads on to nothing.
            is_row = not isinstance(item, str) and (item.codes or item.notes)
            before = "" if is_row and document.is_list else f"{before}{text}\n"[-secrets.REACH :]
            size += len(text) + _ROW
            if size > _BATCH:
                yield batch, done
                batch, size = [], 0
        yield batch, 1.0

    def _learn_batch(self, batch: list[_Paragraph], ours: set[int], learned: Learned) -> bool:
        """False if another process got to some of it first. Then nothing was changed."""
        unread = self.store.unread_digests({paragraph.digest for paragraph in batch} - ours)
        fresh = [p for p in batch if p.digest in unread or p.digest in ours]
        counts, words = Counts(self.tokenizer, self.language, self.store.forgotten()), 0
        for item, before, _ in fresh:
            if isinstance(item, str):
                counts.add_text(self.in_model_script(item), before)
            else:
                words += self._add_entry(counts, item, before)
        if not self.store.add(self.language, self._uses(counts), unread, counts.forgotten):
            return False
        ours |= unread
        learned.paragraphs += len(fresh)
        learned.words += words
        return True

    def _add_entry(self, counts: Counts, entry: Entry, before: str) -> bool:
        word = " ".join(map(self._stored_form, entry.word.split(" ")))
        # A code is judged as its reading: the `pin` of `chan pin` is no PIN.
        readings = [self.tokenizer.reading(word, code) for code in entry.codes]
        beside = [reading or code for reading, code in zip(readings, entry.codes, strict=True)]
        if (
            len(word) > counting.LONGEST_WORD
            or secrets.is_private(entry.word, before)
            or secrets.names_secret(" ".join([*beside, entry.notes]))
            or counts.is_forgotten(word)
        ):
            return False
        letters = next(filter(None, readings), "")
        shortcut = entry.codes[0].replace(" ", "").lower() if entry.codes else ""
        if entry.shortcut and shortcut.isascii() and shortcut.isalpha():
            letters = shortcut
        elif letters and self.tokenizer.converts(letters, word):
            letters = ""
        counts.add_entry(word, letters or self.tokenizer.spelling(word))
        return True

    def _uses(self, counts: Counts) -> Grams:
        return counts.uses(self.store.written_before(self.language, counts.sentences))

    def _stored_form(self, word: str) -> str:
        return "".join(self.tokenizer.words(self.in_model_script(word)))
