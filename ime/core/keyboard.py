"""Which letters lie next to each other on a QWERTY keyboard."""

from __future__ import annotations

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
"""Each lies about half a key to the right of the one above."""
_PLACES = {key: (row, column) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}


def beside(letter: str) -> str:
    return _at(letter, [(0, -1), (0, 1)])


def above_and_below(letter: str) -> str:
    return _at(letter, [(-1, 0), (-1, 1), (1, -1), (1, 0)])


def _at(letter: str, steps: list[tuple[int, int]]) -> str:
    row, column = _PLACES[letter]
    wanted = [(row + down, column + right) for down, right in steps]
    return "".join(key for key, place in _PLACES.items() if place in wanted)
