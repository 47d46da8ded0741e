"""Joins words, readings and frequencies into the lexicon's trie."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array
from ime.languages.chinese.lexicon import NOTHING, STEPS_PER_NAT
from ime.languages.chinese.text import LATIN
from ime.lm import tables
from ime.lm.ngram import NGram
from ime.training.pinyin import frequencies, latin
from ime.training.pinyin.lists import Lists, Reading
from ime.training.pinyin.readings import Readings, in_taiwan

_UNUSED = 1e-12
"""The frequency of a character that no list counts."""
_TAIWAN_READING = -7.0
"""On the mainland, for a reading that only Taiwan has."""
_TAIWAN_CHARACTER = -2.5
"""In Taiwan, for such a reading of one character. Its list does not say which are in use."""
_LIFT, _MOST_LIFT, _LIFT_SMOOTHING = 0.5, 2.0, 1e-6
"""In Taiwan a word gains half the log of how much commoner it is there, within bounds."""
_WORD_SHARE, _CHARACTER_SHARE = 0.5, 0.1
"""Of Taiwan's list in a frequency for Taiwan. The mainland's lists know far more words."""
_RAREST_READING = -16.0


class Use(NamedTuple):
    log_prob: float
    frequency: float


class Entry(NamedTuple):
    text: str
    mainland: Use
    taiwan: Use


def build(
    lists: Lists,
    on_mainland: frequencies.Frequencies,
    readings: Readings,
    english: dict[str, float],
    ngram: NGram,
    path: Path,
) -> None:
    entries: defaultdict[Reading, dict[str, Entry]] = defaultdict(dict)
    for said, entry in _chinese(lists, on_mainland, readings):
        entries[said][entry.text] = entry
    for word, said, frequency in latin.mixed(lists):
        entries[said][word] = Entry(word, Use(0, frequency), Use(0, frequency))
    for word, log_prob in english.items():
        use = Use(log_prob, ngram.frequency[ngram.number(LATIN)])
        entries[tuple(word.upper())][word] = Entry(word, use, use)
    usual = {c: max(weights, key=weights.__getitem__) for c, weights in readings.characters.items()}
    _save({said: list(found.values()) for said, found in entries.items()}, usual, path)


def _chinese(
    lists: Lists, on_mainland: frequencies.Frequencies, readings: Readings
) -> Iterator[tuple[Reading, Entry]]:
    on_taiwan, said_on_taiwan = frequencies.taiwan(lists), in_taiwan(lists)
    for word in sorted({*on_mainland, *on_taiwan, *readings.characters}):
        there = on_taiwan.get(word, 0)
        here = on_mainland.get(word, frequencies.TAIWAN_ONLY * there) + _UNUSED
        lift, share = 0.0, _CHARACTER_SHARE
        if len(word) > 1:  # Taiwan's list counts a character within words too
            share = _WORD_SHARE
            ratio = (there + _LIFT_SMOOTHING) / (here + _LIFT_SMOOTHING)
            lift = float(np.clip(_LIFT * math.log(ratio), -_MOST_LIFT / 2, _MOST_LIFT))
        standard, local = readings.of(word), said_on_taiwan.get(word, set())
        local_log_prob = _TAIWAN_CHARACTER if len(word) == 1 else 0
        for said in sorted({*standard, *local}):
            log_prob = standard.get(said, _TAIWAN_READING)
            in_use = max(log_prob, local_log_prob) if said in local else log_prob
            taiwan = Use(in_use + lift, here + share * (there - here))
            yield said, Entry(word, Use(log_prob, here), taiwan)


def _save(entries: dict[Reading, list[Entry]], usual: dict[str, str], path: Path) -> None:
    syllables = sorted({syllable for said in entries for syllable in said})
    numbers = {syllable: i for i, syllable in enumerate(syllables)}
    prefixes = {said[:n] for said in entries for n in range(1, len(said) + 1)}
    nodes = {p: i for i, p in enumerate(sorted(prefixes, key=lambda p: (len(p), p)))}
    keys = [(nodes.get(p[:-1], -1) + 1) * len(syllables) + numbers[p[-1]] for p in nodes]
    flat = [entry for prefix in nodes for entry in entries.get(prefix, ())]

    onward = np.zeros(len(nodes))
    for said, found in entries.items():
        uses = [use for entry in found for use in (entry.mainland, entry.taiwan)]
        best = max(use.frequency * math.exp(use.log_prob) for use in uses)
        for length in range(1, len(said)):
            node = nodes[said[:length]]
            onward[node] = max(onward[node], best)

    usual_numbers = np.full(ord(max(usual)) + 1, -1, np.int16)
    usual_numbers[list(map(ord, usual))] = [numbers[syllable] for syllable in usual.values()]
    weights = {}
    for region in ("mainland", "taiwan"):
        log_probs, counted = np.array([getattr(entry, region) for entry in flat]).T
        steps = np.rint(np.maximum(log_probs, _RAREST_READING) * STEPS_PER_NAT)
        weights[f"{region}_readings"] = steps.astype(np.int8)
        weights[f"{region}_frequencies"] = _to_bytes(counted)
    texts = [entry.text for entry in flat]
    characters = {c: i for i, (c, _) in enumerate(Counter("".join(texts)).most_common())}
    tables.save(
        path,
        syllables=tables.pack(syllables),
        key_steps=np.diff(keys, prepend=0).astype(np.int32),
        entry_counts=np.array([len(entries.get(prefix, ())) for prefix in nodes], np.uint16),
        characters=tables.pack(["".join(characters)]),
        texts=np.array([characters[c] for text in texts for c in text], np.uint16),
        words_by_length=np.bincount(list(map(len, texts)))[1:],
        onward=_to_bytes(onward),
        usual=usual_numbers,
        **weights,
    )


def _to_bytes(probabilities: Array) -> Array:
    steps = np.rint(-STEPS_PER_NAT * np.log(probabilities + 1e-30)).clip(0, NOTHING - 1)
    return np.where(probabilities > 0, steps, NOTHING).astype(np.uint8)
