"""Quatrains in the Tang style, from the same network trained on the Tang poems."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ime.core.arrays import Array, largest, softmax
from ime.core.candidate import Candidate
from ime.core.errors import ImeError
from ime.core.scripts import HAN_RUN
from ime.languages.chinese import lexicon
from ime.languages.model import LanguageModel
from ime.languages.spelling import Spelling
from ime.lm.evidence import UserModel
from ime.lm.ngram import BREAK
from ime.lm.predictor import Predictor, Prefix

FORMS = (5, 7)
"""Characters in a line."""
_MARKS = "，。，。"
"""After each line of a quatrain."""
_BEAM = 10
_SHORTLIST = 20 * _BEAM
_NOISE = 0.8
"""A plain beam writes the same few stock lines whatever the opening, so poems are jittered."""
_OFF_RHYME = 1e-9
"""Not zero, so that a line still ends where nothing rhymes."""
_RHYME = re.compile("(?:a|ai|an|ang|ao|e|ei|en|eng|i|in|ing|o|ong|ou|u|un|v)$")
_LINE_END = re.compile(r"[，。？！,.?!\s]+")


class Poet:
    def __init__(self, folder: Path, device: str) -> None:
        self._predictor = Predictor(folder, device)
        spell, vocabulary = lexicon.shipped().spell, self._predictor.vocabulary
        self._writable = np.array([bool(HAN_RUN.match(token)) for token in vocabulary])
        self._rhymes = np.array([_rhyme(spell(token)) for token in vocabulary])

    def poem(self, opening: str, form: int = 5, seed: int = 0) -> list[str]:
        """Four lines that start with `opening`. The second and fourth rhyme in today's Mandarin."""
        verse = "".join(HAN_RUN.findall(opening))
        if form not in FORMS:
            raise ImeError("A line has five or seven characters.")
        if not 0 < len(verse) < 4 * form:
            raise ImeError(f"Give from 1 to {4 * form - 1} Chinese characters to start from.")
        random = np.random.default_rng(seed)
        while len(verse) < 4 * form:
            endings, _ = self.endings(verse, form, random)
            verse += endings[0]
        return [verse[i * form : (i + 1) * form] + mark for i, mark in enumerate(_MARKS)]

    def endings(
        self, verse: str, form: int, random: np.random.Generator | None = None
    ) -> tuple[list[str], Array]:
        """Ways to finish the current line, and their log probabilities. `random` varies them."""
        predictor = self._predictor
        texts, scores, jitter = [verse], np.zeros(1), np.zeros(1)
        for _ in range(form - len(verse) % form):
            outputs = predictor.outputs([self._prefix(text, form) for text in texts])
            allowed = np.array([self._allowed(text, form) for text in texts])
            log_probs = np.log(predictor.probabilities(outputs) * allowed + 1e-30)
            totals = (log_probs + scores[:, None]).ravel()
            likely = largest(totals, _SHORTLIST)
            rows, tokens = np.divmod(likely, log_probs.shape[1])
            jitter = jitter[rows]
            if random:
                jitter += _NOISE * random.gumbel(size=len(likely))
            best = largest(totals[likely] + jitter, _BEAM)
            texts = [texts[rows[i]] + predictor.vocabulary[tokens[i]] for i in best]
            scores, jitter = totals[likely[best]], jitter[best]
        return [text[len(verse) :] for text in texts], scores

    def _prefix(self, verse: str, form: int) -> Prefix:
        """The verse as the network was trained on it: led by its form, and with its marks."""
        tokens = [BREAK, BREAK, str(form)]
        for count, character in enumerate(verse, 1):
            tokens.append(character)
            if count % form == 0:
                tokens.append(_MARKS[count // form - 1])
        return self._predictor.encode(tokens)

    def _allowed(self, verse: str, form: int) -> Array:
        """A factor for each token: no character comes twice, and the last one rhymes."""
        used = list(map(ord, self._predictor.encode(verse)))
        allowed = self._writable.astype(np.float32)
        allowed[used] = 0
        if len(verse) == 4 * form - 1:
            allowed *= np.where(self._rhymes == self._rhymes[used[2 * form - 1]], 1, _OFF_RHYME)
        return allowed


def _rhyme(syllable: str) -> str:
    found = _RHYME.search(re.sub("ui$", "ei", re.sub("iu$", "ou", syllable)))
    return found[0] if found else ""


class TangModel(LanguageModel):
    """Predicts lines of verse, and leaves everything else to the shared Chinese model."""

    def __init__(self, poet: Poet, chinese: LanguageModel) -> None:
        self.poet, self._chinese = poet, chinese
        self.predictor, self.lock, self.beam = chinese.predictor, chinese.lock, chinese.beam

    def predict(self, text: str, beam: int, user: UserModel | None) -> Iterator[Candidate]:
        *finished, line = _LINE_END.split(text[-200:].rpartition("\n\n")[2])
        if line and not HAN_RUN.fullmatch(line):
            return iter(())
        lines = _quatrain_so_far(finished)
        forms = (len(lines[0]),) if lines else FORMS
        mark, found = _MARKS[len(lines)], []
        for form in forms:
            if len(line) == form:
                found.append(Candidate(mark, 0, 1.0, guessed=True))
            elif len(line) < form:
                endings, scores = self.poet.endings("".join(lines) + line, form)
                for ending, share in zip(endings, softmax(scores).tolist(), strict=True):
                    found.append(Candidate(ending + mark, 0, share / len(forms), guessed=True))
        return iter(sorted(found, key=lambda candidate: -candidate.probability))

    def prefix(self, text: str) -> Prefix:
        return self._chinese.prefix(text)

    def convert(
        self, text: str, letters: str, user: UserModel | None, spelling: Spelling
    ) -> Iterator[Candidate]:
        return self._chinese.convert(text, letters, user, spelling)

    def words(self, line: str) -> list[str]:
        return self._chinese.words(line)

    def new_words(self, words: list[str]) -> Iterator[tuple[int, str]]:
        return self._chinese.new_words(words)

    def listed_under(self, word: str, shortcut: str) -> list[str]:
        return self._chinese.listed_under(word, shortcut)

    def spelled_out(self, letters: str, spelling: Spelling) -> str:
        return self._chinese.spelled_out(letters, spelling)

    def spelling(self, word: str) -> str:
        return self._chinese.spelling(word)

    def reading(self, word: str, code: str) -> str:
        return self._chinese.reading(word, code)

    def converts(self, letters: str, word: str) -> bool:
        return self._chinese.converts(letters, word)


def _quatrain_so_far(finished: list[str]) -> list[str]:
    """Of the last lines that share one form, those that do not yet make four."""
    lines: list[str] = []
    for line in reversed(finished):
        if len(line) not in FORMS or len(line) != len(finished[-1]) or not HAN_RUN.fullmatch(line):
            break
        lines.insert(0, line)
    return lines[len(lines) // 4 * 4 :]
