"""Keeps the page of the user's phrases in step with their file."""

from __future__ import annotations

from collections.abc import Sequence

from ime.core.errors import ImeError
from ime.personal.phrases import Phrase, PhraseFile
from ime.ui.dialogs.phrases import PhrasesPage
from ime.ui.i18n import tr


class PhraseEditor:
    def __init__(self, page: PhrasesPage) -> None:
        self._page, self._file = page, PhraseFile()
        page.add_requested.connect(self._add)
        page.remove_requested.connect(self._remove)

    def refresh(self, problem: str = "") -> None:
        phrases, problems = self._file.read()
        place = tr("You can also edit {}.").format(self._file.path)
        self._page.show_phrases(phrases, problem or next(iter(problems), place))

    def _add(self, text: str, shortcut: str) -> None:
        try:
            self._file.add(Phrase.checked(text, shortcut))
        except ImeError as error:
            self.refresh(str(error))
        else:
            self._page.begin("")
            self.refresh()

    def _remove(self, phrases: Sequence[Sequence[str]]) -> None:
        try:
            self._file.remove({Phrase(*phrase) for phrase in phrases})
        except ImeError as error:
            self.refresh(str(error))
        else:
            self.refresh()
