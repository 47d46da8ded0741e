"""The steps from a folder of text to a model folder. A step whose file exists is not done again."""

from __future__ import annotations

import json
import re
import shutil
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ime.core import paths, textfile
from ime.core.errors import ImeError
from ime.core.progress import Progress
from ime.languages import loading
from ime.languages.chinese import lexicon
from ime.languages.chinese import text as chinese
from ime.languages.chinese.segmenter import Segmenter
from ime.languages.hindi import tagger, transliteration, vectors
from ime.languages.hindi import text as hindi
from ime.languages.model import NGRAM_FILE
from ime.lm import blend, weights
from ime.lm.network import Shape
from ime.lm.ngram import NGram
from ime.training import corpus, fitting, kneser_ney, letters, loop, readings, tagging
from ime.training import process_group as team
from ime.training.corpus import Corpus, Mix
from ime.training.stream import Spelling

TEXT_FILES = (".txt", ".md", ".tsv", ".txt.xz", ".tsv.xz")
_ROUNDS = 8
"""Training ends early once it has gone through the text this often."""
_LEAST_WORDS = 1000
_COUPLETS = re.compile(r"(?:^|(?<=[。？！\s]))((?:\w{5}[，。？！]){4}|(?:\w{7}[，。？！]){4})")


def quatrains(line: str) -> list[str]:
    """Each four lines of five or seven characters, led by that number and ended by a break."""
    found = [re.findall(r"\w+", verse) for verse in _COUPLETS.findall(line.rpartition("\t")[2])]
    return [c for v in found for c in "{}{}，{}。{}，{}。\n".format(len(v[0]), *v)][:-1]


def tokenizer(language: str) -> corpus.Tokenizer:
    if language == "zh":
        return Segmenter().tokens
    return hindi.tokens if language == "hi" else quatrains


@dataclass(frozen=True)
class Recipe:
    spell: Callable[[Corpus], Spelling]
    shape: Shape
    """With the most rows that its tables may have."""
    plan: loop.Plan
    ngrams: int = 0


RECIPES = {
    "zh": Recipe(
        lambda text: Spelling.characters(text, 5600),
        Shape(0, pairs=49152, word_ends=True),
        loop.Plan(),
        4_000_000,
    ),
    "hi": Recipe(
        lambda text: Spelling.whole_words(text, 30_000),
        Shape(0, hidden=448, passes=1),
        loop.Plan(rows=96, steps=48),
        3_500_000,
    ),
    "tang": Recipe(
        lambda text: Spelling.characters(text, 4500),
        Shape(0, hidden=256, width=128),
        loop.Plan(rows=64, steps=32, rate=4e-3),
    ),
}


def text_files(folder: Path) -> list[Path]:
    found = sorted(
        p for p in folder.rglob("*") if p.name.lower().endswith(TEXT_FILES) and p.is_file()
    )
    if not found:
        raise ImeError(f"{folder} holds no text files ({', '.join(TEXT_FILES)}).")
    return found


def read_mix(path: Path | None) -> Mix:
    if path is None:
        return Mix()
    try:
        mix = Mix(**tomllib.loads("\n".join(textfile.lines(path))))
        if min(mix.weights.values(), default=0) < 0 or not isinstance(mix.overused, list):
            raise ValueError("weights cannot be negative, and overused must be a list")
    except (ValueError, TypeError, AttributeError) as error:
        raise ImeError(f"{path} is not a mix of files: {error}") from error
    return mix


