"""How Chinese is written and typed, in prose and in Tang verse."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ime.core.scripts import HAN, HAN_RUN
from ime.languages.chinese import marks, numerals, traditional
from ime.languages.chinese.spellers import fuzzy, shuangpin
from ime.languages.language import LETTERS, InputMethod, Language, Preferred, Preset, trailing
from ime.languages.spelling import Spelling

if TYPE_CHECKING:
    from ime.languages.model import LanguageModel


class Chinese(Language):
    code = "zh"
    name = "Chinese"
    presets: tuple[Preset, ...] = (
        Preset("简体中文", "简"),
        Preset("繁體中文", "繁", "traditional"),
    )
    input_method = InputMethod("Pinyin", "拼")
    word = HAN_RUN
    gap = ""
    worth_a_popup, short_word = 0.33, 1
    prediction_cue = re.compile(f"[{HAN}][，。、？！：；“”‘’（）《》「」『』]{{0,2}}\\Z")
    has_scripts = True
    fuzzy_pairs = fuzzy.PAIRS
    is_pinyin = True

    def create_model(self, folder: Path, device: str) -> LanguageModel:
        from ime.languages.chinese.model import ChineseModel

        return ChineseModel(folder, device)

    def composes(self, character: str, letters: str, spelling: Spelling) -> bool:
        if letters[:1] == spelling.mode_key(numerals.KEY) and (letters + character)[1:2].isdigit():
            return character == "." or (character.isascii() and character.isalnum())  # or v2.0rc
        if character == "'":  # it divides syllables, and after a capital it closes a quote
            return bool(letters) and not letters[-1].isupper()
        if character == ";":
            begun = len(letters.rpartition("'")[2]) % 2 == 1
            return begun and shuangpin.uses_semicolon(spelling.shuangpin)
        return character.isascii() and character.isalpha()

    def composition_at_end(self, text: str, spelling: Spelling) -> str:
        number = numerals.AT_END.search(text[-numerals.LONGEST :])
        if number and number[0][0] == spelling.mode_key(numerals.KEY):
            return number[0]
        return trailing(
            text, LETTERS + ";" if shuangpin.uses_semicolon(spelling.shuangpin) else LETTERS
        )

    def mark(self, character: str, before: str, following: str, script: str) -> str:
        shown_in = self.script_of(before) if script == "auto" else script
        return marks.written(character, before, following, self.has_forms(shown_in))

    def mark_waits(self, character: str, before: str) -> bool:
        return marks.depends_on_next(character, before)

    def symbols(self, letters: str, words: Sequence[str], script: str | None) -> list[str]:
        from ime.languages.chinese import symbols

        return symbols.named(letters, words, self.has_forms(script))

    def restorable(self, joined: str, start: int) -> str:
        return re.split("[0YA*]", joined[start:], maxsplit=1)[0]

    def normalised(self, text: str) -> str:
        if not self.word.fullmatch(word := text.strip()):
            return ""
        return self.as_modelled(word)

    def script_of(self, text: str) -> str | None:
        return traditional.script_of(text)

    def to_model_script(self, text: str, script: str | None) -> str:
        return traditional.to_simplified(text) if script == "traditional" else text

    def has_forms(self, script: str | None) -> bool:
        return script == "traditional"

    def forms(self, text: str, before: str, preferred: Preferred) -> list[tuple[str, float]]:
        from ime.languages.chinese import forms

        return forms.shipped().ranked(text, before, preferred)

    def always_typeable(self, text: str) -> bool:
        """Every character stays within reach of its syllable."""
        return len(text) == 1


class Tang(Chinese):
    code = "tang"
    name = "Tang poetry"
    presets = (Preset("唐诗", "诗", eagerness="eager"),)
    prediction_cue = re.compile(f"[{HAN}][，。？！]?\n?\\Z")

    @property
    def base(self) -> Language:
        return CHINESE

    def create_model(self, folder: Path, device: str) -> LanguageModel:
        from ime.languages.chinese.poems import Poet, TangModel
        from ime.languages.loading import load_model

        poet = Poet(folder, device)
        return TangModel(poet, load_model(CHINESE, device=device))


CHINESE, TANG = Chinese(), Tang()
