"""The steps from a folder of text to a model folder. A step whose file exists is not done again."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ime.core import textfile
from ime.core.errors import ImeError
from ime.core.progress import Progress
from ime.languages.language import Language
from ime.languages.model import BlendedModel
from ime.lm import blend, weights
from ime.lm.backends.export import write_graphs
from ime.lm.weights import Weights
from ime.training import corpus, fitting, loop, process_group
from ime.training.corpus import Corpus, Mix
from ime.training.process_group import ProcessGroup
from ime.training.recipes import RECIPES, Materials, Recipe
from ime.training.stream import Spelling

_LEAST_WORDS = 1000
_ROUNDS, _LEAST_UPDATES = 8, 60
"""Training ends early after this many passes over the text, but tiny texts get some updates."""
_FURTHER_ROUNDS, _LEAST_FURTHER_UPDATES = 2, 20
"""The same when going on from a model, which more passes over a small text would spoil."""
_FURTHER_WARM_UP, _FURTHER_PEAK = 150, 0.6
"""A small text ends long before the rate has risen, and so moves the model only gently."""
_MANY_TOKENS = 30_000_000
"""With fewer, a long plan would read the text so often that the network learns it by heart."""
_TOKENS_PER_PAIR = 100
"""A row of the pair table that is seen less often than this learns only noise."""
_FITTING_PLACES = 12_000
"""Hundreds for each of the blend's weights."""


@dataclass
class Job:
    language: Language
    folder: Path
    output: Path
    work: Path
    minutes: float
    progress: Progress
    mix: Path | None = None
    tune: Sequence[Path] = ()
    treebank: Path | None = None
    pairs: Sequence[Path] = ()
    start: Path | None = None
    """A model to go on from. Its tables are kept, and so is its blend unless `tune` is given."""

    def run(self) -> None:
        start = self._load_start(self.start) if self.start else None
        with process_group.join() as group:
            if group.leads:
                self._prepare_text()
                self._build_tables()
            group.wait()
            trained = self._train(group, start)
        if group.leads:
            trained.save(self.output / weights.FILE)
            self.progress("Exporting the network", None)
            write_graphs(self.output, trained.shape)
            if self._recipe.blended and (self.tune or not start):
                self._fit(self._recipe.blended)

    @property
    def _recipe(self) -> Recipe:
        return RECIPES[self.language]

    @cached_property
    def _texts(self) -> tuple[Corpus, Corpus]:
        """For training, and held out."""
        return Corpus.load(self.work / "corpus.npz").split()

    def _load_start(self, folder: Path) -> Weights:
        self.language.create_model(folder, "cpu")  # it names whatever is missing or damaged
        start, wanted = Weights.load(folder / weights.FILE), self._recipe.shape
        if (start.shape.passes, start.shape.word_ends) != (wanted.passes, wanted.word_ends):
            raise ImeError(f"{folder} is not a {self.language.name} model.")
        return start

    def _prepare_text(self) -> None:
        files, mix = corpus.text_files(self.folder), Mix.load(self.mix) if self.mix else Mix()
        inputs = [self.language.code, vars(mix), [[p.name, p.stat().st_size] for p in files]]
        record = self.work / "inputs.json"
        if record.exists():
            if json.loads(record.read_bytes()) != inputs:
                raise ImeError(
                    f"{self.work} holds a run on other text. Choose another --output folder."
                )
            return
        if any(self.output.glob("*.*")):
            raise ImeError(f"{self.output} is not empty. Choose another --output folder.")
        text = self._read(files, mix)
        for folder in (self.output, self.work):
            folder.mkdir(parents=True, exist_ok=True)
        text.save(self.work / "corpus.npz")
        record.write_text(json.dumps(inputs))

    def _read(self, files: list[Path], mix: Mix) -> Corpus:
        def each() -> Iterator[Path]:
            for done, path in enumerate(files):
                self.progress("Reading", done / len(files))
                yield path

        tokenize = self._recipe.tokenizer()
        text = corpus.read(each(), lambda line: tokenize(self.language.as_modelled(line)), mix)
        own = np.array([bool(self.language.word.match(word)) for word in text.words])[
            text.ids
        ].sum()
        if own < _LEAST_WORDS or len(text.weights) < 2:
            raise ImeError(
                f"{self.folder} has {own} words in this language. Training needs {_LEAST_WORDS}."
            )
        return text

    def _build_tables(self) -> None:
        recipe = self._recipe
        if self.start:
            for name in [*recipe.tables, blend.FILE] if recipe.blended else ():
                shutil.copyfile(self.start / name, self.output / name)
        materials = Materials(self._texts[0], recipe.ngrams, self.treebank, self.pairs)
        for name, build in recipe.tables.items():
            if not (self.output / name).exists():
                self.progress(f"Building {name}", None)
                build(materials, self.output / name)

    def _train(self, group: ProcessGroup, start: Weights | None) -> Weights:
        recipe, (text, held_out) = self._recipe, self._texts
        if start:
            spelling = Spelling.within(text, start.vocabulary, recipe.whole_words)
        else:
            spelling = Spelling.commonest(text, recipe.shape.vocabulary, recipe.whole_words)
        tokens = int(np.diff(spelling.starts)[text.ids].sum())
        pairs = min(recipe.shape.pairs, tokens // _TOKENS_PER_PAIR)
        shape = replace(recipe.shape, vocabulary=len(spelling.vocabulary), pairs=pairs)
        plan = self._plan(tokens / group.size, group.device.type == "cuda")
        trainer = loop.Trainer(text, spelling, start or shape, plan, group)

        def report(trainer: loop.Trainer) -> None:
            if group.leads:
                doing = f"Training: {trainer.tokens:,} tokens, loss {trainer.loss:.2f}"
                self.progress(doing, trainer.done)

        network = trainer.run(self.work / "network.pt", report)
        if group.leads:
            perplexity = loop.perplexity(network, spelling.spell(held_out.ids), group)
            self.progress(
                f"Held-out perplexity {perplexity:.1f} after {trainer.tokens:,} tokens", 1
            )
        return network.to_weights(spelling.vocabulary)

    def _plan(self, tokens: float, on_gpu: bool) -> loop.Plan:
        """For this many tokens a process."""
        long_plan = self._recipe.long_plan
        if long_plan and on_gpu and not self.start and tokens > _MANY_TOKENS:
            return replace(long_plan, minutes=self.minutes)
        plan = replace(self._recipe.plan, minutes=self.minutes)
        rounds, least = _ROUNDS, _LEAST_UPDATES
        if self.start:  # a trained network's gradients are noisier, so its batches are larger
            plan = replace(plan, rows=2 * plan.rows, warm_up=_FURTHER_WARM_UP, peak=_FURTHER_PEAK)
            rounds, least = _FURTHER_ROUNDS, _LEAST_FURTHER_UPDATES
        return replace(plan, updates=max(least, rounds * tokens / (plan.rows * plan.steps)))

    def _fit(self, kind: type[BlendedModel]) -> None:
        self.progress(f"Fitting {blend.FILE}", None)
        blend.Blend.plain(kind.FEATURES).save(self.output)
        texts = ["\n".join(map(self.language.as_modelled, textfile.lines(p))) for p in self.tune]
        if not texts:
            held_out = self._texts[1].passages()
            texts = [self.language.gap.join(word for passage in held_out for word in passage)]
        model = kind(self.output, "cpu")
        found = list(fitting.examples(self.language, model, texts, _FITTING_PLACES))
        fitting.fit(found, kind.FEATURES).save(self.output)
