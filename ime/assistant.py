"""The one question that the product answers: given the text before the caret, what comes next?"""

from __future__ import annotations

import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import merge
from itertools import islice
from pathlib import Path

from ime.core import limits
from ime.core.candidate import Candidate, Conversion
from ime.core.errors import ImeError, StoreError
from ime.languages.chinese import traditional as scripts
from ime.languages.chinese.spellers.pinyin import FUZZY
from ime.languages.loading import load
from ime.lm.blend import Habits
from ime.personal import counting as lessons
from ime.personal import documents
from ime.personal.store import SPELLED, Store, digest
from ime.personal.user_model import StoredHabits
from ime.pipeline.filters.block_list import Screen

_NARROW = 3
_PHRASE_START, _PHRASE = 0.25, 0.12
"""A word this likely is followed further, and a phrase this likely is offered."""
_PHRASE_WORDS = 3
_PREFERENCE = 1.6
"""A spelling chosen twice outweighs the model's surest conversion."""
_BATCH = 300_000
"""Characters of a file that are learned in one transaction."""


@dataclass
class _Question:
    text: str
    """The end of the text, in the script that the model knows."""
    traditional: bool
    habits: Habits | None
    screen: Screen

    def shown(self, text: str) -> str:
        return scripts.traditional(text, self.text[-4:]) if self.traditional else text


