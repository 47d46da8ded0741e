"""Builds the table of idioms, sayings and verse, by how each of them starts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

import numpy as np

from ime.core import textfile
from ime.core.scripts import HAN
from ime.languages.chinese.set_phrases import LONGEST_CUE, SHORTEST_CUE
from ime.lm.index import Index
from ime.training.pinyin.clauses import Clauses
from ime.training.pinyin.lists import Lists

_PHRASE = re.compile(f"[{HAN}，]{{5,24}}")
_SAYING = re.compile(r"idiom|proverb|saying")
_COUPLET = re.compile(f"([{HAN}]{{5,7}}，[{HAN}]{{5,7}})[，。？！]")
_UNSEEN, _SHORT_UNSEEN = 0.7, 0.3
"""How likely a listed phrase is to go on, where the text never has its start."""
_SMOOTHING = 1.2
"""Added to the count of each start, so that none is ever certain."""
_LEAST = 0.12
"""As for any other phrase, this likely is worth a place among five."""
_HASH_BASE, _HASH_BITS = 1_000_003, 26


def build(lists: Lists, clauses: Clauses, anthology: Path, path: Path) -> None:
    listed = {*_from_lists(lists), *_COUPLET.findall(textfile.read(anthology))}
    cuts = {cut for phrase in [*listed, *clauses.sayings()] for cut in _cuts(phrase)}
    counts = _count({text for cue, rest in cuts for text in (cue, cue + rest)}, clauses.texts)
    rows = []
    for cue, rest in cuts:
        prior = _UNSEEN if len(cue) > SHORTEST_CUE else _SHORT_UNSEEN
        probability = (counts[cue + rest] + prior) / (counts[cue] + _SMOOTHING)
        if probability >= _LEAST:
            rows.append((cue, f"{round(100 * probability):03}{rest}"))
    Index.write(path, rows)


def _from_lists(lists: Lists) -> Iterator[str]:
    for definition in lists.cedict:
        if "，" in definition.simplified or _SAYING.search(definition.meaning):
            yield definition.simplified
    for word, _, _, _, field in lists.rows("words_thuocl.tsv.xz"):
        if field == "chengyu":
            yield word


def _cuts(phrase: str) -> Iterator[tuple[str, str]]:
    """Each start of the phrase or of a later clause, with what is left of the clause it ends in."""
    starts = [0, *(comma.end() for comma in re.finditer("，", phrase))]
    for start in starts if _PHRASE.fullmatch(phrase) else ():
        for at in range(start + SHORTEST_CUE, min(len(phrase), start + LONGEST_CUE + 1)):
            if len(rest := phrase[at:].partition("，")[0]) > 1:  # the models find one character
                yield phrase[start:at], rest


def _count(wanted: Set[str], texts: Iterable[str]) -> Counter[str]:
    """How often the texts hold each string. A hash of every stretch rules out nearly all."""
    longest, mask = max(map(len, wanted)), np.uint32(2**_HASH_BITS - 1)
    possible = np.zeros(2**_HASH_BITS, bool)
    for string in wanted:
        number = 0
        for character in string:
            number = (number * _HASH_BASE + ord(character)) % 2**_HASH_BITS
        possible[number] = True
    counts: Counter[str] = Counter()
    for text in texts:
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        hashes = codes
        for length in range(2, min(longest, len(codes)) + 1):
            hashes = hashes[:-1] * np.uint32(_HASH_BASE) + codes[length - 1 :]
            stretches = (text[at : at + length] for at in np.flatnonzero(possible[hashes & mask]))
            counts.update(filter(wanted.__contains__, stretches))
    return counts
