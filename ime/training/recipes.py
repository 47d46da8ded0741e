"""What goes into each language's model: its tokens, the size of its network, and its tables."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ime.languages.chinese import segmenter
from ime.languages.chinese.language import CHINESE, TANG
from ime.languages.chinese.model import ChineseModel
from ime.languages.chinese.segmenter import Dictionary, Segmenter
from ime.languages.hindi import letter_model, tagger, text, vectors
from ime.languages.hindi.language import HINDI
from ime.languages.hindi.model import HindiModel
from ime.languages.language import Language
from ime.languages.model import BlendedModel
from ime.lm import ngram
from ime.lm.shape import Shape
from ime.training import kneser_ney, letters, tagging
from ime.training.corpus import Corpus, Tokenizer
from ime.training.loop import Plan

_MUCH_TEXT = 5_000_000
"""Words. In that much text, a word seen once is mostly a slip."""
_LONG = Plan(warm_up=200, table_decay=0.03, weighting=0.5)
_QUATRAIN = re.compile(r"(?:^|(?<=[。？！\s]))((?:\w{5}[，。？！]){4}|(?:\w{7}[，。？！]){4})")


@dataclass(frozen=True)
class Materials:
    """What tables are built from."""

    text: Corpus
    ngrams: int
    treebank: Path | None
    pairs: Sequence[Path]


@dataclass(frozen=True)
class Recipe:
    tokenizer: Callable[[], Tokenizer]
    shape: Shape
    """With the most rows that its tables may have."""
    plan: Plan
    long_plan: Plan | None = None
    """For a GPU and a large text, which it reads many times over."""
    whole_words: bool = False
    """Whether the network reads words. If not, it reads characters."""
    ngrams: int = 0
    """The most that are kept, so that the file stays near 14 MB."""
    tables: Mapping[str, Callable[[Materials, Path], None]] = field(default_factory=dict)
    """What builds each file, in order."""
    blended: type[BlendedModel] | None = None
    """The model, if it has a blend to fit."""


def quatrains(line: str) -> list[str]:
    """Each four lines of five or seven characters, led by that number and ended by a break."""
    poems = [re.findall(r"\w+", verse) for verse in _QUATRAIN.findall(line.rpartition("\t")[2])]
    return list("\n".join("{}{}，{}。{}，{}。".format(len(poem[0]), *poem) for poem in poems))


def _ngram(materials: Materials, path: Path) -> None:
    corpus = materials.text
    least = 2 if len(corpus.ids) > _MUCH_TEXT else 1
    known = np.bincount(corpus.ids, minlength=len(corpus.words)) >= least
    kneser_ney.estimate(corpus, 4, materials.ngrams, known).save(path)


def _word_counts(materials: Materials, path: Path) -> None:
    words = ngram.NGram.load(path.with_name(ngram.FILE))
    Dictionary.of_jieba().save_counts(words.words, path.parent)


def _vectors(materials: Materials, path: Path) -> None:
    from ime.training import word_vectors  # gensim takes seconds to import

    words = ngram.NGram.load(path.with_name(ngram.FILE))
    word_vectors.pack(word_vectors.train(materials.text), words).save(path.parent)


def _tagger(materials: Materials, path: Path) -> None:
    if materials.treebank:
        tagging.train(tagging.read_treebank(materials.treebank)).save(path.parent)
    else:
        shutil.copyfile(HINDI.shipped_model / path.name, path)


def _letters(materials: Materials, path: Path) -> None:
    if materials.pairs:
        train = letters.train if path.name == letter_model.FILE else letters.train_shapes
        train(letters.read_pairs(materials.pairs), path.parent)
    else:
        shutil.copyfile(HINDI.shipped_model / path.name, path)


RECIPES: dict[Language, Recipe] = {
    CHINESE: Recipe(
        lambda: Segmenter(Dictionary.of_jieba()).tokens,
        Shape(5600, pairs=49152, word_ends=True),
        Plan(),
        replace(_LONG, rows=512, dropout=0.05, updates=30_000),
        ngrams=4_000_000,
        tables={ngram.FILE: _ngram, segmenter.FILE: _word_counts},
        blended=ChineseModel,
    ),
    HINDI: Recipe(
        lambda: text.tokens,
        Shape(30_000, hidden=448, passes=1),
        Plan(rows=96, steps=48),
        replace(_LONG, rows=384, dropout=0.12, updates=24_000),
        whole_words=True,
        ngrams=3_500_000,
        tables={
            tagger.FILE: _tagger,
            letter_model.FILE: _letters,
            letter_model.SHAPES_FILE: _letters,
            ngram.FILE: _ngram,
            vectors.FILE: _vectors,
        },
        blended=HindiModel,
    ),
    TANG: Recipe(lambda: quatrains, Shape(4500, hidden=256, width=128), Plan(steps=32, rate=4e-3)),
}