class Assistant:
    """Candidates in one language. It may be called from any thread.

    `language` is zh, hi or tang. `script` is auto, simplified or traditional. `model` is a folder
    made by `ime train`. With `personal` false, nothing learned is read and nothing is kept.
    """

    def __init__(
        self,
        language: str = "zh",
        *,
        script: str = "auto",
        model: Path | str | None = None,
        personal: bool | Store = True,
        device: str = "auto",
        fuzzy: Iterable[str] = (),
    ) -> None:
        self._fuzzy = frozenset(fuzzy)
        limits.check_choice("script", script, limits.SCRIPTS)
        for pair in self._fuzzy:
            limits.check_choice("fuzzy", pair, FUZZY)
        self.model = load(language, Path(model) if model else None, device)
        self._code = "hi" if language == "hi" else "zh"
        self._script = script if self._code == "zh" else "simplified"
        self._store = Store() if personal is True else personal or None

    def suggest(self, text: str, limit: int = 5) -> list[Candidate]:
        """Conversions if the text ends in Latin letters, otherwise predictions. Best first."""
        tail = text[-limits.LETTERS - 1 :]
        if len(letters := _latin_end(tail)) > limits.LETTERS:
            letters = _latin_end(text)
        if letters:
            return self.convert(
                text[-len(letters) - limits.CONTEXT : -len(letters)], letters, limit
            )
        return self.predict(text, limit)

    def predict(self, text: str, limit: int = 5, phrases: bool = True) -> list[Candidate]:
        """Next words, the rest of a half-typed word, and a phrase when one is likely."""
        return self._answer(text, limit, lambda question: self._predictions(question, phrases))

    def convert(self, text: str, letters: str, limit: int = 5) -> list[Candidate]:
        """What the pinyin or romanised Hindi after `text` may spell. Each replaces the letters."""
        return self._answer(text, limit, lambda question: self._conversions(question, letters))

    def related(self, text: str, limit: int = 10) -> list[Candidate]:
        """Hindi words that could replace the last one. `probability` holds the cosine."""
        return self._answer(text, limit, lambda q: _screened(q, q.text, self.model.related(q.text)))

    def learn(self, text: str, spellings: Iterable[tuple[str, str]] = ()) -> None:
        """Learn text that the user wrote, and (letters, text) conversions that they preferred."""
        grams = lessons.count(self.model, self.plain(text).split("\n"))
        for letters, meant in spellings:
            if (word := self._word(meant)) and not lessons.is_private(text):
                grams[SPELLED + letters.lower(), word] += 1
        self._kept().add(self._code, grams)

    def learn_file(
        self, path: Path | str, progress: Callable[[float], None] = lambda done: None
    ) -> int:
        """Learn a document or a word list. Returns how many of its paragraphs were new."""
        store, paragraphs = self._kept(), documents.paragraphs(Path(path))
        if not any(map(self.model.WORD.search, paragraphs)):
            raise ImeError(f"{path} holds no {self.model.NAME} text.")
        fresh = store.unread(self._code, paragraphs)
        batch: list[str] = []
        size = 0
        for done, paragraph in enumerate(fresh, 1):
            batch.append(paragraph)
            size += len(paragraph)
            if size > _BATCH or done == len(fresh):
                grams = lessons.count_file(self.model, [self.plain(p) for p in batch])
                store.add(self._code, grams, [digest(self._code, p) for p in batch])
                batch, size = [], 0
                progress(done / len(fresh))
        return len(fresh)

    def forget(self, word: str) -> None:
        """Erase what was learned of a word or phrase, and never offer it again."""
        self._kept().forget(self._code, lessons.stored_form(self._code, word))

    def _kept(self) -> Store:
        if self._store is None:
            raise ImeError("This assistant was made with personal=False, so it keeps nothing.")
        return self._store

    def _is_traditional(self, text: str) -> bool:
        return (
            scripts.written_in(text) if self._script == "auto" else self._script
        ) == "traditional"

    def plain(self, text: str) -> str:
        """The text in the script that the model knows."""
        return scripts.simplified(text) if self._is_traditional(text) else text

    def _word(self, text: str) -> str:
        return "".join(self.model.words(self.plain(text)))

    def _answer(
        self, text: str, limit: int, ask: Callable[[_Question], Iterator[Candidate]]
    ) -> list[Candidate]:
        if not 1 <= limit <= limits.CANDIDATES:
            raise ImeError(f"The limit must be from 1 to {limits.CANDIDATES}.")
        # Lone surrogates and NULs would stop the libraries, and are no part of a word.
        text = text[-limits.CONTEXT :].encode(errors="replace").decode().replace("\0", " ")
        question = _Question(
            self.plain(text),
            self._is_traditional(text),
            None,
            Screen(self._code, self.model.words, set()),
        )
        with self.model.turn():
            if self._store and self._store.exists():
                try:
                    question.screen.forgotten = self._store.forgotten()
                    habits = StoredHabits(self._store, self._code)
                    return _first(ask(replace(question, habits=habits)), limit)
                except StoreError as error:
                    self._store.warn(str(error))
            return _first(ask(question), limit)

    def _predictions(self, question: _Question, phrases: bool) -> Iterator[Candidate]:
        words = self._following(question, question.text, self.model.WIDTH)
        found = list(islice(words, 1))
        phrase = self._phrase(question, found[0]) if found and phrases else None
        for candidate in merge(
            [*found, *filter(None, [phrase])], words, key=lambda c: -c.probability
        ):
            yield replace(candidate, text=question.shown(candidate.text))

    def _following(self, question: _Question, text: str, width: int) -> Iterator[Candidate]:
        return _screened(question, text, self.model.predict(text, width, question.habits))

    def _phrase(self, question: _Question, word: Candidate) -> Candidate | None:
        """Recursive association: add the likeliest word for as long as the whole stays likely."""
        phrase = word
        for _ in range(_PHRASE_WORDS - 1):
            if phrase.probability < _PHRASE_START or not self.model.WORD.match(phrase.label[-1]):
                break
            following = next(self._following(question, phrase.apply(question.text), _NARROW), None)
            if not following or phrase.probability * following.probability < _PHRASE:
                break
            phrase = Candidate(
                following.apply(phrase.text),
                word.replace,
                phrase.probability * following.probability,
            )
        return None if phrase is word else phrase

    def _conversions(self, question: _Question, letters: str) -> Iterator[Candidate]:
        if _latin_end(letters) == letters and 0 < len(letters) <= limits.LETTERS:
            found = self.model.convert(question.text, letters.lower(), question.habits, self._fuzzy)
            for conversion in self._preferred(question, letters.lower(), found):
                single = self._code == "zh" and len(conversion.text) == 1 and not conversion.guessed
                # Every character stays within reach of its syllable, even a forgotten one.
                if single or question.screen.allows("", conversion.text, conversion.guessed):
                    rest = letters[conversion.letters :].lstrip("'")
                    text = question.shown(conversion.text) + rest
                    yield Candidate(text, len(letters), conversion.probability, len(rest))
        yield Candidate(letters + self.model.GAP, len(letters))

    def _preferred(
        self, question: _Question, letters: str, found: Iterator[Conversion]
    ) -> Iterator[Conversion]:
        """Move up what the user chose for these letters before."""
        leading: dict[str, Conversion] = {}
        for conversion in islice(found, 12):
            leading.setdefault(conversion.text, conversion)
        total = 1.0
        for _, word, strength in question.habits.spelled([letters]) if question.habits else ():
            text = word + self.model.GAP
            chance = leading[text].probability if text in leading else 0.0
            leading[text] = Conversion(text, len(letters), chance + _PREFERENCE * strength)
            total += _PREFERENCE * strength
        for conversion in sorted(leading.values(), key=lambda c: -c.probability):
            yield replace(conversion, probability=conversion.probability / total)
        yield from found


def _latin_end(text: str) -> str:
    return text[len(text.rstrip(string.ascii_letters + "'")) :].lstrip("'")


def _screened(question: _Question, text: str, found: Iterable[Candidate]) -> Iterator[Candidate]:
    return (c for c in found if question.screen.allows(text[: len(text) - c.replace], c.text, True))


def _first(found: Iterator[Candidate], limit: int) -> list[Candidate]:
    distinct: dict[str, Candidate] = {}
    for candidate in found:
        distinct.setdefault(candidate.text, candidate)
        if len(distinct) == limit:
            break
    return list(distinct.values())
