"""Which of the ranked readings of all the letters are listed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

from ime.core.candidate import Candidate
from ime.languages.chinese.lattice import Path
from ime.languages.chinese.spellers import EXACT, GUESSED, LATIN_LETTER, SLIPPED
from ime.languages.chinese.spellers.pinyin import VOWEL

Ranked = list[tuple[Path, float]]
_SENTENCES, _LIKELY = 3, 0.01
"""The conversions of several words that are listed. Picking a part is quicker than reading more."""
_ENGLISH_BY, _OTHER_CUT_BY = 1, 4
"""The places, from zero, by which `hi` is offered as English, and `xian` as 西安."""
_IN_USE = 2e-7
"""The frequency from which a word is worth such a place."""


def candidates(ranked: Ranked, letters: str) -> Iterator[Candidate]:
    """Where an English word was given capitals, the same without them comes next: PPT, ppt."""
    listed = _with_other_senses(list(_worth_listing(ranked)), ranked, letters)
    for (path, probability), (_, following) in pairwise([*listed, (Path(), 0.0)]):
        guessed, breaks = bool(path.manner & GUESSED), path.syllable_ends
        yield Candidate(path.text, len(letters), probability, 0, guessed, breaks=breaks)
        may_be_initials = path is not listed[0][0] and not VOWEL.search(letters)
        if not may_be_initials and (typed := _in_typed_case(path, letters)) != path.text:
            yield Candidate(typed, len(letters), following, 0, guessed, breaks=breaks)


def _worth_listing(ranked: Ranked) -> Iterator[tuple[Path, float]]:
    yield ranked[0]
    best = ranked[0][0]
    sentences = int(len(best.words) > 1)
    for path, probability in ranked[1:]:
        looser = path.manner & ~best.manner & ~LATIN_LETTER
        if (looser or path.manner & SLIPPED) and probability < _LIKELY:
            continue
        if looser & SLIPPED and best.manner == EXACT and len(best.syllable_ends) == 1:
            continue  # every syllable is one slip from 的 or 是
        if len(path.words) > 1:
            sentences += 1
            if sentences > 1 and (sentences > _SENTENCES or probability < _LIKELY):
                continue
        yield path, probability


def _in_typed_case(path: Path, letters: str) -> str:
    spans = zip(path.words, (0, *path.ends), path.ends, strict=False)
    return "".join(
        letters[start:end].replace("'", "") if word.isascii() else word
        for word, start, end in spans
    )


def _with_other_senses(listed: Ranked, ranked: Ranked, letters: str) -> Ranked:
    """Moves up the best word that takes the letters in another way, which is hard to page to."""
    best = listed[0][0]
    words = [path for path, _ in ranked if len(path.words) == 1]
    if best.manner == EXACT:
        place, syllables = _OTHER_CUT_BY, len(best.syllable_ends)
        others = [p for p in words if p.manner == EXACT and len(p.syllable_ends) > syllables == 1]
    else:  # without a vowel, the letters are initials
        place = _ENGLISH_BY
        others = [p for p in words if p.manner == LATIN_LETTER and VOWEL.search(letters)]
    other = next((path for path in others if _frequency(path) > _IN_USE), None)
    if not other or any(path is other for path, _ in listed[: place + 1]):
        return listed
    rest = [(path, probability) for path, probability in listed if path is not other]
    probability = rest[place][1] if len(rest) > place else 0.0
    return [*rest[:place], (other, probability), *rest[place:]]


def _frequency(word: Path) -> float:
    return word.listed * math.exp(word.spelling_log_prob)
