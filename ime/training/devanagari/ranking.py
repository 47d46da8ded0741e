"""Fits the ranker of conversions, on words and messages that the tables were built without."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from ime.core import keyboard
from ime.core.arrays import Array
from ime.core.scripts import DEVANAGARI_WORD
from ime.languages.hindi import conversion_ranker
from ime.languages.hindi.conversion_ranker import ConversionRanker
from ime.languages.hindi.model import HindiModel
from ime.languages.hindi.proposals import Proposer
from ime.languages.hindi.text import normalise
from ime.training.devanagari.chat import Typed
from ime.training.letters import Pair

_ALONE, _SLIPPED, _SHORTENED, _UNFINISHED = 0.25, 0.04, 0.06, 0.02
"""Shares of the words of running text. The first are typed with no text before them."""
_CONTEXT = 100
_HIDDEN, _EPOCHS, _BATCH, _RATE, _DECAY = 32, 30, 128, 1e-2, 0.03


class Example(NamedTuple):
    features: Array
    context_scores: Array
    answer: int


def in_running_text(lines: Sequence[str], pairs: Sequence[Pair], count: int) -> Iterator[Typed]:
    """Words of the text, each spelled as someone in `pairs` did, and a few with a fault."""
    chance, spellings = random.Random(0), defaultdict(list)
    for letters, word in pairs:
        spellings[word].append(letters)
    places = [
        (line, found.start(), word)
        for line in lines
        for found in DEVANAGARI_WORD.finditer(line)
        if (word := normalise(found[0])) in spellings
    ]
    # Without this, the few commonest words would be most of the examples.
    uses = defaultdict[str, int](int)
    for *_, word in places:
        uses[word] += 1
    weights = [uses[word] ** -0.5 for *_, word in places]
    for line, start, word in chance.choices(places, weights, k=count):
        before = "" if chance.random() < _ALONE else line[:start][-_CONTEXT:]
        yield Typed(before, _perhaps_faulty(chance.choice(spellings[word]), chance), word)


def _perhaps_faulty(letters: str, chance: random.Random) -> str:
    draw, place = chance.random(), chance.randrange(1, max(2, len(letters) - 1))
    start, letter, rest = letters[:place], letters[place : place + 1], letters[place + 1 :]
    if len(letters) < 3:
        return letters
    if draw < _SLIPPED:
        beside = chance.choice(keyboard.beside(letter))
        slips = [rest[:1] + letter + rest[1:], beside + rest, rest, letter * 2 + rest]
        return start + chance.choice(slips)
    if draw < _SLIPPED + _SHORTENED:
        return re.sub("(?<=.)[aeiou]+(?=.)", lambda v: chance.choice(["", "", v[0]]), letters)
    if draw < _SLIPPED + _SHORTENED + _UNFINISHED and len(letters) > 6:
        return letters[: chance.randrange(4, len(letters) - 1)]
    return letters


def examples(typed: Iterable[Typed], model: HindiModel, proposer: Proposer) -> Iterator[Example]:
    for before, letters, word, _ in typed:
        if word in (found := proposer.propose(letters, [])):
            words, has_context = list(found), model.has_context(before)
            features = conversion_ranker.features(letters, found, has_context, set(), proposer)
            usual = conversion_ranker.frequencies_of(words, set(), proposer.lexicon)
            likely = conversion_ranker.with_lexicon(model.likelihoods(before, None, words), usual)
            yield Example(features, conversion_ranker.context_scores(likely), words.index(word))


def fit(found: Sequence[Example]) -> ConversionRanker:
    torch.manual_seed(0)

    def padded(arrays: Iterable[Array], value: float) -> torch.Tensor:
        rows = [torch.from_numpy(array).float() for array in arrays]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=value)

    features = padded((example.features for example in found), 0)  # (examples, words, features)
    context = padded((example.context_scores for example in found), -1)  # (examples, words)
    answers = torch.tensor([example.answer for example in found])
    hidden, output = torch.nn.Linear(features.shape[2], _HIDDEN), torch.nn.Linear(_HIDDEN, 2)
    weights = [*hidden.parameters(), *output.parameters()]
    optimiser = torch.optim.AdamW(weights, _RATE, weight_decay=_DECAY)
    batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(found)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches))
    for batch in batches:
        own, weight = output(hidden(features[batch]).tanh()).unbind(2)
        scores = (own + weight.exp() * context[batch]).masked_fill(context[batch] < 0, -np.inf)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(scores, answers[batch]).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
    return ConversionRanker(*(np.ascontiguousarray(w.detach().numpy().T) for w in weights))
