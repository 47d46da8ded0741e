"""Builds the tables that are missing from a folder. `models/pinyin/README.md` has the command."""

from __future__ import annotations

from pathlib import Path

import click

from ime.core import paths, textfile
from ime.languages.chinese.forms import FILE as FORMS
from ime.languages.chinese.language import CHINESE
from ime.languages.chinese.lexicon import FILE as LEXICON
from ime.languages.chinese.set_phrases import FILE as SET_PHRASES
from ime.languages.chinese.shapes import FILE as SHAPES
from ime.languages.chinese.symbols import FILE as SYMBOLS
from ime.languages.chinese.traditional import to_simplified
from ime.lm import ngram
from ime.training import symbols
from ime.training.corpus import Mix, text_files
from ime.training.pinyin import forms, frequencies, latin, lexicon, set_phrases, shapes
from ime.training.pinyin.clauses import Clauses
from ime.training.pinyin.lists import SYMBOL_NAMES, Lists
from ime.training.pinyin.readings import Readings

_ANTHOLOGY = "tang300.tsv"


@click.command()
@click.argument("corpus", type=Path)
@click.argument("others", type=Path)
@click.argument("output", type=Path)
def build(corpus: Path, others: Path, output: Path) -> None:
    """CORPUS holds `lexicon/`, `poems/` and `train/`, and OTHERS the strokes, parts and emoji."""
    lists, texts = Lists(corpus / "lexicon"), text_files(corpus / "train")
    texts += text_files(paths.RESOURCES / "training/letters/zh")
    mix = Mix.load(paths.RESOURCES / "training/zh.toml")
    clauses = Clauses.count(texts, mix)
    counted = ngram.NGram.load(CHINESE.shipped_model / ngram.FILE)
    words = frequencies.mainland(lists, counted, clauses.common())
    readings = Readings(lists, words)
    output.mkdir(exist_ok=True)
    if not (path := output / LEXICON).exists():
        uses = latin.Uses.count(texts, mix)
        lexicon.build(lists, words, readings, latin.english(lists, uses), counted, path)
    if not (path := output / FORMS).exists():
        lines = (line for text in texts if "_tw_" in text.name for line in textfile.lines(text))
        forms.build(lists, lines, path)
    if not (path := output / SYMBOLS).exists():
        cldr = [lists.folder / f"emoji_cldr_{code}.tsv.xz" for code in ("zh", "zh_hant")]
        symbols.build(SYMBOL_NAMES, cldr, others / symbols.VARIATIONS_FILE, _as_name, path)
    if not (path := output / SET_PHRASES).exists():
        set_phrases.build(lists, clauses, corpus / "poems" / _ANTHOLOGY, path)
    if not (path := output / SHAPES).exists():
        shapes.build(Lists(others), readings, words, path)


def _as_name(text: str) -> str:
    return to_simplified(text) if CHINESE.word.fullmatch(text) else ""


if __name__ == "__main__":
    build()
