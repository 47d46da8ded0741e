"""Judges each spelling of the corpus and of the dictionaries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from ime.core.scripts import DEVANAGARI_WORD
from ime.core.textfile import rows
from ime.languages.hindi import misspellings
from ime.languages.hindi.lexicon import Standing
from ime.languages.hindi.reranker import Reranker
from ime.languages.hindi.text import STRAY_SIGN, normalise
from ime.languages.hindi.variants import plainest
from ime.lm.ngram import to_levels
from ime.lm.tries import MappedTrie
from ime.training.corpus import Corpus

_KEPT, _COMMON = 4e-8, 5e-7
"""Frequencies: about 2 and 20 uses in the corpus."""
_OUTNUMBERED, _FAR_OUTNUMBERED = 3, 15
"""How many times commoner a like word must be, for this one to be its misspelling. WordNet has
many misspellings, but many more rare words, so for its words it must be far commoner."""
_SAME_USE = 0.3
"""The least cosine between a misspelling and its word. Below it they are two words."""


@dataclass
class Dictionaries:
    folder: Path

    @cached_property
    def lemmas(self) -> dict[str, list[str]]:
        """Of each inflected form."""
        table = rows(self.folder / "forms_wiktionary.tsv.xz")
        return {normalise(form): _words(lemmas) for form, lemmas, _ in table if is_word(form)}

    @cached_property
    def wordnet(self) -> list[list[str]]:
        return list(self._sets("synonyms_indowordnet_nc.tsv.xz"))

    @cached_property
    def wiktionary(self) -> list[list[str]]:
        return list(self._sets("synonyms_wiktionary.tsv.xz"))

    @cached_property
    def on_the_web(self) -> dict[str, float]:
        table = rows(self.folder / "words_wordfreq.tsv.xz")
        return {normalise(word): 10 ** (float(zipf) - 9) for word, zipf in table if is_word(word)}

    def _sets(self, name: str) -> Iterator[list[str]]:
        return (_words(words) for _, words in rows(self.folder / name))


def is_word(text: str) -> bool:
    return bool(DEVANAGARI_WORD.fullmatch(text))


def _is_respelling(form: str, lemma: str) -> bool:
    return not form.startswith(lemma[:-1]) and plainest(form) != plainest(lemma)


def _words(cell: str) -> list[str]:
    return [normalise(word) for word in cell.split("|") if is_word(word)]


def build(dictionaries: Dictionaries, text: Corpus, reranker: Reranker, path: Path) -> None:
    frequencies: defaultdict[str, float] = defaultdict(float)
    uses = text.frequencies()
    for word, frequency in zip(text.words, (uses / uses.sum()).tolist(), strict=True):
        if is_word(word):
            frequencies[word] = (frequency + dictionaries.on_the_web.get(word, frequency)) / 2
    lemmas = dictionaries.lemmas
    listed = {*lemmas, *(word.replace("\u0901", "\u0902") for word in lemmas)}
    in_wordnet = {word for words in dictionaries.wordnet for word in words}

    def misspells(word: str, meant: str) -> bool:
        if frequencies.get(meant, 0) < _OUTNUMBERED * max(frequencies[word], _KEPT):
            return False
        if meant == word[:-1]:  # an ending that the dictionaries lack, as in जाएं and पीड़िता
            return False
        if word in listed:  # only if the dictionary refers to the other, and not for its ending
            return lemmas.get(word) == [meant] and _is_respelling(word, meant)
        if word in in_wordnet and plainest(word) == plainest(meant):
            return False
        if cosine := reranker.cosines(word, [meant])[0]:
            return cosine > _SAME_USE
        return word not in in_wordnet or frequencies[meant] > _FAR_OUTNUMBERED * frequencies[word]

    def standing(word: str) -> Standing:
        others = (meant for meant, _ in misspellings.by_one_confusion(word))
        if STRAY_SIGN.search(word) or any(misspells(word, meant) for meant in others):
            return Standing.MISSPELLED
        if word in listed:
            return Standing.LISTED
        is_common = frequencies[word] > (_KEPT if word in in_wordnet else _COMMON)
        return Standing.COMMON if is_common else Standing.RARE

    trie = Trie([*listed, *(word for word in frequencies if frequencies[word] > _KEPT)])
    words = [trie.restore_key(number) for number in range(len(trie))]
    standings = np.array([standing(word) for word in words], np.uint8)
    levels = to_levels(np.array([frequencies[word] for word in words]))
    MappedTrie.save(path, trie, standings=standings, frequencies=levels)
