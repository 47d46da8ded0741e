"""What may be done in another application's text box."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from ime.session.source import Access

_TERMINALS = re.compile(
    r".*terminal.*|.*term|u?rxvt.*|st(-256color)?|kitty|alacritty|konsole|yakuake|tilix|tilda|guake"
    r"|terminator|terminology|foot|kgx|ptyxis|.*ghostty|.*wezterm.*|.*gnome.console|putty|tabby|hyper"
)
_VAULTS = re.compile(
    r".*(keepass|bitwarden|1password|enpass|lastpass|dashlane|nordpass|proton.?pass|seahorse|kwallet"
    r"|pinentry|askpass|polkit|gcr-prompter|qtpass|pwsafe|gnome.world.secrets|gnome-secrets).*|secrets"
)


class Kind(Enum):
    UNKNOWN = auto()
    TEXT = auto()
    """An ordinary box that holds several lines."""
    LINE = auto()
    """An ordinary field of one line, or a table cell."""
    SECRET = auto()
    TERMINAL = auto()
    EXCLUDED = auto()


ACCESS = {
    Kind.TEXT: Access.LEARN,
    Kind.LINE: Access.PREDICT,
    Kind.UNKNOWN: Access.PREDICT,
    Kind.TERMINAL: Access.COMPOSE,
    Kind.EXCLUDED: Access.COMPOSE,
    Kind.SECRET: Access.NOTHING,
}

WATCHED = (Kind.TEXT, Kind.LINE)


@dataclass(frozen=True)
class Field:
    """What is known of the place that has the focus, without reading its text."""

    names: tuple[str, ...] = ()
    """Of its application, in lower case."""
    kind: Kind = Kind.UNKNOWN
    toolkit: str = ""

    def judged(self, excluded: Collection[str]) -> Kind:
        if self.kind is Kind.SECRET or any(map(_VAULTS.fullmatch, self.names)):
            return Kind.SECRET
        if any(name.strip().lower() in self.names for name in excluded):
            return Kind.EXCLUDED
        return Kind.TERMINAL if any(map(_TERMINALS.fullmatch, self.names)) else self.kind
