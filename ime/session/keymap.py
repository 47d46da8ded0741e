"""Which command a key stands for, in each state of the session."""

from __future__ import annotations

from enum import Enum, auto

from ime.config.settings import Settings
from ime.core.commands import GLOBAL, Command
from ime.core.keys import Key

_MOVES_FOCUS = ("Tab", "Shift+Tab")


class State(Enum):
    IDLE = auto()
    PREDICTING = auto()
    """Predictions or related words show."""
    COMPOSING = auto()


class Keymap:
    def __init__(self, settings: Settings) -> None:
        configured = settings.keys.commands()
        self.global_keys = {chord: c for chord, c in configured.items() if c in GLOBAL}
        self._menu_keys = {chord: c for chord, c in configured.items() if c not in GLOBAL}
        language = settings.current.typed_language
        self._composing_keys = dict(language.composing_keys)
        for previous, following in map(tuple, settings.paging_keys if language.is_pinyin else ()):
            self._composing_keys |= {previous: Command.PREVIOUS_PAGE, following: Command.NEXT_PAGE}

    def menu_keys(self, multiline: bool) -> dict[str, Command]:
        """In a form, Tab must move on: what is typed next may be meant for a password field."""
        keys = self._menu_keys
        return keys if multiline else {c: keys[c] for c in keys if c not in _MOVES_FOCUS}

    def command(self, state: State, key: Key, multiline: bool) -> Command | None:
        """None if the key belongs to the application."""
        digit = key.name.isascii() and key.name.isdigit()
        if state is not State.IDLE:
            if command := self.menu_keys(multiline).get(key.chord):
                return command
            if key.name.isdecimal() and key.modifiers == {"Alt"}:  # InScript's digits too
                return Command.SELECT
        if state is not State.COMPOSING:
            return Command.PUNCTUATE if key.character else None
        if digit and key.character:
            return Command.SELECT
        if command := self._composing_keys.get(key.chord):
            return command
        if key.character:  # a mark, or a letter past the limit
            return Command.ACCEPT_AND_RETYPE
        return Command.LEAVE_AND_PASS
