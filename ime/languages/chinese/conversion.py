"""Pinyin to Chinese: the lattice proposes, the network ranks, and shorter choices follow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from os.path import commonprefix
from pathlib import Path as FilePath

from ime.core.arrays import Array
from ime.core.candidate import Candidate
from ime.languages.chinese import whole_readings
from ime.languages.chinese.lattice import PLACES, Lattice, Path
from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.ranking import Ranker
from ime.languages.chinese.spellers import (
    ABBREVIATED,
    EXACT,
    GUESSED,
    LATIN_LETTER,
    SLIPPED,
    UNFINISHED,
    Speller,
    shuangpin,
)
from ime.languages.chinese.spellers.fuzzy import FuzzySpeller
from ime.languages.chinese.spellers.pinyin import PinyinSpeller
from ime.languages.chinese.spellers.slips import SlipSpeller
from ime.languages.chinese.trie_walk import TrieWalk
from ime.languages.chinese.word_scores import WordScores
from ime.languages.spelling import NO_SHUANGPIN, Spelling
from ime.lm.evidence import UserModel
from ime.lm.ngram import NGram
from ime.lm.predictor import Predictor, Prefix

_LEADING_WORDS = 2
"""The best sentence is offered up to each of its first words, and up to where it is in doubt."""
_LONGEST_WORD = 24
"""Letters."""


class Converter:
    def __init__(
        self, lexicon: Lexicon, ngram: NGram, ngram_file: FilePath, predictor: Predictor
    ) -> None:
        self._lexicon, self._ngram, self._ngram_file = lexicon, ngram, ngram_file
        self.pinyin = PinyinSpeller(lexicon.syllables)
        self._walk = TrieWalk(lexicon, PLACES)
        self._ranker = Ranker(ngram, predictor)
        self._spellers: dict[Spelling, Speller] = {}
        self._situation: object = None

    def convert(
        self,
        history: list[str],
        context: Prefix,
        letters: str,
        user: UserModel | None,
        spelling: Spelling,
    ) -> Iterator[Candidate]:
        """Whole readings, then every word that spans the letters, then words that start them."""
        situation = history, user and user.version(), spelling
        if situation != self._situation:
            lexicon, self._situation = self._lexicon, situation
            weights = lexicon.taiwan if spelling.script == "traditional" else lexicon.mainland
            scores = WordScores(lexicon, weights, self._ngram, self._tokens, history)
            self._lattice = Lattice(scores, self._walk, self.speller(spelling), user)
        beam = self._lattice.read(letters)
        if not (ranked := self._ranker.ranked(beam, context, user)):
            yield from self._unreadable(letters)
            return
        paths = [path for path, _ in ranked]
        yield from whole_readings.candidates(ranked, letters)
        # Who spells out every syllable means no word that has more of them, or longer ones.
        loosely = ABBREVIATED | UNFINISHED if paths[0].manner else EXACT
        for manners in (LATIN_LETTER, loosely):
            yield from self._opening(letters, len(letters), manners, paths[0])
        yield from _leading(paths, letters)
        for end in reversed(paths[0].syllable_ends[:-1]):
            yield from self._opening(letters, end, loosely, paths[0])
        for end in self._other_ends(paths, letters):
            yield from self._opening(letters, end, EXACT, paths[0])
        yield from self._opening(letters, len(letters), ~SLIPPED, paths[0])

    def speller(self, spelling: Spelling) -> Speller:
        if spelling not in self._spellers:
            pinyin, layout = self.pinyin, spelling.shuangpin
            speller: Speller = FuzzySpeller(pinyin, spelling.fuzzy) if spelling.fuzzy else pinyin
            if layout != NO_SHUANGPIN:  # nearly any two keys are a syllable, so slips do not show
                speller = shuangpin.ShuangpinSpeller(speller, pinyin, shuangpin.layouts()[layout])
            elif spelling.correct_slips:
                speller = SlipSpeller(speller, pinyin)
            self._spellers[spelling] = speller
        return self._spellers[spelling]

    @cached_property
    def _tokens(self) -> Array:
        return self._lexicon.numbers_in(self._ngram, self._ngram_file)

    def _opening(self, letters: str, end: int, manners: int, best: Path) -> Iterator[Candidate]:
        for word, manner in self._lattice.opening_words(end):
            if not manner & ~manners:
                yield _partial(word, letters, end, manner, best)

    def _unreadable(self, letters: str) -> Iterator[Candidate]:
        """No reading reaches the end, but the start may still be a word."""
        for end in range(len(letters) - 1, 0, -1):
            yield from self._opening(letters, end, EXACT, Path())

    def _other_ends(self, paths: list[Path], letters: str) -> list[int]:
        """Where a syllable may end, though none of the best reading does: `xi` of `xian`."""
        others = {end for path in paths if path.manner == EXACT for end in path.syllable_ends}
        early = range(1, min(len(letters), _LONGEST_WORD))
        others |= {end for end in early if self.pinyin.cuts(letters[end:])}
        return sorted(others - set(paths[0].syllable_ends), reverse=True)


def _leading(paths: list[Path], letters: str) -> Iterator[Candidate]:
    """The first words of the best sentence, longest first."""
    best = paths[0]
    agreed = len(commonprefix([path.text for path in paths[:2]]))
    sure = max(n for n in range(len(best.words) + 1) if len("".join(best.words[:n])) <= agreed)
    for count in sorted({sure, *range(1, _LEADING_WORDS + 1)}, reverse=True):
        if 0 < count < len(best.words):
            text = "".join(best.words[:count])
            yield _partial(text, letters, best.ends[count - 1], best.manner, best)


def _partial(text: str, letters: str, end: int, manner: int, best: Path) -> Candidate:
    """A conversion of the letters up to `end`, which leaves the rest."""
    whole = Candidate(text, end, guessed=bool(manner & GUESSED), breaks=best.syllable_ends)
    return whole.leaving(letters[end:])
