"""The Chinese models, joined."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ime.core.candidate import Candidate
from ime.languages.chinese import lexicon, names, numerals, prediction, set_phrases, shapes
from ime.languages.chinese.conversion import Converter
from ime.languages.chinese.segmenter import Dictionary, Segmenter
from ime.languages.chinese.spellers import pinyin
from ime.languages.chinese.text import fold
from ime.languages.model import BlendedModel
from ime.languages.spelling import Spelling
from ime.lm.blend import Pool
from ime.lm.document import DocumentReader
from ime.lm.evidence import UserModel
from ime.lm.ngram import FILE as NGRAM_FILE

_LEAST_READ, _MOST_READ = 32, 80
"""Characters. Perplexity is 3% higher with the least than with the most."""
_COMMON = 4e-5
"""Single characters that are all this frequent as words are just words, and no name in pieces."""


class ChineseModel(BlendedModel):
    FEATURES = prediction.FEATURES
    READ = _LEAST_READ, _MOST_READ
    beam = 10  # three times as wide adds only 0.15 to hit5

    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(folder, device)
        ngram, self._lexicon = self.ngram, lexicon.shipped()
        self.segmenter = Segmenter(Dictionary.load(folder, ngram.words))
        self._reader = DocumentReader(self.segmenter.tokens, "\n，。、？！；")
        self._word_predictor = prediction.WordPredictor(self.predictor, ngram, self.segmenter)
        self._converter = Converter(self._lexicon, ngram, folder / NGRAM_FILE, self.predictor)
        self._common = {ngram.words[i] for i in np.flatnonzero(ngram.frequency > _COMMON).tolist()}

    def network_tokens(self, text: str) -> str:
        document, clause = self._reader.split(text)
        return "".join(document.words[1:][-_MOST_READ:]) + fold(clause)

    def pool(self, text: str, beam: int, user: UserModel | None) -> Pool:
        document, clause = self._reader.split(text)
        return self._word_predictor.pool(document, clause, self.prefix(text), beam, user)

    def predict(self, text: str, beam: int, user: UserModel | None) -> Iterator[Candidate]:
        for ending, probability in self.ranked(text, beam, user).items():
            yield Candidate(ending, 0, probability, guessed=True)

    def convert(
        self, text: str, letters: str, user: UserModel | None, spelling: Spelling
    ) -> Iterator[Candidate]:
        if numerals.REQUEST.fullmatch(letters):
            return numerals.written(letters, spelling.script)
        history = self._reader.words(text)
        found = self._converter.convert(history, self.prefix(text), letters, user, spelling)
        if letters[0] == spelling.mode_key(shapes.KEY):
            return shapes.among(
                found, letters, [letters[1:], self.spelled_out(letters[1:], spelling)]
            )
        return found

    def set_phrases(self, text: str) -> Iterator[Candidate]:
        return set_phrases.completions(text)

    def words(self, line: str) -> list[str]:
        return self.segmenter.tokens(line)

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]:
        return names.unknown_names(words, self._common)

    def listed_under(self, word: str, shortcut: str) -> list[str]:
        syllables = self.syllables(word, shortcut)
        return ["".join(syllables), "".join(s[0] for s in syllables)] if syllables else []

    def syllables(self, word: str, letters: str) -> list[str]:
        """The letters cut to fit the word, if they spell it. Without letters, its usual ones."""
        if not letters:
            return self._lexicon.usual_syllables(word)
        return self._converter.pinyin.cuts(pinyin.as_typed(letters)).get(len(word), [])

    def spelled_out(self, letters: str, spelling: Spelling) -> str:
        return self._converter.speller(spelling).as_pinyin(letters.lower())

    def spelling(self, word: str) -> str:
        unknown = len(word) > 1 and self.ngram.number(word) == self.ngram.unknown
        return self._lexicon.spell(word) if unknown else ""

    def reading(self, word: str, code: str) -> str:
        return "".join(self.syllables(word, code)) if code else ""

    def converts(self, letters: str, word: str) -> bool:
        known = self.ngram.number(word) != self.ngram.unknown
        return len(word) == 1 or (known and letters == self._lexicon.spell(word))
