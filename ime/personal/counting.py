"""Turns the user's text into counts, leaving out what looks private."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from ime.core.errors import ImeError
from ime.languages.chinese import text as chinese
from ime.languages.chinese import traditional as script
from ime.languages.hindi import text as hindi
from ime.personal.store import SPELLED

if TYPE_CHECKING:
    from ime.languages.model import Language

_SENTENCE = re.compile(r"[^。！？।!?]+[。！？।!?]*")
_PRIVATE = re.compile(
    r"\d(?:[ -]?\d){4}|\w@\w|://|www\."
    r"|[\d一二三四五六七八九十] ?(?:[号號][楼樓院]|[室栋棟幢弄]|单元|單元)"
    r"|[路街巷道] ?[\d一二三四五六七八九十百零]+ ?[号號]"
    r"|密[码碼]|口令|身份[证證]|[验驗][证證][码碼]"
    r"|पासवर्ड|ओटीपी|पिन ?कोड|(?:मकान|फ्लैट|फ़्लैट|गली|प्लॉट|सेक्टर|खाता|आधार) ?(?:नं|संख्या|\d)"
)
"""Long numbers, street, mail and web addresses, and talk of passwords."""
_LIST_ENTRY = re.compile(r"([\u3400-\u9fff]{2,8}|[\u0900-\u0963\u200c\u200d]+)(?:[\t ,;][\t -~]*)?")
"""A word alone on its line, perhaps with its pinyin or a count."""
_LONGEST_WORD = 30


def is_private(text: str) -> bool:
    return bool(_PRIVATE.search(text))


def stored_form(language: str, word: str) -> str:
    """A word or phrase as the models spell it."""
    if language == "hi" and (words := hindi.WORD.findall(word)):
        return " ".join(map(hindi.normalise, words))
    if language == "zh" and chinese.WORD.fullmatch(word.strip()):
        return (
            script.simplified(word.strip())
            if script.written_in(word) == "traditional"
            else word.strip()
        )
    raise ImeError(f"That is not a {'Hindi' if language == 'hi' else 'Chinese'} word.")


def count(language: Language, paragraphs: Iterable[str]) -> Counter[tuple[str, str]]:
    grams: Counter[tuple[str, str]] = Counter()
    for paragraph in paragraphs:
        history = ["\n"]
        for sentence in _SENTENCE.findall(paragraph):
            words = language.words(sentence)
            if is_private(sentence) or max(map(len, words), default=0) > _LONGEST_WORD:
                history = ["\n"]
                continue
            row = [*history, *words]
            grams["", ""] += len(words)
            grams.update([("", word) for word in words])
            grams.update(zip(row[len(history) - 1 :], words, strict=False))
            grams.update(zip(map("\t".join, pairwise(row)), row[2:], strict=False))
            for start, word in language.new_words(words):
                _add_word(grams, language, word, 1)
                grams[row[len(history) + start - 1], word] += 1
            history = row[-2:]
        grams["", "\n"] += 1
    return grams


def count_file(language: Language, paragraphs: Sequence[str]) -> Counter[tuple[str, str]]:
    """As `count`, but a word alone on its line belongs to a word list, and is offered at once."""
    entries = {paragraph: _LIST_ENTRY.fullmatch(paragraph) for paragraph in paragraphs}
    grams = count(language, (paragraph for paragraph in paragraphs if not entries[paragraph]))
    for entry in filter(None, entries.values()):
        _add_word(grams, language, "".join(language.words(entry[1])), 3)
        grams["", ""] += 3
    return grams


def _add_word(grams: Counter[tuple[str, str]], language: Language, word: str, uses: int) -> None:
    grams["", word] += uses
    if spelling := language.spelling(word):
        grams[SPELLED + spelling, word] += uses
