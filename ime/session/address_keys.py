"""Notices that the last keys were the start of a web or mail address, and not words."""

from __future__ import annotations

import re
from typing import NamedTuple

from ime.core import addresses
from ime.core.keys import Key
from ime.session.composition import Composition
from ime.session.source import Context

_IN_NAME = re.compile("[A-Za-z0-9._+-]")
_NAME = re.compile(r"(?:[A-Za-z]{1,14}\d*[._+-]|\d+[._+-])*[A-Za-z]{0,14}\d*")
"""Short parts only: longer letters before a full stop, or a digit amid them, were a sentence."""
_ASCII_TAIL = re.compile(r"[A-Za-z0-9]*\Z")
_LONGEST = 64


class Address(NamedTuple):
    keys: str
    """Without the one that shows it."""
    converted: str = ""
    """What some of them have already put into the text: 王。 of `wang.li@`."""


class AddressKeys:
    def __init__(self) -> None:
        self._keys = self._written = ""

    def pressed(self, key: Key, composition: Composition) -> None:
        """Before the key has its effect."""
        if not self._keys:  # letters that were edited are as good as their keys
            self._keys, self._written = composition.text, ""
        fits = _IN_NAME.fullmatch(key.character) and len(self._keys) < _LONGEST
        at_end = composition.caret == len(composition.letters)
        self._keys = self._keys + key.character if fits and at_end else ""

    def observe(self, context: Context) -> None:
        if context.edited and not context.typed:
            self.forget()
        elif self._keys:
            kept = self._written
            if not context.before.endswith(kept + context.typed):  # a mark took a pick's space
                kept = kept.removesuffix(" ")
            self._written = kept + context.typed

    def forget(self) -> None:
        self._keys = ""

    def shown_by(self, key: Key, letters: str, before: str) -> list[Address]:
        """What the key makes an address of, longest first. `letters` are being composed."""
        character, keys, written = key.character, self._keys, self._written
        if character.isalnum() or not (character or key.chord == "Return"):
            return []
        found = []
        shown = addresses.begins(keys + character) or addresses.is_domain(keys)
        if (
            shown
            and keys != written + letters
            and _NAME.fullmatch(keys)
            and before.endswith(written)
        ):
            found.append(Address(keys, written))
        name = letters or _ASCII_TAIL.findall(before[-_LONGEST:])[0]  # 12345 of 12345@qq.com
        if addresses.begins(name + character):
            found.append(Address(letters))
        return found
