"""The Traditional forms of Simplified text. 发 is 髮 or 發 by the characters around it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from operator import itemgetter
from pathlib import Path

from ime.languages.chinese.lexicon import FOLDER, STEPS_PER_NAT
from ime.languages.language import Preferred
from ime.lm import tables
from ime.lm.mapped import mapped
from ime.lm.vocabulary import Vocabulary

FILE = "forms.npz"
REACH = 3
_WINDOWS = ((0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (3, 0), (0, 3))
"""How many characters before and after one are looked at together."""
_PREFERENCE = 2.5
"""A form that was picked once outweighs any other."""
_KEPT, _LEAST_SHARE = 8, 0.001
"""Of the forms of several characters. The rest can be put together from single ones."""


def windows(text: str, at: int) -> Iterator[str]:
    """What speaks for one form or another of a character. Each starts with its offset."""
    for before, after in _WINDOWS:
        if before <= at and at + after < len(text):
            yield f"{before}{text[at - before : at + after + 1]}"


class Forms:
    """A log-linear model: each window that it knows adds a weight to each form."""

    def __init__(self, path: Path) -> None:
        with tables.load(path) as saved:
            self._forms = {row[0]: row[1:] for row in tables.unpack(saved["forms"])}
            self._windows = Vocabulary.mapped(path, lambda: tables.unpack(saved["windows"]))
            self._weights = mapped(path, "weights", lambda: saved["weights"])

    def ranked(self, text: str, before: str, preferred: Preferred) -> list[tuple[str, float]]:
        before = before[-REACH:]
        found = [("", 1.0)]
        for at in range(len(text)):
            shares = self._shares(before + text, len(before) + at)
            for word, form, strength in preferred:
                for start in range(max(0, at - len(word) + 1), at + 1):
                    if text.startswith(word, start) and len(form) == len(word):
                        chosen = form[at - start]
                        shares[chosen] = shares.get(chosen, 0) + _PREFERENCE * strength
            total = sum(shares.values())
            longer = [(f + c, p * share / total) for f, p in found for c, share in shares.items()]
            found = nlargest(_KEPT, longer, itemgetter(1)) if len(shares) > 1 else longer
        least = _LEAST_SHARE * found[0][1] if len(text) > 1 else 0
        return [(form, share) for form, share in found if share >= least]

    def _shares(self, text: str, at: int) -> dict[str, float]:
        forms = self._forms.get(text[at], text[at])
        if len(forms) == 1:
            return {forms: 1.0}
        known = [row for row in self._windows.numbers(windows(text, at), -1) if row >= 0]
        steps = self._weights[known, : len(forms)].sum(0).tolist()
        odds = [math.exp(step / STEPS_PER_NAT) for step in steps]
        return {form: odd / sum(odds) for form, odd in zip(forms, odds, strict=True)}


@cache
def shipped() -> Forms:
    return Forms(FOLDER / FILE)
