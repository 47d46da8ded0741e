"""Keys, named as Qt's portable text names them: `a`, `Tab`, `Ctrl+Alt+Space`."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass

MODIFIERS = ("Meta", "Ctrl", "Alt", "Shift")
KEYSYMS = {
    "Space": 0x20, "Backspace": 0xFF08, "Tab": 0xFF09, "Return": 0xFF0D, "Esc": 0xFF1B,
    "Home": 0xFF50, "Left": 0xFF51, "Up": 0xFF52, "Right": 0xFF53, "Down": 0xFF54,
    "PgUp": 0xFF55, "PgDown": 0xFF56, "End": 0xFF57, "Ins": 0xFF63, "Del": 0xFFFF,
    **{f"F{n}": 0xFFBD + n for n in range(1, 13)},
}  # fmt: skip
"""The named keys, and their numbers in X11 and IBus."""
MASKS = {"Shift": 1, "Ctrl": 4, "Alt": 8, "Meta": 64}
UNICODE_KEYSYMS = 0x1000000
"""Plus a code point, the keysym of that character."""
_NAMES = {number: name for name, number in KEYSYMS.items()} | {
    **{0xFFE1: "Shift", 0xFFE2: "Shift", 0xFFE3: "Ctrl", 0xFFE4: "Ctrl", 0xFFE5: "Lock"},
    **{0xFFE9: "Alt", 0xFFEA: "Alt", 0xFFEB: "Meta", 0xFFEC: "Meta", 0xFE03: "Lock"},
    **{0xFF8D: "Return", 0xFE20: "Tab", 0xFFAE: "."},
    **{0xFFB0 + digit: str(digit) for digit in range(10)},
}
_CHORD = re.compile(rf"((?:(?:{'|'.join(MODIFIERS)})\+)*)({'|'.join(KEYSYMS)}|[!-~])", re.I)


@dataclass(frozen=True)
class Key:
    name: str
    """The character that it types, or a name. Empty for a key that has neither."""
    modifiers: frozenset[str] = frozenset()
    released: bool = False

    @classmethod
    def parse(cls, chord: str) -> Key:
        if not (parts := _CHORD.fullmatch(chord.replace(" ", ""))):
            raise ValueError(f"{chord!r} is not a key such as Tab or Ctrl+Alt+Space")
        name = next((name for name in KEYSYMS if name.lower() == parts[2].lower()), parts[2])
        return cls(name, frozenset(filter(None, parts[1].title().split("+"))))

    @classmethod
    def from_keysym(cls, keysym: int, state: int, released: bool = False) -> Key:
        character = ""
        if UNICODE_KEYSYMS < keysym <= UNICODE_KEYSYMS + sys.maxunicode:
            character = chr(keysym - UNICODE_KEYSYMS)
        elif 0x20 < keysym < 0x100:  # Latin-1
            character = chr(keysym)
        modifiers = frozenset(name for name, mask in MASKS.items() if state & mask)
        return cls(_NAMES.get(keysym) or character, modifiers, released)

    @property
    def keysym(self) -> int:
        return KEYSYMS.get(self.name) or ord(self.name.lower())

    @property
    def mask(self) -> int:
        return sum(MASKS[name] for name in self.modifiers)

    @property
    def chord(self) -> str:
        name = self.name.upper() if len(self.name) == 1 else self.name
        return "+".join([*(m for m in MODIFIERS if m in self.modifiers), name])

    @property
    def character(self) -> str:
        """What it would type, if anything."""
        if self.modifiers - {"Shift"}:
            return ""
        if self.name == "Space":
            return " "
        return self.name if len(self.name) == 1 else ""

    @property
    def pressed(self) -> bool:
        """Whether it goes down, and can do something by itself."""
        return not self.released and not self.is_modifier

    @property
    def is_modifier(self) -> bool:
        return self.name in (*MODIFIERS, "Lock")
