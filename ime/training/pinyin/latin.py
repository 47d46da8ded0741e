"""The English words that Chinese text holds, and the words that mix both scripts."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ime.core import textfile
from ime.core.scripts import HAN
from ime.training.corpus import Mix
from ime.training.pinyin.lists import Lists, Reading, reading

_AMID_CHINESE = re.compile(f"(?<=[{HAN}，。、]) ?([A-Za-z]+)(?= ?[{HAN}，。、])")
_MIXED = re.compile(f"(?=.*[A-Za-z])(?=.*[{HAN}])[A-Za-z{HAN}]+")
_SHORTEST, _LONGEST = 2, 16
_LEAST_FILES = 3
"""A word in fewer sources is one author's own."""
_LEAST_ZIPF = 2.9
"""About the 30,000 commonest words of English."""
_PLAIN_ENGLISH = 0.15
"""The share of the words that are taken to come as in English text, not as in Chinese."""
_MIXED_FREQUENCY, _MIXED_IN_DICTIONARY = 2e-6, 1e-5


@dataclass
class Uses:
    """Of each spelling amid Chinese."""

    weighted: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    files: Counter[str] = field(default_factory=Counter)
    """By the spelling in lower case."""

    @classmethod
    def count(cls, paths: Iterable[Path], mix: Mix) -> Uses:
        uses = cls()
        for path in filter(mix.weight, paths):
            found = Counter(w for line in textfile.lines(path) for w in _AMID_CHINESE.findall(line))
            uses.files.update({word.lower() for word in found})
            for word, count in found.items():
                uses.weighted[word] += mix.weight(path) * count**0.7  # damps a pet word
        return uses


def english(lists: Lists, uses: Uses) -> dict[str, float]:
    """Each word in its usual case, and its log probability among English words."""
    shares: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    total = sum(uses.weighted.values())
    for word, weight in uses.weighted.items():
        if uses.files[word.lower()] >= _LEAST_FILES:
            shares[word.lower()][word] += (1 - _PLAIN_ENGLISH) * weight / total
    ordinary = set()
    for word, zipf, in_dictionary in lists.rows("english_words.tsv.xz"):
        if float(zipf) >= _LEAST_ZIPF and word.isascii() and word.isalpha():
            shares[word.lower()][word] += _PLAIN_ENGLISH * 10 ** (float(zipf) - 9)
            if in_dictionary == "1" and word.islower():
                ordinary.add(word)
    found = {}
    for lower, cases in shares.items():
        usual = max(cases, key=cases.__getitem__)
        if lower in ordinary and usual == lower.title():  # whoever wants a capital types one
            usual = lower
        if _SHORTEST <= len(lower) <= _LONGEST:
            found[usual] = math.log(sum(cases.values()))
    return found


def mixed(lists: Lists) -> Iterator[tuple[str, Reading, float]]:
    """Words such as T恤, with their readings and frequencies."""
    for word, keys in lists.rows("mixed_latin_wanxiang.tsv.xz"):
        if said := _spelled(word, keys):
            yield word, said, _MIXED_FREQUENCY
    for definition in lists.cedict:
        if said := _spelled(definition.simplified, definition.pinyin):
            yield definition.simplified, said, _MIXED_IN_DICTIONARY


def _spelled(word: str, keys: str) -> Reading:
    """A capital for each letter. The keys of a character are those that end in a tone."""
    if not _MIXED.fullmatch(word):
        return ()
    syllables = list(reading(" ".join(key for key in keys.split() if key[-1].isdigit())))
    if not all(syllables) or len(syllables) != sum(not character.isascii() for character in word):
        return ()
    return tuple(c.upper() if c.isascii() else syllables.pop(0) for c in word)
