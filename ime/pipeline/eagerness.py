"""Whether predictions are worth a popup."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ime.core.candidate import Candidate
from ime.languages.language import Language


class Eagerness(NamedTuple):
    typing: float
    """Times the language's `worth_a_popup`, while someone types on."""
    wanted: float
    """The worth that is enough for someone who has stopped, picked or copied."""


LEVELS = {"quiet": Eagerness(1.5, 0.4), "normal": Eagerness(1.0, 0.1), "eager": Eagerness(0.0, 0.0)}
PAUSE = 1.0
"""Seconds without a key, after which someone wants help."""
JUDGED = 5
"""Candidates, whatever the size of a page."""
_LENGTH_MATTERS = 0.25
"""The power of the keys saved. Looking at a popup costs the same whatever it holds."""


def opens(
    candidates: Sequence[Candidate], language: Language, level: str = "normal", wanted: bool = False
) -> bool:
    eagerness = LEVELS[level]
    least = eagerness.wanted if wanted else eagerness.typing * language.worth_a_popup
    return worth(candidates, language) >= least


def worth(candidates: Sequence[Candidate], language: Language) -> float:
    """The chance that one of them is right, each weighed by what it saves against a short word.

    The models leave a mark or the end of the sentence its share, so where one is due, this is low.
    """
    judged, total = candidates[:JUDGED], 0.0
    for candidate in judged:
        # A phrase is right only if its first word is, so it adds no chance, only more keys.
        first_word = max(
            (_saved(c, language) for c in judged if _goes_on_from(candidate, c)), default=0.0
        )
        total += candidate.probability * (_saved(candidate, language) - first_word)
    return total


def _goes_on_from(phrase: Candidate, word: Candidate) -> bool:
    return phrase.whole and phrase is not word and phrase.text.startswith(word.text)


def _saved(candidate: Candidate, language: Language) -> float:
    """What its saving weighs. One that adds only the gap costs the key that it saves."""
    added = len(candidate.text) - candidate.replace
    if language.gap and added == len(language.gap):
        return 0.0
    return float(max(1.0, added / language.short_word) ** _LENGTH_MATTERS)
