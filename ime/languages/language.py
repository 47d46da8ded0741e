"""How a language is written and typed. This is light: its models are imported only to load them."""

from __future__ import annotations

import re
import string
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ime.core import limits, paths
from ime.core.commands import Command
from ime.core.errors import ImeError
from ime.languages.spelling import Spelling

if TYPE_CHECKING:
    from ime.languages.model import LanguageModel

COMPOSING_KEYS = {
    "Space": Command.ACCEPT,
    "Return": Command.COMMIT_RAW,
    "Backspace": Command.BACKSPACE,
    "Esc": Command.CLOSE,
    "Del": Command.DELETE,
    "Left": Command.CARET_LEFT,
    "Right": Command.CARET_RIGHT,
    "Home": Command.CARET_HOME,
    "End": Command.CARET_END,
    "Up": Command.PREVIOUS,
    "Down": Command.NEXT,
    "PgUp": Command.PREVIOUS_PAGE,
    "PgDown": Command.NEXT_PAGE,
}
LETTERS = string.ascii_letters + "'"


Preferred = Sequence[tuple[str, str, float]]
"""Words in the model's script, each with a form that the user chose and a strength below one."""


def trailing(text: str, characters: str) -> str:
    """The run of these that the text ends in, from its first letter."""
    tail = text[-limits.CONTEXT :]  # so that a long document is not copied
    if not tail.rstrip(characters):
        tail = text
    return tail[len(tail.rstrip(characters)) :].lstrip("';")


class Preset(NamedTuple):
    """A profile that new users are given."""

    name: str
    glyph: str
    """On the tray icon."""
    script: str = "simplified"
    eagerness: str = "normal"


class InputMethod(NamedTuple):
    """How a desktop's list of input sources shows a language."""

    title: str
    symbol: str


class Language(ABC):
    code: str
    """In the settings, on the command line, and as the name of its model folder."""
    name: str
    presets: tuple[Preset, ...]
    input_method: InputMethod
    word: re.Pattern[str]
    gap: str
    """What stands between words."""
    prediction_cue: re.Pattern[str]
    """Matches the end of a text that is in this language. English and code are left alone."""
    composing_keys: Mapping[str, Command] = COMPOSING_KEYS
    worth_a_popup: float
    """While someone types on. It keeps about two thirds to four fifths of the right candidates."""
    short_word: int
    """The code points of one, with its gap."""
    has_scripts = False
    """Whether a profile's `script` means anything."""
    fuzzy_pairs: tuple[str, ...] = ()
    is_pinyin = False
    """Whether a profile's `shuangpin`, `correct_slips` and `punctuation`, and the `paging_keys`,
    mean anything."""
    has_related_words = False
    mixes_english = False
    """Whether any word may be meant as English, so that its letters are on the first page."""
    has_keyboards = False
    """Whether the script is also typed directly, so that marks must be left as they are typed."""
    digits = ""
    """The script's own, if a profile's `native_digits` means anything."""

    @property
    def base(self) -> Language:
        """The language whose learned words, block list and input method this one uses."""
        return self

    @property
    def shipped_model(self) -> Path:
        return paths.MODELS / self.code

    @abstractmethod
    def create_model(self, folder: Path, device: str) -> LanguageModel:
        """Read the model anew. `loading.load_model` shares it."""

    @abstractmethod
    def composes(self, character: str, letters: str, spelling: Spelling) -> bool:
        """Whether a key's character belongs to a composition, after these of its letters."""

    def composition_at_end(self, text: str, spelling: Spelling) -> str:
        """The end of the text that is still to be converted."""
        return trailing(text, LETTERS)

    @abstractmethod
    def mark(self, character: str, before: str, following: str, script: str) -> str:
        """The punctuation that a key writes after this text. It may be the key's own character.

        `following` is the next key's character, and empty if there is none yet. If that changes
        the mark, it is written anew.
        """

    def mark_waits(self, character: str, before: str) -> bool:
        """Whether the next key changes the mark so often that it is not written until then."""
        return False

    def abbreviation(self, letters: str, mark: str, before: str) -> str:
        """What the letters and the mark after them write together, if they are an abbreviation."""
        return ""

    def symbols(self, letters: str, words: Sequence[str], script: str | None) -> list[str]:
        """Emoji, signs and dates that the letters, or their best conversions, are a name for."""
        return []

    @abstractmethod
    def normalised(self, text: str) -> str:
        """A word or phrase as the models spell it. Empty if it is not in this language."""

    def joined(self, tokens: Sequence[str]) -> str:
        """The model's tokens as a text."""
        return self.gap.join(tokens)

    @abstractmethod
    def restorable(self, joined: str, start: int) -> str:
        """From `start`, up to the first token that stands for any number, name or sign."""

    def stored_form(self, text: str) -> str:
        if not (form := self.normalised(text)):
            raise ImeError(f"That is not a {self.base.name} word.")
        return form

    def ends(self, text: str) -> bool:
        return bool(self.prediction_cue.search(text[-4:]))

    def script_of(self, text: str) -> str | None:
        """The script that the end of the text is in, if the language has several and it shows."""
        return None

    def to_model_script(self, text: str, script: str | None) -> str:
        return text

    def as_modelled(self, paragraph: str) -> str:
        """In the model's script, whichever it is written in."""
        return self.to_model_script(paragraph, self.script_of(paragraph))

    def has_forms(self, script: str | None) -> bool:
        """Whether the model's words may be written in several ways in this script."""
        return False

    def forms(self, text: str, before: str, preferred: Preferred) -> list[tuple[str, float]]:
        """Each way to write the text in such a script, with its share. The likeliest is first."""
        return [(text, 1.0)]

    def always_typeable(self, text: str) -> bool:
        """Whether this can be spelled out even after it was forgotten."""
        return False
