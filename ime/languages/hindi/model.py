"""The Hindi models, joined."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from ime.core.arrays import Array, largest
from ime.core.candidate import Candidate
from ime.core.scripts import DEVANAGARI_WORD
from ime.languages.hindi import own_words, related, reranker
from ime.languages.hindi.conversion import Converter
from ime.languages.hindi.corrections import Corrector
from ime.languages.hindi.lexicon import Lexicon, Standing
from ime.languages.hindi.text import normalise, paragraphs, rare_class, split_typed, tokens
from ime.languages.hindi.variants import plainest
from ime.languages.model import BlendedModel
from ime.languages.spelling import Spelling
from ime.lm import evidence
from ime.lm.blend import Pool
from ime.lm.document import DocumentReader
from ime.lm.evidence import UserModel, WordContext
from ime.lm.mapped import mapped
from ime.lm.ngram import BREAK
from ime.lm.ngram import FILE as NGRAM_FILE

_LEAST_READ, _MOST_READ = 24, 64
"""Words, around the 48 of a row in training."""
_FINISHED = 0.6
"""A typed word that is this likely to be whole already is followed, not only completed."""
_FAINT = 1e-4
"""A word with less than this share of the best word's probability never reaches the first pages."""
_LAST_WORD = re.compile(f"({DEVANAGARI_WORD.pattern})( ?)\\Z")
_LONGEST_WORD = 80
_RIVALS = 5
"""The completions of a word that its corrections are weighed against."""
_TOUCHES_NEXT = "\n([{\"'“‘-/"


