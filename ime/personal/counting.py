"""Turns the user's text into counts, leaving out what looks private."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Protocol

from ime.core.scripts import DEVANAGARI_WORD, HAN, SENTENCE_ENDS
from ime.personal.secrets import is_private
from ime.personal.store import SPELLED

_SENTENCE = re.compile(f"[^{SENTENCE_ENDS}!?]+[{SENTENCE_ENDS}!?]*")
_LIST_ENTRY = re.compile(f"([{HAN}]{{2,8}}|{DEVANAGARI_WORD.pattern})(?:[\t ,;][\t -~]*)?")
"""A word alone on its line, perhaps with its pinyin or a count."""
_LISTED_USES = 3
"""What an entry of a word list counts for: enough to be offered at once."""
_LONGEST_WORD = 30
"""Anything longer is a key held down, or text without its spaces."""


class Tokenizer(Protocol):
    """See `LanguageModel`."""

    def words(self, line: str) -> list[str]: ...

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]: ...

    def spelling(self, word: str) -> str: ...


def count(tokenizer: Tokenizer, paragraphs: Iterable[str]) -> Counter[tuple[str, str]]:
    grams: Counter[tuple[str, str]] = Counter()
    for paragraph in paragraphs:
        history = ["\n"]
        for sentence in _SENTENCE.findall(paragraph):
            words = tokenizer.words(sentence)
            if is_private(sentence) or max(map(len, words), default=0) > _LONGEST_WORD:
                history = ["\n"]
                continue
            row = [*history, *words]
            grams["", ""] += len(words)
            grams.update([("", word) for word in words])
            grams.update(zip(row[len(history) - 1 :], words, strict=False))
            grams.update(zip(map("\t".join, pairwise(row)), row[2:], strict=False))
            for start, word in tokenizer.new_words(words):
                _add_word(grams, tokenizer, word, 1)
                grams[row[len(history) + start - 1], word] += 1
            history = row[-2:]
        grams["", "\n"] += 1
    return grams


def count_file(tokenizer: Tokenizer, paragraphs: Sequence[str]) -> Counter[tuple[str, str]]:
    """As `count`, but a word alone on its line belongs to a word list, and is offered at once."""
    entries = {paragraph: _LIST_ENTRY.fullmatch(paragraph) for paragraph in paragraphs}
    grams = count(tokenizer, (paragraph for paragraph in paragraphs if not entries[paragraph]))
    for entry in filter(None, entries.values()):
        _add_word(grams, tokenizer, "".join(tokenizer.words(entry[1])), _LISTED_USES)
        grams["", ""] += _LISTED_USES
    return grams


def _add_word(grams: Counter[tuple[str, str]], tokenizer: Tokenizer, word: str, uses: int) -> None:
    grams["", word] += uses
    if spelling := tokenizer.spelling(word):
        grams[SPELLED + spelling, word] += uses
