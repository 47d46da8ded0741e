"""Works out how people write each word in Latin letters, in full and shortened."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from ime.languages.hindi.lexicon import Lexicon, Standing, Way
from ime.lm.ngram import BREAK, NGram, to_levels
from ime.lm.tries import MappedTrie
from ime.training import letters
from ime.training.devanagari.chat import Typed
from ime.training.letters import Pair

Spellings = dict[str, dict[str, float]]
"""For each word, the probability of each romanisation."""
_FULL_ORDER, _SHORT_ORDER = 5, 3
"""Only a few thousand shortenings are known, so their model looks less far back."""
_BEAM, _CHOICES = 24, 8
"""The romanisations of a word's start that are kept, and how many ways each letter is tried."""
_BATCH = 2000
_LEAST, _LEAST_OF_RARE, _LEAST_SHORT = 0.015, 0.06, 0.012
"""The probability that is worth an entry. Lower ones make the table larger and no better."""
_SHORTENED_WORDS = 8000
"""Only common words are shortened, or nobody could read them."""
_TRUST = 2.0
"""The model counts for as much as this many people who spelled the word."""
_WITHOUT_VOWELS = 0.15
"""The share of shortenings that are taken to keep no vowel at all but a first or last one."""
_INNER_VOWELS = re.compile("(?<=.)[aeiou]+(?=[^aeiou])")


def build(lexicon: Lexicon, pairs: Sequence[Pair], chat: Sequence[Typed], path: Path) -> None:
    known = sorted(lexicon.trie, key=lambda word: -lexicon.frequency(word))
    known = [word for word in known if lexicon.standing(word) is not Standing.MISSPELLED]
    guessed = romanise(letters.reverse_model(pairs, _FULL_ORDER), known)
    in_full = _with_attested(guessed, pairs)
    entries: defaultdict[str, list[tuple[str, Way, float]]] = defaultdict(list)
    for word in known:
        least = _LEAST if lexicon.standing(word).is_sound else _LEAST_OF_RARE
        for spelling, probability in in_full[word].items():
            if probability > least:
                entries[spelling].append((word, Way.IN_FULL, probability))
    for word, spelling, probability in _shortened(known[:_SHORTENED_WORDS], in_full, pairs, chat):
        entries[spelling].append((word, Way.SHORTENED, probability))
    for (spelling, word), uses in Counter((typed.letters, typed.word) for typed in chat).items():
        if word in lexicon.trie:
            entries[spelling].append((word, Way.IN_CHAT, uses / len(chat)))
    _save(entries, lexicon, path)


def romanise(model: NGram, words: Sequence[str]) -> Spellings:
    """A beam search for many words at once, by a model of each letter and the Latin for it."""
    choices: defaultdict[str, list[int]] = defaultdict(list)
    for number in np.argsort(-model.frequency).tolist():
        choices[model.words[number][0]].append(number)
    found: Spellings = {word: {} for word in words}
    writable = sorted((word for word in words if set(word) <= choices.keys()), key=len)
    for _, same_length in groupby(writable, len):
        group = list(same_length)
        for start in range(0, len(group), _BATCH):
            batch = group[start : start + _BATCH]
            found.update(zip(batch, _search(model, choices, batch), strict=True))
    return found


def _search(
    model: NGram, choices: dict[str, list[int]], words: list[str]
) -> Iterator[dict[str, float]]:
    latin = np.array([token[1:].strip() for token in model.words], object)
    rows = np.arange(len(words))[:, None]
    # (words, beam), and the states (words, beam, order - 1)
    texts, scores = np.full((len(words), 1), "", object), np.ones((len(words), 1))
    states = np.tile(model.state([BREAK] * model.order), (len(words), 1, 1))
    for column in zip(*(word + BREAK for word in words), strict=True):
        tried = np.array([(choices[c] + [-1] * _CHOICES)[:_CHOICES] for c in column])
        tried = np.tile(tried, texts.shape[1])  # (words, beam * choices)
        before = states.repeat(_CHOICES, 1).reshape(tried.size, -1)
        probabilities, after = model.advance(before, np.maximum(tried, 0).ravel())
        scores = scores.repeat(_CHOICES, 1) * probabilities.reshape(tried.shape) * (tried >= 0)
        kept = np.argsort(-scores, 1)[:, :_BEAM]
        texts = texts[rows, kept // _CHOICES] + latin[tried[rows, kept]]
        scores, states = scores[rows, kept], after.reshape(*tried.shape, -1)[rows, kept]
    for spellings, shares in zip(texts, scores / scores.sum(1, keepdims=True), strict=True):
        summed: defaultdict[str, float] = defaultdict(float)
        for spelling, share in zip(spellings, shares.tolist(), strict=True):
            summed[spelling] += share
        yield {spelling: share for spelling, share in summed.items() if spelling and share}


def _with_attested(guessed: Spellings, pairs: Sequence[Pair]) -> Spellings:
    counts = {word: {s: _TRUST * p for s, p in found.items()} for word, found in guessed.items()}
    for spelling, word in pairs:
        if word in counts:
            counts[word][spelling] = counts[word].get(spelling, 0) + 1
    totals = {word: sum(found.values()) for word, found in counts.items()}
    return {word: {s: n / totals[word] for s, n in found.items()} for word, found in counts.items()}


def _shortened(
    words: Sequence[str], in_full: Spellings, pairs: Sequence[Pair], chat: Sequence[Typed]
) -> Iterator[tuple[str, str, float]]:
    """By a model of the words that people really shortened, and by dropping all inner vowels."""
    seen = sorted({(t.letters, t.word) for t in chat if len(t.letters) < len(t.in_full)})
    rare_letters = [
        (_INNER_VOWELS.sub("", latin), word) for latin, word in pairs[:: len(seen) // 4]
    ]
    model = letters.reverse_model(seen + rare_letters, _SHORT_ORDER)
    for word, found in romanise(model, words).items():
        shares = defaultdict(float, {s: p * (1 - _WITHOUT_VOWELS) for s, p in found.items()})
        for spelling, probability in in_full[word].items():
            shares[_INNER_VOWELS.sub("", spelling)] += probability * _WITHOUT_VOWELS
        for spelling, share in shares.items():
            if share > _LEAST_SHORT:
                yield word, spelling, share


def _save(entries: dict[str, list[tuple[str, Way, float]]], lexicon: Lexicon, path: Path) -> None:
    trie = Trie(list(entries))
    lists = [entries[trie.restore_key(number)] for number in range(len(trie))]
    rows = [row for found in lists for row in found]
    packed = np.array([lexicon.trie[word] << 10 | way << 8 for word, way, _ in rows], "<u4")
    packed |= to_levels(np.array([probability for *_, probability in rows]))
    planes = np.ascontiguousarray(packed.view(np.uint8).reshape(-1, 4).T)  # they compress best
    MappedTrie.save(path, trie, sizes=np.array(list(map(len, lists)), np.uint16), entries=planes)
