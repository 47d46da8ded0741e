"""How each word is read, with a weight for each reading."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from pypinyin import lazy_pinyin
from pypinyin.pinyin_dict import pinyin_dict

from ime.core import textfile
from ime.training.pinyin.frequencies import Frequencies, is_word
from ime.training.pinyin.lists import Lists, Reading, reading

Weighted = dict[Reading, float]
"""Log probabilities, beside the likeliest reading's."""
_TRUST = {"listed": 1.0, "composed": 0.5, "guessed": 0.1}
_SPOKEN = {
    ("地", "de"): 0.5, ("得", "dei"): 0.5, ("谁", "shei"): 1, ("这", "zhei"): 0.5,
    ("那", "nei"): 0.5, ("哪", "nei"): 0.5, ("血", "xie"): 0.5, ("熟", "shou"): 0.5,
    ("嗯", "en"): 1, ("嗯", "ng"): 0.3, ("嗯", "n"): 0.05, ("呣", "mu"): 1, ("儿", "r"): 0.05,
    ("哼", "hng"): 0.3, ("咯", "lo"): 1,
}  # fmt: skip
"""Readings of speech, which dictionaries leave out or weigh as nobody types."""
_FIRST, _ANY = 0.5, 1e-4
"""The least weight of a dictionary's first reading of a character, and of any other."""
_COMMON_READING, _MISREAD, _WORTH_MISREADING = 0.05, -5.0, 4e-7
"""A word in use can be reached by a character's other common reading, after all exact ones."""
_ERHUA = -0.5
"""For `r` in place of `er`."""


class Readings:
    def __init__(self, lists: Lists, frequencies: Frequencies) -> None:
        self._frequencies = frequencies
        self._votes: defaultdict[str, defaultdict[Reading, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        for word, said, trust in _listed(lists):
            if len(word) == len(said) > 1 and all(said):
                self._votes[word][said] += trust
        self.characters = self._character_weights(lists)
        """How likely each character is to have each of its readings when it stands alone."""

    def of(self, word: str) -> Weighted:
        if len(word) == 1:
            return {(s,): math.log(weight) for s, weight in self.characters.get(word, {}).items()}
        if not all(character in self.characters for character in word):
            return {}
        votes = dict(self._votes.get(word, {}))
        if all(composed := reading(" ".join(lazy_pinyin(word)))):
            votes[composed] = votes.get(composed, 0) + 1
        most = max(votes.values(), default=1)
        found = {said: math.log(vote / most) for said, vote in votes.items()}
        for said, log_prob in list(found.items()):
            for variant, change in self._variants(word, said):
                found[variant] = max(found.get(variant, -math.inf), log_prob + change)
        return found

    def _variants(self, word: str, said: Reading) -> Iterator[tuple[Reading, float]]:
        for i, (character, syllable) in enumerate(zip(word, said, strict=True)):
            if character == "儿" and i:
                yield (*said[:i], "r" if syllable == "er" else "er", *said[i + 1 :]), _ERHUA
            elif self._frequencies.get(word, 0) > _WORTH_MISREADING:
                for other, weight in self.characters[character].items():
                    if other != syllable and weight > _COMMON_READING:
                        yield (*said[:i], other, *said[i + 1 :]), _MISREAD

    def _character_weights(self, lists: Lists) -> dict[str, dict[str, float]]:
        """The mean of each reading's share in three counts, over that of the likeliest."""
        alone, in_1986, in_words = (defaultdict[str, Counter[str]](Counter) for _ in range(3))
        for counts, name in (alone, "pinyin_simp.dict.yaml"), (in_1986, "chars_unihan_pinlu.tsv"):
            for character, written, count in lists.rows(f"{name}.xz"):
                counts[character]["".join(reading(written))] += int(count)
        for word, votes in self._votes.items():
            for character, syllable in zip(word, max(votes, key=votes.__getitem__), strict=True):
                in_words[character][syllable] += round(1e9 * self._frequencies.get(word, 0))

        listed = {chr(code): [*reading(s.replace(",", " "))] for code, s in pinyin_dict.items()}
        for character, written, _ in lists.rows("chars_wanxiang.tsv.xz"):
            listed.setdefault(character, []).extend(reading(written))
        found = {}
        for character, syllables in listed.items():
            counted = [source.get(character, Counter()) for source in (alone, in_1986, in_words)]
            if is_word(character) and (syllables := list(filter(None, syllables))):
                found[character] = _weights(syllables, [c for c in counted if c.total()])
        for (character, syllable), weight in _SPOKEN.items():
            found[character][syllable] = weight
        return found


def _weights(syllables: list[str], counted: list[Counter[str]]) -> dict[str, float]:
    shares = {s: sum(counts[s] / counts.total() for counts in counted) for s in syllables}
    most = max(shares.values())
    weights = {s: max(_ANY, share / most if most else 0) for s, share in shares.items()}
    weights[syllables[0]] = max(weights[syllables[0]], _FIRST if most else 1)
    return weights


def _listed(lists: Lists) -> Iterator[tuple[str, Reading, float]]:
    """Each list's reading of a word, and how far to trust it."""
    for name in ("words_jieba", "words_thuocl", "words_wordfreq"):  # they share their sources
        for word, written, _, kind, *_ in lists.rows(f"{name}.tsv.xz"):
            yield word, reading(written), _TRUST[kind] / 2
    for name in ("pinyin_simp.dict.yaml", "places_names_wanxiang.tsv", "words_recent.tsv"):
        for word, written, *_ in lists.rows(f"{name}.xz"):
            yield word, reading(written), 1
    for line in textfile.lines(lists.folder / "phrase_pinyin.txt.xz"):
        word, _, written = line.partition(": ")
        yield word, reading(written.partition("#")[0]), 1
    for definition in lists.cedict:
        yield definition.simplified, reading(definition.pinyin), 1


def in_taiwan(lists: Lists) -> Mapping[str, set[Reading]]:
    """Taiwan's readings, by each word's Simplified form."""
    noted: defaultdict[str, set[Reading]] = defaultdict(set)
    for definition in lists.cedict:
        note = re.search(r"Taiwan pr\. ?\[(.*?)\]", definition.meaning)
        if note and len(said := reading(note[1])) == len(definition.simplified) and all(said):
            noted[definition.simplified].add(said)
    found = defaultdict(set, {word: set(readings) for word, readings in noted.items()})
    for _, word, said, uses in lists.taiwan:
        if len(said) == len(word):
            found[word].add(said)
            for i, character in enumerate(word if uses else ""):  # 括 is gua in 包括 too
                found[word] |= {(*said[:i], *own, *said[i + 1 :]) for own in noted[character]}
    return found