@dataclass
class Job:
    language: str
    folder: Path
    output: Path
    work: Path
    minutes: float
    progress: Progress
    mix: Path | None = None
    tune: Sequence[Path] = field(default_factory=list)
    treebank: Path | None = None
    pairs: Sequence[Path] = field(default_factory=list)
    start: Path | None = None
    """A model to go on from. Its tables are kept, and so is its blend unless `tune` is given."""

    def run(self) -> None:
        with team.join() as members:
            if not members.rank:
                self._prepare()
            members.wait()
            network = self._train(members)
        if not members.rank:
            network.save(self.output / weights.FILE)
            if self.language != "tang" and (self.tune or not self.start):
                self._fit()

    @cached_property
    def _texts(self) -> tuple[Corpus, Corpus]:
        return Corpus.load(self.work / "corpus.npz").split()

    def _prepare(self) -> None:
        files, mix = text_files(self.folder), read_mix(self.mix)
        inputs = [self.language, vars(mix), [[p.name, p.stat().st_size] for p in files]]
        record = self.work / "inputs.json"
        if not record.exists():
            if any(self.output.glob("*.*")):
                raise ImeError(f"{self.output} is not empty. Choose another --output folder.")
            text = self._read(files, mix)
            for folder in (self.output, self.work):
                folder.mkdir(parents=True, exist_ok=True)
            text.save(self.work / "corpus.npz")
            record.write_text(json.dumps(inputs))
        elif json.loads(record.read_bytes()) != inputs:
            raise ImeError(
                f"{self.work} holds a run on other text. Choose another --output folder."
            )
        if self.start:
            for table in [*self.start.glob("*.npz"), *self.start.glob(blend.FILE)]:
                shutil.copyfile(table, self.output / table.name)
        steps: dict[str, Callable[[Path], None]] = {}
        if self.language == "zh":
            steps = {NGRAM_FILE: self._count, lexicon.FILE: self._lexicon}
        elif self.language == "hi":
            steps = {tagger.FILE: self._tagger, transliteration.FILE: self._letters}
            steps |= {transliteration.SHAPES_FILE: self._letters}
            steps |= {NGRAM_FILE: self._count, vectors.FILE: self._vectors}
        for name, step in steps.items():
            if not (self.output / name).exists():
                self.progress(f"Building {name}", None)
                step(self.output / name)

    def _read(self, files: list[Path], mix: Mix) -> Corpus:
        def each() -> Iterator[Path]:
            for done, path in enumerate(files):
                self.progress("Reading", done / len(files))
                yield path

        text = corpus.read(each(), tokenizer(self.language), mix)
        script_ = hindi.WORD if self.language == "hi" else chinese.WORD
        own = np.array([bool(script_.match(word)) for word in text.words])[text.ids].sum()
        if own < _LEAST_WORDS or len(text.weights) < 2:
            raise ImeError(
                f"{self.folder} has {own} words in this language. Training needs {_LEAST_WORDS}."
            )
        return text

    def _count(self, path: Path) -> None:
        text = self._texts[0]
        least = (
            2 if len(text.ids) > 5_000_000 else 1
        )  # in much text, a word seen once is mostly a slip
        known = np.bincount(text.ids, minlength=len(text.words)) >= least
        kneser_ney.estimate(text, 4, RECIPES[self.language].ngrams, known).save(path)

    def _lexicon(self, path: Path) -> None:
        readings.build(NGram.load(self.output / NGRAM_FILE), Segmenter().counts).save(path.parent)

    def _vectors(self, path: Path) -> None:
        from ime.training import word_vectors  # gensim takes seconds to import

        trained = word_vectors.train(self._texts[0])
        word_vectors.pack(trained, NGram.load(self.output / NGRAM_FILE)).save(path.parent)

    def _tagger(self, path: Path) -> None:
        if self.treebank:
            tagging.train(tagging.read_treebank(self.treebank)).save(path.parent)
        else:
            shutil.copyfile(paths.MODELS / "hi" / path.name, path)

    def _letters(self, path: Path) -> None:
        if self.pairs:
            train = letters.train if path.name == transliteration.FILE else letters.train_shapes
            train(letters.read_pairs(self.pairs), path.parent)
        else:
            shutil.copyfile(paths.MODELS / "hi" / path.name, path)

    def _train(self, members: team.Team) -> weights.Weights:
        recipe, (text, held_out) = RECIPES[self.language], self._texts
        start = weights.Weights.load(self.start / weights.FILE) if self.start else None
        if start is None:
            spelling = recipe.spell(text)
        elif self.language == "hi":
            spelling = Spelling.known_words(text, start.vocabulary)
        else:
            spelling = Spelling.within(text, start.vocabulary, list)
        tokens = int(np.diff(spelling.starts)[text.ids].sum())
        size = recipe.plan.rows * recipe.plan.steps * members.size
        plan = replace(recipe.plan, minutes=self.minutes, updates=max(60, _ROUNDS * tokens / size))
        pairs = min(recipe.shape.pairs, tokens // 100)
        shape = replace(recipe.shape, vocabulary=len(spelling.vocabulary), pairs=pairs)
        if start:
            shape = start.shape
            updates = max(20, tokens / size)  # two passes, at twice the batch
            plan = replace(plan, rows=2 * plan.rows, updates=updates, warm_up=150, peak=0.6)
        trainer = loop.Trainer(text, spelling, shape, plan, members, start)

        def report(trainer: loop.Trainer) -> None:
            if not members.rank:
                self.progress(
                    f"Training: {trainer.tokens:,} tokens, loss {trainer.loss:.2f}", trainer.done
                )

        network = trainer.run(self.work / "network.pt", report)
        if not members.rank:
            perplexity = loop.perplexity(network, spelling.spell(held_out.ids), members)
            self.progress(
                f"Held-out perplexity {perplexity:.1f} after {trainer.tokens:,} tokens", 1
            )
        return weights.Weights.of(network, spelling.vocabulary)

    def _fit(self) -> None:
        self.progress(f"Fitting {blend.FILE}", None)
        kind = loading.kind(self.language)
        blend.Blend.plain(kind.FEATURES).save(self.output)
        model = kind(self.output, "cpu")
        texts = ["\n".join(textfile.lines(path)) for path in self.tune]
        texts = texts or [
            kind.GAP.join(w for passage in self._texts[1].passages() for w in passage)
        ]
        with model.turn():
            found = list(fitting.examples(model, texts, 12_000))
        fitting.fit(found, kind.FEATURES).save(self.output)
