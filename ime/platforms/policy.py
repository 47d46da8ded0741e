"""What may be done in another application's text box."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum, auto

from ime.session.source import Access

_TERMINALS = re.compile(
    r".*terminal.*|.*term|u?rxvt.*|st(-256color)?|kitty|alacritty|konsole|yakuake|tilix|tilda|guake"
    r"|terminator|terminology|foot|kgx|ptyxis|.*ghostty|.*wezterm.*|.*gnome.console|putty|tabby|hyper"
)
_VAULTS = re.compile(
    r".*(keepass|bitwarden|1password|enpass|lastpass|dashlane|nordpass|proton.?pass|seahorse|kwallet"
    r"|pinentry|askpass|polkit|gcr-prompter|qtpass|pwsafe|gnome.world.secrets|gnome-secrets).*|secrets"
)


class FieldKind(IntEnum):
    """From the least trusted to the most, so that `min` of two opinions is the safe one."""

    SECRET = auto()
    EXCLUDED = auto()
    TERMINAL = auto()
    UNKNOWN = auto()
    LINE = auto()
    """An ordinary field of one line, or a table cell."""
    TEXT = auto()
    """An ordinary box that holds several lines."""

    @property
    def ordinary(self) -> bool:
        return self >= FieldKind.LINE

    @property
    def access(self) -> Access:
        return _ACCESS[self]


_ACCESS = {
    FieldKind.SECRET: Access.NOTHING,
    FieldKind.EXCLUDED: Access.COMPOSE,
    FieldKind.TERMINAL: Access.COMPOSE,
    FieldKind.UNKNOWN: Access.PREDICT,
    FieldKind.LINE: Access.PREDICT,
    FieldKind.TEXT: Access.LEARN,
}


@dataclass(frozen=True)
class Field:
    """What is known of the place that has the focus, without reading its text."""

    application: tuple[str, ...] = ()
    """Its names, in lower case."""
    kind: FieldKind = FieldKind.UNKNOWN
    toolkit: str = ""
    window: tuple[str, ...] = ()
    """The window system's names for its window, where those can be had."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.application + self.window

    def judged(self, excluded: Collection[str]) -> FieldKind:
        """Its kind, once the application that it is in has been considered."""
        if self.kind is FieldKind.SECRET or any(map(_VAULTS.fullmatch, self.names)):
            return FieldKind.SECRET
        if any(name.strip().lower() in self.names for name in excluded):
            return FieldKind.EXCLUDED
        return FieldKind.TERMINAL if any(map(_TERMINALS.fullmatch, self.names)) else self.kind
