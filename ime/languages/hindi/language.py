"""How Hindi is written and typed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ime.core.commands import Command
from ime.core.scripts import DEVANAGARI, DEVANAGARI_WORD, JOINERS
from ime.languages.hindi import marks
from ime.languages.language import COMPOSING_KEYS, InputMethod, Language, Preset
from ime.languages.spelling import Spelling

if TYPE_CHECKING:
    from ime.languages.model import LanguageModel

_WORD_KEYS = {
    "Shift+Space": Command.COMMIT_RAW_AND_PASS,
    **dict.fromkeys(
        ("Return", "Shift+Return", "Ctrl+Return", "Tab", "Shift+Tab"), Command.ACCEPT_AND_RETYPE
    ),
}

_CLOSED_UP = re.compile(" ([-/]) | ([।,?!:;%)])")
_UNRESTORABLE = re.compile('[0A*"(]')


class Hindi(Language):
    code = "hi"
    name = "Hindi"
    presets = (Preset("हिन्दी", "हि"),)
    input_method = InputMethod("Phonetic Hindi", "हि")
    word = DEVANAGARI_WORD
    gap = " "
    worth_a_popup, short_word = 0.36, 3
    prediction_cue = re.compile(f"[{DEVANAGARI}][{JOINERS}]?[।॥.|,?!]? ?\\Z")
    composing_keys = COMPOSING_KEYS | _WORD_KEYS
    has_related_words = mixes_english = has_keyboards = True
    digits = "०१२३४५६७८९"

    def create_model(self, folder: Path, device: str) -> LanguageModel:
        from ime.languages.hindi.model import HindiModel

        return HindiModel(folder, device)

    def composes(self, character: str, letters: str, spelling: Spelling) -> bool:
        return character.isascii() and character.isalpha()

    def mark(self, character: str, before: str, following: str, script: str) -> str:
        return marks.written(character, before, following)

    def mark_waits(self, character: str, before: str) -> bool:
        return marks.waits(character, before)

    def abbreviation(self, letters: str, mark: str, before: str) -> str:
        return marks.abbreviation(letters, before) if mark == "." else ""

    def symbols(self, letters: str, words: Sequence[str], script: str | None) -> list[str]:
        from ime.languages.hindi import symbols

        return symbols.named(letters, words)

    def joined(self, tokens: Sequence[str]) -> str:
        return _CLOSED_UP.sub(r"\1\2", " ".join(tokens))

    def restorable(self, joined: str, start: int) -> str:
        """The tokens do not tell a full stop from a danda, nor which way a quote faces."""
        rest = _UNRESTORABLE.split(joined[start:], maxsplit=1)[0].rstrip()
        text, stop, _ = rest.partition(marks.DANDA)
        return text + (marks.written(".", joined[:start] + text, "") if stop else "") + " "

    def normalised(self, text: str) -> str:
        from ime.languages.hindi.text import normalise

        return " ".join(map(normalise, self.word.findall(text)))


HINDI = Hindi()
