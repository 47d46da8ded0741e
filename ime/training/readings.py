"""Builds the pinyin lexicon from pypinyin's readings of the n-gram's words."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from pypinyin import lazy_pinyin
from pypinyin.contrib.tone_convert import to_normal
from pypinyin.pinyin_dict import pinyin_dict

from ime.core.scripts import HAN_RUN
from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.segmenter import Dictionary
from ime.lm.ngram import NGram

_SYLLABLE = re.compile("[a-z]*[aeiouv][a-z]*")
_SPOKEN = {
    "地": "de", "得": "dei", "谁": "shei", "这": "zhei", "那": "nei", "哪": "nei", "嗯": "en",
    "血": "xie", "熟": "shou", "呣": "mu", "长": "chang", "还": "huan", "重": "chong",
}  # fmt: skip
"""Everyday readings that counting within longer words would miss or make too rare."""
_ALONE = 0.3
"""A second reading is less common for a character alone than within words."""
_COMMON_READING, _MISREAD = 0.03, -5.0
"""A word can be reached through a character's other common reading, but after all exact ones."""
Readings = dict[str, dict[str, float]]


def build(ngram: NGram, dictionary: Dictionary) -> Lexicon:
    long_words = {
        number: lazy_pinyin(word)
        for number, word in enumerate(ngram.words)
        if len(word) > 1 and HAN_RUN.fullmatch(word)
    }
    readings = _character_readings(ngram, long_words)
    entries: defaultdict[tuple[str, ...], list[tuple[int, float]]] = defaultdict(list)
    for character, probabilities in readings.items():
        number = ngram.number(character)
        for syllable, probability in probabilities.items():
            entry = -ord(character) if number == ngram.unknown else number, math.log(probability)
            entries[syllable,].append(entry)
    for number, usual in long_words.items():
        for spelling, log_prob in _spellings(ngram.words[number], usual, readings):
            if len(spelling) == len(ngram.words[number]) and all(
                map(_SYLLABLE.fullmatch, spelling)
            ):
                entries[spelling].append((number, log_prob))

    syllables = sorted({syllable for spelling in entries for syllable in spelling})
    numbers = {syllable: i for i, syllable in enumerate(syllables)}
    prefixes = {spelling[:n] for spelling in entries for n in range(1, len(spelling) + 1)}
    nodes = {p: i for i, p in enumerate(sorted(prefixes, key=lambda p: (len(p), p)))}
    flat = [entry for prefix in nodes for entry in entries.get(prefix, ())]
    usual_syllable = np.full(ord(max(readings)) + 1, -1, np.int16)
    for character, probabilities in readings.items():
        usual_syllable[ord(character)] = numbers[max(probabilities, key=probabilities.__getitem__)]
    return Lexicon(
        syllables,
        np.array([(nodes.get(p[:-1], -1) + 1) * len(syllables) + numbers[p[-1]] for p in nodes]),
        np.cumsum([0, *(len(entries.get(prefix, ())) for prefix in nodes)], dtype=np.int32),
        np.array([word for word, _ in flat], np.int32),
        np.array([log_prob for _, log_prob in flat], np.float32).round(1),
        usual_syllable,
        np.array(dictionary.counts(ngram.words), np.int32),
    )


def _character_readings(ngram: NGram, long_words: dict[int, list[str]]) -> Readings:
    """How likely each character is to have each of its readings when it stands alone."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, spelling in long_words.items():
        for character, syllable in zip(ngram.words[number], spelling, strict=False):
            seen[character][syllable] += ngram.frequency[number]
    readings: Readings = {}
    for code, listed in pinyin_dict.items():
        character, uses = chr(code), seen[chr(code)]
        probabilities = {
            syllable: 1.0 if i == 0 else 1e-4 + _ALONE * uses[syllable] / (uses.total() + 1e-6)
            for i, syllable in reversed(list(enumerate(map(to_normal, listed.split(",")))))
        }
        if character in _SPOKEN:
            probabilities[_SPOKEN[character]] = max(0.5, probabilities.get(_SPOKEN[character], 0))
        probabilities = {
            s: probability for s, probability in probabilities.items() if _SYLLABLE.fullmatch(s)
        }
        if probabilities and HAN_RUN.match(character):
            readings[character] = probabilities
    return readings


def _spellings(
    word: str, usual: list[str], readings: Readings
) -> Iterator[tuple[tuple[str, ...], float]]:
    """The usual reading, and those that differ in one character with another common reading."""
    yield tuple(usual), 0.0
    for i, (character, syllable) in enumerate(zip(word, usual, strict=False)):
        for other, probability in readings.get(character, {}).items():
            if other != syllable and probability > _COMMON_READING:
                yield (*usual[:i], other, *usual[i + 1 :]), _MISREAD
