"""Quatrains in the Tang style, from the same network trained on the Tang poems."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ime.core import paths
from ime.core.candidate import Candidate
from ime.core.errors import ImeError
from ime.languages.chinese.lexicon import Lexicon
from ime.languages.chinese.model import Chinese
from ime.languages.chinese.text import WORD
from ime.lm.blend import Habits
from ime.lm.ngram import BREAK
from ime.lm.predictor import Key, Predictor
from ime.lm.tables import Array, largest

FORMS = (5, 7)
_BEAM = 10
_MARKS = "，。，。"
_RHYME = re.compile("(?:a|ai|an|ang|ao|e|ei|en|eng|i|in|ing|o|ong|ou|u|un|v)$")


class Poet:
    def __init__(self, folder: Path | None = None, device: str = "auto") -> None:
        self.predictor = Predictor(folder or paths.MODELS / "tang", device)
        spell, vocabulary = Lexicon.load(paths.MODELS / "zh").spell, self.predictor.vocabulary
        self._writable = np.array([bool(WORD.match(token)) for token in vocabulary])
        self._rhymes = np.array([_rhyme(spell(token)) for token in vocabulary])

    def poem(self, opening: str, form: int = 5, seed: int = 0) -> list[str]:
        """Four lines that start with `opening`. The second and fourth rhyme in today's Mandarin."""
        verse = "".join(WORD.findall(opening))
        if form not in FORMS:
            raise ImeError("A line has five or seven characters.")
        if not 0 < len(verse) < 4 * form:
            raise ImeError(f"Give from 1 to {4 * form - 1} Chinese characters to start from.")
        random = np.random.default_rng(seed)
        while len(verse) < 4 * form:
            verse += self.endings(verse, form, random)[0][0]
        return [verse[i * form : (i + 1) * form] + mark for i, mark in enumerate(_MARKS)]

    def endings(
        self, verse: str, form: int, random: np.random.Generator | None = None
    ) -> list[tuple[str, float]]:
        """Ways to finish the current line, with their log probabilities. `random` varies them."""
        texts, scores, luck = [verse], np.zeros(1), np.zeros(1)
        for _ in range(form - len(verse) % form):
            chances = self.predictor.chances(
                self.predictor.outputs([self.key(t, form) for t in texts])
            )
            logs = np.log(chances * np.array([self._allowed(text, form) for text in texts]) + 1e-30)
            totals = (logs + scores[:, None]).ravel()
            likely = largest(totals, 20 * _BEAM)
            noise = luck[likely // logs.shape[1]]
            if random:  # a plain beam writes the same few stock lines whatever the opening
                noise = noise + 0.8 * random.gumbel(size=len(likely))
            best = largest(totals[likely] + noise, _BEAM)
            rows, tokens = np.divmod(likely[best], logs.shape[1])
            texts = [
                texts[r] + self.predictor.vocabulary[t] for r, t in zip(rows, tokens, strict=True)
            ]
            scores, luck = totals[likely[best]], noise[best]
        return [
            (text[len(verse) :], float(score)) for text, score in zip(texts, scores, strict=True)
        ]

    def key(self, verse: str, form: int) -> Key:
        marked = [c + _MARKS[i // form] * (i % form == form - 1) for i, c in enumerate(verse)]
        return self.predictor.spell([BREAK, BREAK, str(form), *"".join(marked)])

    def _allowed(self, verse: str, form: int) -> Array:
        used = list(map(ord, self.predictor.spell(verse)))
        allowed = self._writable.astype(np.float32)
        allowed[used] = 0
        if len(verse) == 4 * form - 1:
            allowed *= np.where(self._rhymes == self._rhymes[used[2 * form - 1]], 1, 1e-9)
        return allowed


def _rhyme(syllable: str) -> str:
    found = _RHYME.search(re.sub("ui$", "ei", re.sub("iu$", "ou", syllable)))
    return found[0] if found else ""


class Tang(Chinese):
    """The Chinese profile, but it predicts lines of verse."""

    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(paths.MODELS / "zh", device)
        self.poet = Poet(folder, device)

    def predict(self, text: str, width: int, habits: Habits | None) -> Iterator[Candidate]:
        *finished, line = re.split(r"[，。？！,.?!\s]+", text[-200:].rpartition("\n\n")[2])
        if line and not WORD.fullmatch(line):
            return iter(())
        size = len(finished[-1]) if finished else 0
        lines: list[str] = []
        while (
            finished
            and size in FORMS
            and len(finished[-1]) == size
            and WORD.fullmatch(finished[-1])
        ):
            lines.insert(0, finished.pop())
        lines = lines[len(lines) // 4 * 4 :]
        found = []
        for form in (size,) if lines else FORMS:
            mark = _MARKS[len(lines)]
            if len(line) == form:
                found.append([Candidate(mark, 0, 1.0)])
            elif len(line) < form:
                endings = self.poet.endings("".join(lines) + line, form)
                chances = np.exp([score for _, score in endings])
                chances /= chances.sum() * (1 if lines else len(FORMS))
                found.append(
                    [
                        Candidate(e + mark, 0, float(c))
                        for (e, _), c in zip(endings, chances, strict=True)
                    ]
                )
        return iter(sorted((c for form in found for c in form), key=lambda c: -c.probability))
