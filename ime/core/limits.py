"""The stated limits and choices, where even the lightest modules can import them."""

from __future__ import annotations

from collections.abc import Collection

from ime.core.errors import ImeError

CONTEXT = 1000
"""Code points before the caret that are looked at."""
AFTER_CARET = 40
"""Code points after it, to find the end of a word."""
LETTERS = 120
"""In one composition."""
CANDIDATES = 5000
"""In one answer."""
PAGE = 5
"""Candidates on a page, unless the user chooses otherwise."""
FILE_BYTES = 200_000_000
"""In a file that is read whole, once it is unpacked."""
SCRIPTS = ("auto", "simplified", "traditional")
DEVICES = ("auto", "cpu", "cuda")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ImeError(f"{name} must be one of {', '.join(choices)}.")
