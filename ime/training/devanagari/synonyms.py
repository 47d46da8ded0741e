"""Ranks each word's synonyms, and inflects them like the word."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path

from ime.languages.hindi import misspellings
from ime.languages.hindi.lexicon import Lexicon
from ime.languages.hindi.reranker import Reranker
from ime.languages.hindi.variants import plainest, stem
from ime.lm.index import Index
from ime.training.devanagari.words import Dictionaries

_MOST = 7
"""So that the first ten have room for the nearest vectors too."""
_RAREST = 4e-7
"""Frequency. WordNet is full of Sanskrit that few readers know."""
_LEAST_COSINE = 0.25
"""Below it the two share only a rare sense."""
_PER_NAT, _MAIN_SENSE, _PER_SET = 0.03, 0.06, 0.03
"""Added to the cosine: for frequency, for a set that the word heads, and for each set shared."""
_MOST_SETS = 3


def build(dictionaries: Dictionaries, lexicon: Lexicon, reranker: Reranker, path: Path) -> None:
    sets: defaultdict[str, list[list[str]]] = defaultdict(list)
    for words in (*dictionaries.wordnet, *dictionaries.wiktionary):
        for word in words:
            sets[word].append(words)
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for form, lemmas in dictionaries.lemmas.items():
        for lemma in lemmas:
            forms[lemma].add(form)

    ranked = {word: _ranked(word, sets[word], lexicon, reranker) for word in sets}
    for lemma, synonyms in list(ranked.items()):
        for form in sorted(forms[lemma] - {lemma}):
            if not ranked.get(form):
                ranked[form] = [s for other in synonyms for s in _like(form, lemma, other, forms)]
    by_frequency = sorted(filter(ranked.get, ranked), key=lexicon.frequency)
    rows = {plainest(word): " ".join(ranked[word][:_MOST]) for word in by_frequency}
    Index.write(path, rows.items())


def _ranked(word: str, sets: list[list[str]], lexicon: Lexicon, reranker: Reranker) -> list[str]:
    respellings = {plainest(meant) for meant, _ in misspellings.by_one_confusion(word)}
    others = [
        other
        for other in dict.fromkeys(other for words in sets for other in words)
        if lexicon.frequency(other) > _RAREST
        and lexicon.standing(other).is_sound
        and plainest(other) not in respellings
    ]
    scores = {}
    for other, cosine in zip(others, reranker.cosines(word, others), strict=True):
        shared = [words for words in sets if other in words]
        if cosine > _LEAST_COSINE:
            scores[other] = (
                cosine
                + _PER_NAT * math.log(lexicon.frequency(other))
                + _MAIN_SENSE * any(plainest(words[0]) == plainest(word) for words in shared)
                + _PER_SET * min(len(shared), _MOST_SETS)
            )
    by_stem = {stem(word): word}
    for other in sorted(scores, key=lambda other: -scores[other]):
        by_stem.setdefault(stem(other), other)
    return list(by_stem.values())[1:]


def _like(form: str, lemma: str, other: str, forms: dict[str, set[str]]) -> Iterator[str]:
    """The other lemma with the ending that the form has, if it can have that."""
    shared = len(commonprefix([form, lemma]))
    dropped, ending = lemma[shared:], form[shared:]
    if other.endswith(dropped) and other.removesuffix(dropped) + ending in forms[other]:
        yield other.removesuffix(dropped) + ending
    elif dropped == "ा" and ending in ("ी", "े") and forms[other] <= {other}:  # it never changes
        yield other
