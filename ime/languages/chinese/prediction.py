"""The ways to go on from Chinese text, whose caret may be between words or inside one."""

from __future__ import annotations

import math
from collections import defaultdict
from heapq import nlargest
from operator import itemgetter
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from ime.core.arrays import Array, largest
from ime.core.scripts import HAN_RUN
from ime.languages.chinese.association import Endings, associate
from ime.languages.chinese.segmenter import Segmenter
from ime.languages.chinese.text import fold
from ime.lm import evidence
from ime.lm.blend import Pool
from ime.lm.document import Document
from ime.lm.evidence import UserModel, WordContext
from ime.lm.ngram import NGram
from ime.lm.predictor import Predictor, Prefix

FEATURES = ["one_character", "three_or_more", "completion"]
_HALF_TYPED = 3
"""The most characters of an unfinished word that are looked for."""
_UNSETTLED = 5
"""Only this many of the last words can be cut differently when the last characters change."""
_PIECE = 24
"""A run without marks is cut this many characters at a time, so that a key cuts only the last."""
_UNLIKELY_SPLIT = 0.002
"""A way to split the text with less than this share is not worth its lookups."""
_PROPOSED, _PROPOSED_SHARE = 3e-4, 0.009
"""The n-gram proposes a word that is this likely, or this likely beside its best word."""
_RECALLED_WEIGHT = 0.15
"""About what the blend gives the document's and the user's counts, beside the n-gram."""


class _Split(NamedTuple):
    """One way to take the text as whole words and the start of another."""

    context: WordContext
    among: slice
    """The n-gram's words that could finish it."""
    probabilities: Array
    """The n-gram's, for each of them. Multiply by the context's weight."""
    recalled: list[str]


class WordPredictor:
    def __init__(self, predictor: Predictor, ngram: NGram, segmenter: Segmenter) -> None:
        self._predictor, self._ngram, self._segmenter = predictor, ngram, segmenter
        self._han_words = ngram.words.between("\u3400", "\u9fff")

    def pool(
        self, document: Document, clause: str, prefix: Prefix, beam: int, user: UserModel | None
    ) -> Pool:
        splits = self._splits(document, clause, beam, user)
        proposed = self._proposals(splits, beam, user)
        contexts = [split.context for split in splits]
        stems = [context.typed for context in contexts]
        words = Endings(self._segmenter.dictionary, stems)
        network = associate(self._predictor, prefix, proposed, words, beam)
        endings = nlargest(2 * beam + 4, network, lambda e: network[e] + proposed.get(e, 0))
        numbers = [self._ngram.numbers([stem + e for e in endings]) for stem in stems]
        by_split = np.zeros((len(splits), len(endings)))
        for row, number, split in zip(by_split, numbers, splits, strict=True):
            known = (number >= split.among.start) & (number < split.among.stop)
            found = split.probabilities[number[known] - split.among.start]
            row[known] = found * split.context.weight
        counted, lengths = by_split.sum(0), np.array(list(map(len, endings)))
        neural, usual = np.array([network[e] for e in endings]), self._ngram.usual(numbers[0])
        completion = by_split[1:].sum(0) / (counted + 1e-12)
        return Pool(
            endings,
            evidence.gather(endings, neural, counted, usual, contexts, user),
            np.array([lengths == 1, lengths > 2, completion]).T,
        )

    def _proposals(
        self, splits: list[_Split], beam: int, user: UserModel | None
    ) -> dict[str, float]:
        """Endings for the network to score, with a rough probability of each."""
        proposed: dict[str, float] = defaultdict(float)
        for context, among, probabilities, recalled in splits:
            skip, weight = len(context.typed), context.weight
            if weight:
                least = min(_PROPOSED / weight, _PROPOSED_SHARE * probabilities.max(initial=0))
                likely = np.flatnonzero(probabilities > least)
                likely = likely[largest(probabilities[likely], 2 * beam)]
                for i, p in zip(likely.tolist(), probabilities[likely].tolist(), strict=True):
                    proposed[self._ngram.words[among.start + i][skip:]] += weight * p
            if recalled:
                shares = context.shares(recalled)
                if user:
                    shares += user.shares(context.history, recalled)
                for word, share in zip(recalled, shares.sum(1).tolist(), strict=True):
                    proposed[word[skip:]] += _RECALLED_WEIGHT * weight * share
        return dict(nlargest(3 * beam, proposed.items(), itemgetter(1)))

    def _splits(
        self, document: Document, clause: str, beam: int, user: UserModel | None
    ) -> list[_Split]:
        """In the first, the caret is between words."""
        settled, run = self._last_words(clause)
        stops = range(len(run), max(0, len(run) - _HALF_TYPED) - 1, -1)
        tails = [self._segmenter.cut(run[:stop]) for stop in stops]
        shared = len(document.words) + len(settled) + len(commonprefix(tails))
        possible = []
        for stop, tail in zip(stops, tails, strict=True):
            context = WordContext(document, settled + tail, run[stop:])
            among = self._longer_words(context.typed)
            recalled = list(dict.fromkeys(filter(HAN_RUN.match, context.recalled(user, beam))))
            if not context.typed or among.start < among.stop or recalled:
                possible.append((context, among, recalled))

        # Splits differ only after the words that they share, so only those are scored.
        start = max(0, shared - (self._ngram.order - 1))
        scored = self._ngram.read([context.history[start:] for context, _, _ in possible])
        splits, masses = [], []
        for (context, among, recalled), (steps, state) in zip(possible, scored, strict=True):
            context.weight = math.prod(steps[shared - start :].tolist())
            following = self._ngram.distribution(state, among)
            splits.append(_Split(context, among, following, recalled))
            masses.append(context.weight * (float(following.sum()) if context.typed else 1))
        total = sum(masses)
        for split in splits:
            split.context.weight /= total
        return [
            split
            for split, mass in zip(splits, masses, strict=True)
            if split is splits[0] or split.recalled or mass > _UNLIKELY_SPLIT * total
        ]

    def _last_words(self, clause: str) -> tuple[list[str], str]:
        """The clause's words that can no longer change, and the characters after them."""
        folded = fold(clause)
        last = HAN_RUN.match(folded[::-1])
        run = last[0][::-1] if last else ""
        settled, unsettled = self._segmenter.words(folded.removesuffix(run)), ""
        for start in range(0, len(run), _PIECE):
            words = self._segmenter.cut(unsettled + run[start : start + _PIECE])
            settled += words[:-_UNSETTLED]
            unsettled = "".join(words[-_UNSETTLED:])
        return settled, unsettled

    def _longer_words(self, typed: str) -> slice:
        if not typed:
            return self._han_words
        among = self._ngram.words.starting(typed)
        if self._ngram.number(typed) != self._ngram.unknown:
            return slice(among.start + 1, among.stop)
        return among
