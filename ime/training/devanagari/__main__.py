"""Builds the tables that a folder lacks. `models/devanagari/README.md` has the command."""

from __future__ import annotations

import re
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from shutil import copy

import click

from ime.core import paths, textfile
from ime.languages.hindi import conversion_ranker, related
from ime.languages.hindi.language import HINDI
from ime.languages.hindi.lexicon import ROMANISATIONS_FILE, WORDS_FILE, Lexicon
from ime.languages.hindi.model import HindiModel
from ime.languages.hindi.proposals import Proposer
from ime.languages.hindi.reranker import Reranker
from ime.languages.hindi.symbols import FILE as SYMBOLS_FILE
from ime.languages.hindi.text import normalise, tokens
from ime.languages.hindi.variants import plainest
from ime.lm import ngram
from ime.training import corpus, letters, symbols
from ime.training.devanagari import chat, ranking, romanisations, synonyms, words
from ime.training.devanagari.chat import Typed
from ime.training.letters import Pair

_OWN = paths.RESOURCES / "training"
_MESSAGES = "chat_hinglishnorm_train.tsv.xz"
_TYPED_ALONE = "dakshina_train.tsv.xz"
_BY_PEOPLE = (_TYPED_ALONE, "xlit_crowd_train.tsv", "hi_spellings.tsv")
"""The lists that were not mined by a program, and so are right often enough to fit on."""
_HELD_WORDS, _HELD_MESSAGES = 7, 4
"""One in so many."""
_STEM = 4
"""Words that share this many code points are held out together."""
_RUNNING_WORDS = 7000
_ALONE_WEIGHT = 2
"""Chat has far more examples, and would otherwise teach the ranker to distrust rare words."""


@click.command()
@click.argument("source", type=Path)
@click.argument("others", type=Path)
@click.argument("output", type=Path)
def build(source: Path, others: Path, output: Path) -> None:
    """SOURCE holds `lexicon/`, `translit/` and `train/`, and OTHERS Unicode's emoji variations."""
    dictionaries, mix = words.Dictionaries(source / "lexicon"), corpus.Mix.load(_OWN / "hi.toml")
    texts = corpus.text_files(source / "train") + corpus.text_files(_OWN / "letters/hi")
    lists = [*sorted((source / "translit").glob("*_train.tsv*")), _OWN / "hi_spellings.tsv"]
    pairs = {path.name: letters.read_pairs([path]) for path in lists if path.name != _MESSAGES}
    messages = chat.read(source / "translit" / _MESSAGES)
    counted = ngram.NGram.load(HINDI.shipped_model / ngram.FILE)
    reranker = Reranker(HINDI.shipped_model, counted)
    output.mkdir(exist_ok=True)
    if not (path := output / WORDS_FILE).exists():
        words.build(dictionaries, corpus.read(texts, tokens, mix), reranker, path)
    if not (output / ROMANISATIONS_FILE).exists():
        _romanise([pair for found in pairs.values() for pair in found], messages, output)
    if not (path := output / related.SYNONYMS_FILE).exists():
        synonyms.build(dictionaries, Lexicon(output), reranker, path)
    if not (path := output / SYMBOLS_FILE).exists():
        cldr = [source / f"lexicon/emoji_cldr_{code}.tsv.xz" for code in ("hi", "en")]
        variations = others / symbols.VARIATIONS_FILE
        symbols.build(_OWN / "hi_symbols.tsv", cldr, variations, _as_name, path)
    if not (output / conversion_ranker.FILE).exists():
        unseen = [line for text in texts if not mix.weight(text) for line in textfile.lines(text)]
        _fit_ranker(pairs, messages, unseen, output)


def _romanise(pairs: Sequence[Pair], messages: Sequence[list[Typed]], folder: Path) -> None:
    typed = [word for message in messages for word in message]
    flapped = letters.with_flaps_as_r(pairs)
    romanisations.build(Lexicon(folder), flapped, typed, folder / ROMANISATIONS_FILE)


def _fit_ranker(
    pairs: dict[str, list[Pair]], messages: list[list[Typed]], unseen: list[str], output: Path
) -> None:
    """With a letter model and a table of their own, which have not seen what it is fitted on."""
    kept = [pair for found in pairs.values() for pair in found if not _is_held(pair[1])]
    by_people = letters.with_flaps_as_r([pair for name in _BY_PEOPLE for pair in pairs[name]])
    alone = [Typed("", *pair) for pair in sorted({*pairs[_TYPED_ALONE]}) if _is_held(pair[1])]
    typed = [
        *alone * _ALONE_WEIGHT,
        *(word for message in messages[::_HELD_MESSAGES] for word in message),
        *ranking.in_running_text(unseen, by_people, _RUNNING_WORDS),
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(copy(output / WORDS_FILE, name)).parent
        letters.train(kept, folder)
        letters.train_shapes(kept, folder)
        _romanise(kept, [m for i, m in enumerate(messages) if i % _HELD_MESSAGES], folder)
        model = HindiModel(HINDI.shipped_model, "cpu")
        proposer = Proposer(folder, model.ngram, Lexicon(folder))
        ranking.fit(list(ranking.examples(typed, model, proposer))).save(output)


def _is_held(word: str) -> bool:
    return len(word) >= _STEM and zlib.crc32(word[:_STEM].encode()) % _HELD_WORDS == 0


def _as_name(text: str) -> str:
    if words.is_word(text):
        return plainest(normalise(text))
    return text.lower() if re.fullmatch("[A-Za-z]+", text) else ""


if __name__ == "__main__":
    build()
