"""The Python API."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ime.core import addresses, limits
from ime.core.candidate import Candidate
from ime.core.errors import ImeError, StoreError, UnsuitableFileError
from ime.languages import table
from ime.languages.loading import load_model
from ime.languages.spelling import NO_SHUANGPIN, Spelling
from ime.personal.phrases import PhraseFile
from ime.personal.store import Store
from ime.pipeline import eagerness
from ime.pipeline.own_phrases import OwnPhrases
from ime.pipeline.pipeline import Pipeline
from ime.pipeline.query import Kind

if TYPE_CHECKING:
    from ime.personal.learner import Learned, Learner


class Assistant:
    """Candidates in one language. It may be called from any thread.

    `language` is zh, hi or tang. `script` is auto, simplified or traditional. `model` is a folder
    made by `ime train`. With `personal` false, nothing of the user's is read, and nothing is kept.
    `candidates` is the size of a page.
    """

    def __init__(
        self,
        language: str = table.DEFAULT.code,
        *,
        script: str = "auto",
        model: Path | str | None = None,
        personal: bool | Store = True,
        device: str = "auto",
        fuzzy: Iterable[str] = (),
        shuangpin: str = NO_SHUANGPIN,
        correct_slips: bool = True,
        candidates: int = limits.PAGE,
    ) -> None:
        pairs = frozenset(fuzzy)
        limits.check_choice("script", script, limits.SCRIPTS)
        limits.check_choice("shuangpin", shuangpin, table.SHUANGPIN)
        for pair in pairs:
            limits.check_choice("fuzzy", pair, table.FUZZY_PAIRS)
        chosen = table.by_code(language)
        loaded = load_model(chosen, Path(model) if model else None, device)
        store = Store() if personal is True else personal or None
        own = OwnPhrases(PhraseFile(), chosen.base, loaded, store.warn) if store else None
        spelling = Spelling(script, pairs, shuangpin, correct_slips)
        self.pipeline = Pipeline(chosen, loaded, spelling, store, own, candidates)
        """For the rest of the package. It is no part of the API."""

    def suggest(self, text: str, limit: int = 5) -> list[Candidate]:
        """Conversions if the text ends in Latin letters, otherwise predictions. Best first."""
        language = self.pipeline.language
        if letters := language.composition_at_end(text, self.pipeline.spelling):
            before = text[-len(letters) - limits.CONTEXT : -len(letters)]
            if addresses.ends_in_one(before + letters):
                return self.pipeline.answer(Kind.KEEP, before, limit, letters)
            return self.convert(before, letters, limit)
        return self.predict(text, limit)

    def offer(self, text: str, limit: int = 5) -> tuple[list[Candidate], bool]:
        """What `suggest` gives, and whether a popup should open for someone who is typing on."""
        pipeline = self.pipeline
        if pipeline.language.composition_at_end(text, pipeline.spelling):
            return self.suggest(text, limit), True
        found = self.predict(text, eagerness.JUDGED if 0 < limit < eagerness.JUDGED else limit)
        return found[:limit], eagerness.opens(found, pipeline.language)

    def predict(self, text: str, limit: int = 5, phrases: bool = True) -> list[Candidate]:
        """Next words, the rest of a half-typed word, and a phrase when one is likely."""
        return self.pipeline.answer(Kind.PREDICT, text, limit, phrases=phrases)

    def convert(self, text: str, letters: str, limit: int = 5) -> list[Candidate]:
        """What the pinyin or romanised Hindi after `text` may spell. Each replaces the letters."""
        return self.pipeline.answer(Kind.CONVERT, text, limit, letters)

    def related(self, text: str, limit: int = 10) -> list[Candidate]:
        """Hindi words that could replace the last one. `probability` holds the cosine."""
        return self.pipeline.answer(Kind.RELATED, text, limit)

    def learn(
        self, text: str, spellings: Iterable[tuple[str, str]] = (), *, before: str = ""
    ) -> None:
        """Learn text that the user wrote, and (letters, text) conversions that they preferred.

        `before` is what stood before the text. It may show the text to be private, and is never
        learned itself.
        """
        self._learner().learn_text(text, self._spelled_out(spellings), before)

    def unlearn(self, text: str, spellings: Iterable[tuple[str, str]] = ()) -> None:
        """Take back one `learn` of the same text and conversions."""
        self._learner().learn_text(text, self._spelled_out(spellings), "", times=-1)

    def learn_file(
        self, path: Path | str, progress: Callable[[float], None] = lambda done: None
    ) -> int:
        """Learn a document or a word list. Returns how many of its paragraphs were new."""
        if Path(path).is_dir():
            raise ImeError(f"{path} is a folder. Pass it to learn_files.")
        return self._learn_file(Path(path), progress).paragraphs

    def learn_files(
        self,
        paths: Iterable[Path | str],
        progress: Callable[[Path, float], None] = lambda path, done: None,
    ) -> list[tuple[Path, Learned | ImeError]]:
        """Learn files and folders. Returns what was new in each file, or why it was not learned."""
        from ime.personal import documents

        files = [file for path in map(Path, paths) for file in documents.files_at(path)]
        outcomes: list[tuple[Path, Learned | ImeError]] = []
        for number, file in enumerate(files):

            def report(done: float, number: int = number) -> None:
                progress(files[number], (number + done) / len(files))

            try:
                outcomes.append((file, self._learn_file(file, report)))
            except StoreError:
                raise
            except ImeError as error:
                outcomes.append((file, type(error)(str(error))))  # without the text in its frames
        return outcomes

    def forget(self, word: str) -> None:
        """Erase what was learned of a word or phrase, and never offer it again."""
        language = self.pipeline.language.base
        self._store().forget(language.code, language.stored_form(word))

    def _spelled_out(self, spellings: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        model, spelling = self.pipeline.model, self.pipeline.spelling
        return [(model.spelled_out(letters, spelling), meant) for letters, meant in spellings]

    def _store(self) -> Store:
        if self.pipeline.store is None:
            raise ImeError("This assistant was made with personal=False, so it keeps nothing.")
        return self.pipeline.store

    def _learn_file(self, path: Path, progress: Callable[[float], None]) -> Learned:
        from ime.personal import documents

        learner, language = self._learner(), self.pipeline.language.base
        document = documents.read(path)
        if not document.holds(language.word):
            raise UnsuitableFileError(f"{path} holds no {language.name} text.")
        return learner.learn_document(document, progress)

    def _learner(self) -> Learner:
        from ime.personal.learner import Learner

        pipeline = self.pipeline
        store, code = self._store(), pipeline.language.base.code
        return Learner(store, code, pipeline.model, pipeline.in_model_script, pipeline.has_forms)