class HindiModel(BlendedModel):
    FEATURES = reranker.FEATURES
    READ = _LEAST_READ, _MOST_READ
    REMEMBERED = 64  # a word adds a state or two, where a Chinese search adds dozens
    beam = 20  # whole words cost no further steps of the network, so it can be wide

    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(folder, device)
        ngram = self.ngram
        self.reranker = reranker.Reranker(folder, ngram)
        self._lexicon = Lexicon()
        self._converter = Converter(folder, ngram, self._lexicon)
        self._corrector = Corrector(ngram, self._lexicon)
        self._reader = DocumentReader(paragraphs, "\n।")
        self._tokens = mapped(
            folder / NGRAM_FILE, "tokens", lambda: np.array(self._token_numbers(ngram.words))
        )
        """What the network reads for each word of the n-gram."""
        class_frequency = np.bincount(self._tokens, ngram.frequency)[self._tokens]
        self._share = (ngram.frequency / class_frequency).astype(np.float32)
        """A rare word gets its share of what the network gives to its class."""
        self._hindi_words = ngram.words.between("\u0900", "\u0963")
        self._last_read: tuple[list[str], tuple[Array, Array]] | None = None

    def network_tokens(self, text: str) -> list[str]:
        return self._network_tokens(self._reader.words(split_typed(text)[0]))

    def predict(self, text: str, beam: int, user: UserModel | None) -> Iterator[Candidate]:
        before, typed = split_typed(text)
        touching = typed or not before or before[-1].isspace() or before[-1] in _TOUCHES_NEXT
        lead = typed if touching else " "
        ranked = self._spelled_one_way(text, beam, user)
        whole = ranked.pop("", 0.0)
        found = [(p, f"{lead}{ending} ", len(typed)) for ending, p in ranked.items()]
        if whole > _FINISHED:
            following = self._spelled_one_way(text + " ", beam, user)
            found += [(whole * p, f" {word} ", 0) for word, p in following.items()]
            found.sort(key=lambda entry: -entry[0])
        for probability, inserted, replaced in found:
            yield Candidate(inserted, replaced, probability, guessed=True)

    def pool(self, text: str, beam: int, user: UserModel | None) -> Pool:
        before, typed = split_typed(text)
        context = self._context(before, normalise(typed))
        among = self.ngram.words.starting(context.typed) if context.typed else self._hindi_words
        network, state = self._after(context.history)
        both = network.take(self._tokens[among], mode="clip")
        both *= self._share[among]
        both += self.ngram.distribution(state, among)
        if context.typed:
            context.weight = 2 / (float(both.sum()) + 1e-7)
        likely = np.flatnonzero(both > both.max(initial=0) * _FAINT)
        likely = likely[largest(both[likely], 2 * beam)] + among.start
        words = [self.ngram.words[i] for i in likely.tolist()]
        words += filter(DEVANAGARI_WORD.match, context.recalled(user, 2 * beam))
        return self._weigh(context, list(dict.fromkeys(words)), network, state, user)

    def convert(
        self, text: str, letters: str, user: UserModel | None, spelling: Spelling
    ) -> Iterator[Candidate]:
        likelihoods = partial(self.likelihoods, text, user)
        return self._converter.convert(letters, self.has_context(text), likelihoods, user)

    def has_context(self, text: str) -> bool:
        """Whether a word after the text goes on with a sentence."""
        return self._context(text, "").history[-1] not in (BREAK, "।")

    def likelihoods(self, text: str, user: UserModel | None, words: list[str]) -> Array:
        """The probability of each word after the text, which ends in no part of it."""
        context = self._context(text, "")
        network, state = self._after(context.history)
        return self.blend.probabilities(self._weigh(context, words, network, state, user))

    def words(self, line: str) -> list[str]:
        return tokens(line)

    def related(self, text: str) -> Iterator[Candidate]:
        if last := _last_word(text):
            history = self._reader.words(text)
            for word, cosine in related.related(history, self.reranker, self._lexicon).items():
                yield Candidate(word + last[2], len(last[0]), cosine, guessed=True)

    def corrections(self, text: str, user: UserModel | None) -> Iterator[Candidate]:
        if not (last := _last_word(text)):
            return
        written = normalise(last[1])
        endings = [] if last[2] else filter(None, self.ranked(text, self.beam, user))
        longer = [written + ending for ending in islice(endings, _RIVALS)]
        likelihoods = partial(self.likelihoods, text[: -len(last[0])], user)
        found = self._corrector.corrections(written, longer, likelihoods)
        if found and not own_words.is_settled(written, user):
            for word, probability in found.items():
                yield Candidate(word + " ", len(last[0]), probability, guessed=True)

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]:
        return ((place, word) for place, word in enumerate(words) if self.spelling(word))

    def spelling(self, word: str) -> str:
        is_new = self._lexicon.standing(word) in (Standing.UNKNOWN, Standing.RARE)
        return own_words.key(word) if is_new and DEVANAGARI_WORD.fullmatch(word) else ""

    def listed_under(self, word: str, shortcut: str) -> list[str]:
        return [own_words.key(word)]

    def _spelled_one_way(self, text: str, beam: int, user: UserModel | None) -> dict[str, float]:
        """As `ranked`, with गई and गयी as one word, spelled as the text or else the user has it."""
        ranked, (before, typed) = self.ranked(text, beam, user), split_typed(text)
        spellings = defaultdict(list)
        for ending in ranked:
            spellings[plainest(typed + ending) if ending else ""].append(ending)
        rivals = [ending for group in spellings.values() if len(group) > 1 for ending in group]
        words = [normalise(typed) + ending for ending in rivals]
        in_text = self._context(before, "").shares(words)[:, 0] if words else ()
        by_user = user.shares([], words)[:, 0] if user and words else [0.0] * len(words)
        used = dict(zip(rivals, zip(in_text, by_user, strict=True), strict=True))
        merged = [
            (
                max(group, key=lambda ending: used.get(ending, ())),
                sum(map(ranked.__getitem__, group)),
            )
            for group in spellings.values()
        ]
        return dict(sorted(merged, key=lambda pair: -pair[1]))

    def _context(self, before: str, typed: str) -> WordContext:
        document, clause = self._reader.split(before)
        return WordContext(document, paragraphs(clause), typed)

    def _weigh(
        self,
        context: WordContext,
        words: list[str],
        network: Array,
        state: Array,
        user: UserModel | None,
    ) -> Pool:
        """`network` and the n-gram's `state` are those after the context's whole words."""
        numbers = self.ngram.numbers(words)
        weights = (numbers != self.ngram.unknown) * context.weight
        counted = self.ngram.advance(np.tile(state, (len(words), 1)), numbers)[0] * weights
        neural = network[self._tokens[numbers]] * self._share[numbers] * weights
        endings = [word[len(context.typed) :] for word in words]
        usual = self.ngram.usual(numbers)
        sources = evidence.gather(endings, neural, counted, usual, [context], user)
        return Pool(endings, sources, self.reranker.features(context.history, words, numbers))

    def _token_numbers(self, words: Iterable[str]) -> list[int]:
        numbers, unknown = self.predictor.numbers, self.predictor.unknown
        return [numbers[w] if w in numbers else numbers.get(rare_class(w), unknown) for w in words]

    def _network_tokens(self, history: list[str]) -> list[str]:
        numbers = self._token_numbers(history[1:][-_MOST_READ:])
        return [self.predictor.vocabulary[number] for number in numbers]

    def _after(self, history: list[str]) -> tuple[Array, Array]:
        """The network's probabilities and the n-gram's state. All keys of a word share them."""
        recent = history[-_MOST_READ - 1 :]
        if not self._last_read or self._last_read[0] != recent:
            prefix = self.predictor.context(self._network_tokens(history), *self.READ)
            network = self.predictor.probabilities(self.predictor.outputs([prefix]))[0]
            self._last_read = recent, (network, self.ngram.state(history))
        return self._last_read[1]


def _last_word(text: str) -> re.Match[str] | None:
    """And the space after it, if there is one."""
    return _LAST_WORD.search(text[-_LONGEST_WORD:])
