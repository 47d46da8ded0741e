"""How Hindi is written and typed."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ime.core.commands import Command
from ime.core.scripts import DEVANAGARI, DEVANAGARI_WORD, JOINERS
from ime.languages.language import COMPOSING_KEYS, InputMethod, Language, Preset
from ime.languages.spelling import Spelling

if TYPE_CHECKING:
    from ime.languages.model import LanguageModel

_DANDA = "।"
_AFTER_WORD = re.compile(f"[{DEVANAGARI}] ?\\Z")


class Hindi(Language):
    code = "hi"
    name = "Hindi"
    presets = (Preset("हिन्दी", "हि"),)
    input_method = InputMethod("Phonetic Hindi", "हि")
    word = DEVANAGARI_WORD
    gap = " "
    prediction_cue = re.compile(f"[{DEVANAGARI}][{JOINERS}]?[।॥.|,?!]? ?\\Z")
    composing_keys = COMPOSING_KEYS | {"-": Command.PREVIOUS_PAGE, "=": Command.NEXT_PAGE}
    has_related_words = True

    def create_model(self, folder: Path, device: str) -> LanguageModel:
        from ime.languages.hindi.model import HindiModel

        return HindiModel(folder, device)

    def composes(self, character: str, letters: str, spelling: Spelling) -> bool:
        return character.isascii() and character.isalpha()

    def mark(self, character: str, before: str, following: str, script: str) -> str:
        if character == "|" or (character == "." and _AFTER_WORD.search(before[-2:])):
            return _DANDA
        return character

    def normalised(self, text: str) -> str:
        from ime.languages.hindi.text import normalise

        return " ".join(map(normalise, self.word.findall(text)))


HINDI = Hindi()
