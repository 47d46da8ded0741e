"""The ways in which people misspell Devanagari words, undone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

_BARE = "(?<=[क-ह\u093c])(?![\u093c-\u094d])"
"""After a consonant that has no sign."""
_SYLLABLE_END = "(?<=[अ-\u094c])(?![\u0901-\u0903\u093c-\u094d])"
_OFTEN, _SOMETIMES, _SELDOM, _SLIP = 0.03, 0.006, 0.002, 0.0002
"""How likely a word is to be written so. The classes follow the mistakes in school essays."""


def _either_way(pairs: str) -> list[tuple[str, str]]:
    sides = [pair.split("/") for pair in pairs.split()]
    return [rule for one, other in sides for rule in ((one, other), (other, one))]


_CONFUSIONS = {
    _OFTEN: [
        *_either_way("ि/ी ु/ू इ/ई उ/ऊ"),
        (_SYLLABLE_END, "\u0902"),
        (_SYLLABLE_END, "\u0901"),
        ("(?<=[डढ])(?!\u093c)", "\u093c"),
        ("(?<=ा)ॅ", "\u0901"),
        ("ाॅ", "ॉ"),
    ],
    _SOMETIMES: [
        *_either_way("े/ै ो/ौ ए/ऐ ओ/औ अ/आ स/श स/ष श/ष न/ण ब/व ृ/्रि ऋ/रि ृ/्र ग्य/ज्ञ"),
        *[(_BARE, sign) for sign in "ा\u094d"],
        *[(sign, "") for sign in "ा\u094d\u0902"],
        ("ध", "द्य"),
        ("(?<!\u094d)छ", "च्छ"),
        ("(?<=[^\u094d])([कचजटतदनपबमलस])", "\\1\u094d\\1"),
        ("(?<=[^\u094d])([क-ह])\u094d\\1", "\\1"),
        ("र\u094d([क-ह][ा-ौ]?)", "\\1र\u094d"),  # आर्शीवाद: the hook sits a syllable too early
        ("([क-ह][ा-ौ]?)र\u094d", "र\u094d\\1"),
        ("\u0902([क-ह])", "\\1\u0902"),  # मंहगा
    ],
    _SELDOM: [
        *_either_way("क/ख ग/घ च/छ ज/झ ट/ठ ड/ढ त/थ द/ध प/फ ब/भ छ/क्ष ध/घ ज/य े/ि ो/ु ो/ॉ"),
        ("ध", "ढ़"),
        ("र", "ड़"),
    ],
}
_RULES = [
    (re.compile(wrong), right, probability)
    for probability, rules in _CONFUSIONS.items()
    for wrong, right in rules
]
_SLIPPED = "कखगचजटडतथदधनपबभमयरलवशषसहअआइईउएािीुूृेैोौ\u0902\u094d"
"""Nearly all of running text is these."""


class _Edit(NamedTuple):
    start: int
    stop: int
    text: str
    probability: float


def by_one_confusion(written: str) -> Iterator[tuple[str, float]]:
    """What may have been meant, word or not, and how likely that is to be written so."""
    for start, stop, text, probability in _edits(written):
        yield written[:start] + text + written[stop:], probability


def by_two_confusions(written: str) -> Iterator[tuple[str, float]]:
    for first, second in combinations(sorted(_edits(written)), 2):
        if first.stop <= second.start:
            start = written[: first.start] + first.text + written[first.stop : second.start]
            both = first.probability * second.probability
            yield start + second.text + written[second.stop :], max(both, _SLIP / 4)


def by_a_slip(written: str) -> Iterator[tuple[str, float]]:
    """With any one character dropped, added, changed, or swapped with the next."""
    for place in range(len(written) + 1):
        start, rest, after = written[:place], written[place:], written[place + 1 :]
        meant = [start + character + end for end in {rest, after} for character in _SLIPPED]
        for word in (*meant, start + after, start + after[:1] + rest[:1] + after[1:]):
            yield word, _SLIP


def _edits(written: str) -> list[_Edit]:
    return [
        _Edit(*found.span(), found.expand(right) if wrong.groups else right, probability)
        for wrong, right, probability in _RULES
        for found in wrong.finditer(written)
    ]
