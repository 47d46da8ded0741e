"""Romanised Hindi to Devanagari: the order of the list."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from ime.core.arrays import Array, largest, softmax
from ime.core.candidate import Candidate
from ime.languages.hindi import abbreviations, conversion_ranker, own_words, scheme
from ime.languages.hindi.conversion_ranker import ConversionRanker
from ime.languages.hindi.lexicon import Lexicon, Standing
from ime.languages.hindi.proposals import Proposals, Proposer, Route
from ime.lm.evidence import UserModel
from ime.lm.ngram import NGram

_FIRST_WORDS = 4
"""With the Latin letters, they make a page of five."""
_MISSPELLED = 0.2
"""People's lists of pairs hold misspellings, so the ranker thinks too well of them."""
_MORE_CONTEXT, _TOO_RARE_TO_TELL = 0.2, 1e-6
"""The chat's labels give `ki` as की nearly everywhere, so the ranker trusts the context too little.

This is the power of how much likelier than usual a word is in its place."""
_PLAUSIBLE = 0.1
"""A spelling that is not known to be a word must be this likely to come before real ones."""
_MISSPELLING_LISTED, _INVENTED_LISTED = 0.05, 1e-3
"""Beside a real word, less likely spellings would only fill the page with mistakes."""
_FIRST_CAPITAL, _LATER_CAPITAL, _ACRONYM = 30.0, 1e4, 1e4
"""How much likelier capitals make the words that they ask for. A first one may be mere habit."""
_LONGEST_ACRONYM = 5
"""Longer words in capitals were typed with Caps Lock on."""
_SPELLED_OUT = {Route.SPELLED, Route.IN_FULL}


class Converter:
    def __init__(self, folder: Path, vocabulary: NGram, lexicon: Lexicon) -> None:
        self._lexicon, self._proposer = lexicon, Proposer(folder, vocabulary, lexicon)

    @cached_property
    def _ranker(self) -> ConversionRanker:
        """Read late, since fitting it needs the rest of the model."""
        return ConversionRanker.load(self._lexicon.folder)

    def convert(
        self,
        letters: str,
        has_context: bool,
        likelihoods: Callable[[list[str]], Array],
        user: UserModel | None,
    ) -> Iterator[Candidate]:
        """`likelihoods` gives the probability of words in the context."""
        typed = letters.replace("'", "")
        small = typed.lower()
        own = own_words.sounding_like(small, user)
        found = self._proposer.propose(small, own)
        features = conversion_ranker.features(small, found, has_context, {*own}, self._proposer)
        words = list(found)
        usual = conversion_ranker.frequencies_of(words, {*own}, self._lexicon)
        likely = conversion_ranker.with_lexicon(likelihoods(words), usual)
        standings = [Standing.LISTED if w in own else self._lexicon.standing(w) for w in words]
        weights = np.where(np.array(standings) == Standing.MISSPELLED, _MISSPELLED, 1.0)
        weights *= _weights_of_capitals(typed, found)
        if has_context:
            weights *= ((likely + _TOO_RARE_TO_TELL) / (usual + _TOO_RARE_TO_TELL)) ** _MORE_CONTEXT
        probabilities = softmax(self._ranker.scores(features, likely) + np.log(weights))

        ranked = self._worth_listing(words, standings, probabilities)
        promised = self._promised(typed, own)
        listed = _in_their_places(list(ranked), promised)
        # Where the order is not that of the probabilities, a word has the best of those from it on.
        shown = np.maximum.accumulate([ranked.get(word, 0.0) for word in reversed(listed)])[::-1]
        shown /= max(1.0, shown.sum())
        for word, probability in zip(listed, shown.tolist(), strict=True):
            guessed = word not in promised and not _SPELLED_OUT & found[word].keys()
            yield Candidate(word + " ", len(letters), probability, guessed=guessed)

    def _worth_listing(
        self, words: list[str], standings: list[Standing], probabilities: Array
    ) -> dict[str, float]:
        """Best first. If the best is a real word, then so are the next, as far as there are any."""
        order, chances = largest(probabilities, len(words)).tolist(), probabilities.tolist()
        if not standings[order[0]].is_sound:
            return {words[i]: chances[i] for i in order}
        likely, doubtful = {words[order[0]]: chances[order[0]]}, {}
        for word, standing, chance in ((words[i], standings[i], chances[i]) for i in order[1:]):
            if standing is Standing.MISSPELLED or self._is_vocative(word):
                if chance > _MISSPELLING_LISTED:
                    doubtful[word] = _INVENTED_LISTED
            elif standing.is_sound or chance > _PLAUSIBLE:
                likely[word] = chance
            elif chance > _INVENTED_LISTED:
                doubtful[word] = chance
        return likely | doubtful

    def _is_vocative(self, word: str) -> bool:
        """Dictionaries list विषयो, but nearly everyone who writes it means विषयों."""
        frequency = self._lexicon.frequency
        return word.endswith("ो") and frequency(word + "\u0902") > frequency(word)

    def _promised(self, typed: str, own: list[str]) -> dict[str, int]:
        """What the letters give whatever the models think, and the last place for each."""
        is_acronym = len(typed) > 1 and typed.isupper()
        fixed = scheme.written(typed.lower() if is_acronym else typed)
        if is_acronym or not scheme.asked_for_by_capitals(typed):
            is_forced = len(typed) == 1 or not (is_acronym or typed[1:].islower())
            place = _FIRST_WORDS - 1 if is_forced else _FIRST_WORDS
        elif fixed in own or self._lexicon.standing(fixed).is_sound:
            place = 0
        else:
            place = _FIRST_WORDS - 1
        places = {fixed: place} if fixed else {}
        if short := abbreviations.SPELLED.get(typed.lower()):
            places[short] = min(places.get(short, _FIRST_WORDS), _FIRST_WORDS - 1)
        for letter in scheme.single_letters(typed):
            places.setdefault(letter, _FIRST_WORDS)
        return places


def _weights_of_capitals(typed: str, found: Proposals) -> Array:
    if len(typed) > 1 and typed.isupper():
        weight = _ACRONYM if len(typed) <= _LONGEST_ACRONYM else 1.0
        return np.where([Route.INITIALS in routes for routes in found.values()], weight, 1.0)
    if not (asked := scheme.asked_for_by_capitals(typed)):
        return np.ones(len(found))
    weight = _FIRST_CAPITAL if typed[1:].islower() else _LATER_CAPITAL
    return np.where([bool(asked.match(word)) for word in found], weight, 1.0)


def _in_their_places(words: list[str], promised: dict[str, int]) -> list[str]:
    """A promise is of the first place, of the first page, or of the start of the second."""
    first_page = [word for word, place in promised.items() if place < _FIRST_WORDS]
    leading = [word for word in first_page if promised[word] == 0]
    for word in words:
        missing = {*first_page} - {*leading, word}
        if word not in leading and len(leading) + len(missing) < _FIRST_WORDS:
            leading.append(word)
    return list(dict.fromkeys([*leading, *first_page, *promised, *words]))
