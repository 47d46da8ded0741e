"""The rest of an idiom, a saying or a well-known couplet."""

from __future__ import annotations

from collections.abc import Iterator

from ime.core.candidate import Candidate
from ime.languages.chinese.lexicon import FOLDER
from ime.lm import index

FILE = "set_phrases.npz"
"""By how a phrase starts: the per cent of such texts that go on with it, and then its rest."""
SHORTEST_CUE, LONGEST_CUE = 3, 14


def completions(text: str) -> Iterator[Candidate]:
    """Those of the longest start that the text ends in."""
    tail = text[-LONGEST_CUE:].replace(",", "，").replace("\t", " ")
    for start in range(len(tail) - SHORTEST_CUE + 1):
        if found := index.shipped(FOLDER / FILE).values(tail[start:]):
            for value in reversed(found):
                yield Candidate(value[3:], 0, int(value[:3]) / 100, guessed=True, whole=True)
            return
