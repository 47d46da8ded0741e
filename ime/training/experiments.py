"""The two papers' experiments. Each gives the rows of a table."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

from ime.core import textfile
from ime.core.arrays import largest
from ime.core.candidate import Candidate
from ime.core.progress import Progress
from ime.core.scripts import HAN_RUN
from ime.languages.chinese import text as chinese
from ime.languages.chinese.language import TANG
from ime.languages.chinese.poems import FORMS, Poet
from ime.languages.hindi.language import HINDI
from ime.languages.hindi.model import HindiModel
from ime.languages.hindi.text import normalise, paragraphs, split_typed
from ime.lm.blend import Blend, Pool
from ime.lm.evidence import SOURCES
from ime.lm.ngram import BREAK
from ime.lm.shape import Shape
from ime.training import corpus, evaluation, loop, process_group
from ime.training.stream import Spelling

Row = dict[str, object]
_PLAN = loop.Plan(rows=48, steps=32, rate=4e-3, drop_context=0.0)


def _sample(folder: Path, tokenize: corpus.Tokenizer, size: int) -> corpus.Corpus:
    """The start of every file, about `size` characters in all."""
    files = corpus.text_files(folder)
    with tempfile.TemporaryDirectory() as scratch:
        parts = [Path(scratch, f"{n}.txt") for n in range(len(files))]
        for path, part in zip(files, parts, strict=True):
            room = size // len(files)
            with part.open("w", encoding="utf-8") as file:
                for line in textfile.lines(path):
                    if (room := room - file.write(line + "\n")) < 0:
                        break
        return corpus.read(parts, tokenize, corpus.Mix())


def _networks(
    folder: Path,
    size: int,
    hidden: int,
    updates: int,
    runs: Sequence[tuple[int, float]],
    progress: Progress,
) -> Iterator[Row]:
    """Train one network for each (passes, DropContext), on the same batches."""
    text, held_out = _sample(folder, lambda line: list(chinese.fold(line)), size).split()
    spelling = Spelling.commonest(text, 3455)
    with process_group.join() as group:
        for done, (passes, drop) in enumerate(runs):
            shape = Shape(len(spelling.vocabulary), hidden, hidden // 2, passes)
            trainer = loop.Trainer(
                text, spelling, shape, replace(_PLAN, updates=updates, drop_context=drop), group
            )
            doing = f"Training {done + 1} of {len(runs)}"
            network = trainer.run(None, partial(_report, progress, doing))
            seen, unseen = (
                loop.perplexity(network, spelling.spell(part.ids)[:60_000], group)
                for part in (text, held_out)
            )
            yield {
                "passes": passes,
                "DropContext": drop,
                "training perplexity": round(seen, 1),
                "held-out perplexity": round(unseen, 1),
            }


def _report(progress: Progress, doing: str, trainer: loop.Trainer) -> None:
    progress(doing, trainer.done)


def passes(folder: Path, hidden: int, updates: int, progress: Progress) -> Iterator[Row]:
    """No passes is the paper's regular LSTM. No text is seen twice."""
    size = 2 * updates * _PLAN.rows * _PLAN.steps
    return _networks(folder, size, hidden, updates, [(n, 0.0) for n in range(5)], progress)


def drop_context(folder: Path, hidden: int, updates: int, progress: Progress) -> Iterator[Row]:
    """On so little text that it is seen about six times."""
    size = updates * _PLAN.rows * _PLAN.steps // 5
    return _networks(
        folder, size, hidden, updates, [(3, d) for d in (0.0, 0.2, 0.4, 0.6)], progress
    )


def poems(folder: Path, progress: Progress) -> Iterator[Row]:
    """How many lines of 100 poems stand in the training text."""
    known = [
        HAN_RUN.findall(line) for path in corpus.text_files(folder) for line in textfile.lines(path)
    ]
    lines = {line for poem in known for line in poem}
    openings = Counter(line[:2] for line in sorted(lines) if len(line) in FORMS).most_common(50)
    poet = Poet(TANG.shipped_model, "auto")
    for form in FORMS:
        written = []
        for done, (opening, _) in enumerate(openings):
            progress(f"Writing lines of {form}", done / len(openings))
            written += [line[:-1] for line in poet.poem(opening, form)]
        yield {
            "characters": form,
            "lines": len(written),
            "copied": sum(line in lines for line in written),
        }


def vectors(
    model: HindiModel,
    folder: Path,
    size: int,
    analogies: Path,
    similarity: Path,
    progress: Progress,
) -> Iterator[Row]:
    """The model's own vectors, then CBOW and skip-gram trained alike on a sample."""
    from ime.training import word_vectors

    sample = _sample(folder, model.words, size)
    builders = {
        "CBOW of the model": lambda: word_vectors.unpack(model.reranker.vectors, model.ngram),
        f"CBOW on {len(sample.ids):,} tokens": lambda: word_vectors.train(sample),
        f"skip-gram on {len(sample.ids):,} tokens": lambda: word_vectors.train(
            sample, skip_gram=True
        ),
    }
    for name, build in builders.items():
        progress(name, None)
        yield {"vectors": name, **word_vectors.score(build(), analogies, similarity)}  # type: ignore[no-untyped-call]


def reranker(
    model: HindiModel, files: Sequence[Path], samples: int, progress: Progress
) -> Iterator[Row]:
    """Next-word figures for the n-gram, the paper's method, and the product less each part."""
    pool: Callable[[str], Pool] = lru_cache(32)(lambda text: model.pool(text, model.beam, None))

    @lru_cache(1)
    def related(text: str) -> list[str]:
        """By the paper's method, without the product's synonyms."""
        history = [BREAK, *paragraphs(text[-100:].rstrip())]
        return list(model.reranker.related(history)) if HINDI.word.match(history[-1]) else []

    def completing(text: str, words: Iterator[str]) -> list[Candidate]:
        typed = split_typed(text)[1]
        longer = (
            w
            for w in words
            if w.startswith(normalise(typed)) and w != typed and HINDI.word.match(w)
        )
        return [Candidate(word + " ", len(typed)) for word in islice(longer, 5)]

    def ngram(text: str) -> list[Candidate]:
        before, typed = split_typed(text)
        among = model.ngram.words.starting(normalise(typed))
        probabilities = model.ngram.distribution(
            model.ngram.state([BREAK, *paragraphs(before[-100:])]), among
        )
        return completing(
            text, (model.ngram.words[among.start + i] for i in largest(probabilities, 25))
        )

    def blended(sources: dict[str, float], *kept: str) -> evaluation.Suggest:
        blend = Blend(
            sources,
            {
                n: w if n.startswith(("seen", *kept)) else 0.0
                for n, w in model.blend.features.items()
            },
        )

        def suggest(text: str) -> list[Candidate]:
            order = np.argsort(-blend.probabilities(pool(text)))
            return completing(text, (split_typed(text)[1] + pool(text).endings[i] for i in order))

        return suggest

    engines = {
        "the paper's method alone": lambda text: completing(
            text, iter(related(split_typed(text)[0]))
        ),
        "the n-gram alone": ngram,
        "the network alone": blended({name: float(name == "network") for name in SOURCES}),
        "the product without the re-ranker": blended(model.blend.sources),
        "with the POS rules only": blended(model.blend.sources, "pos"),
        "with CBOW only": blended(model.blend.sources, "cbow"),
        "with both": blended(model.blend.sources, "pos", "cbow"),
    }
    results = evaluation.evaluate(HINDI, model, files, samples, engines, progress)
    for name, figures in results.items():
        yield {"method": name, **figures["mean"].per_cent(2)}
