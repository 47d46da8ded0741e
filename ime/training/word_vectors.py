"""Trains the Hindi word vectors with gensim."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ime.core.arrays import largest
from ime.core.errors import ImeError
from ime.core.scripts import DEVANAGARI_WORD
from ime.core.textfile import lines
from ime.languages.hindi.text import normalise
from ime.languages.hindi.vectors import Vectors
from ime.lm import tables
from ime.lm.ngram import NGram
from ime.training.corpus import Corpus

try:
    from gensim.models import KeyedVectors, Word2Vec
except ImportError as error:
    raise ImeError(
        "Hindi word vectors are trained with gensim, which needs Python 3.13 or earlier."
    ) from error

WORDS = 50_000
"""Rarer words are seen too seldom for a useful vector."""
_RARER, _SAME_MEANING = 5, 0.55
"""A like spelling is a misspelling if it is this many times rarer, and its cosine is this high."""
_LOOSELY = str.maketrans("आईऊीूष", "अइउिुश", "\u093c")
"""Long vowels as short ones, and no nuktas."""


@dataclass
class _Passages:
    """gensim goes through its text once a pass."""

    corpus: Corpus

    def __iter__(self) -> Iterator[list[str]]:
        return self.corpus.passages()


def train(
    corpus: Corpus, passes: int = 5, skip_gram: bool = False, window: int = 3
) -> KeyedVectors:
    counts = np.bincount(corpus.ids, minlength=len(corpus.words))
    model = Word2Vec(
        vector_size=200,
        window=window,
        sg=skip_gram,
        negative=8,
        sample=1e-4,
        min_count=1,
        workers=1,
    )
    model.alpha = 0.025 if skip_gram else 0.06
    model.build_vocab_from_freq(
        {corpus.words[i]: int(counts[i]) for i in largest(counts, WORDS) if counts[i]}
    )
    model.train(_Passages(corpus), total_words=len(corpus.ids), epochs=passes)
    model.wv.unit_normalize_all()
    model.wv.vectors -= model.wv.vectors.mean(0)  # what all words share tells none apart
    model.wv.fill_norms(force=True)
    return model.wv


def pack(trained: KeyedVectors, ngram: NGram) -> Vectors:
    """Without the misspellings of commoner words, which would be offered as related words."""
    numbers = {
        ngram.number(word): word for word in trained.index_to_key if DEVANAGARI_WORD.fullmatch(word)
    }
    numbers.pop(ngram.unknown, None)
    usual: dict[str, int] = {}
    for number, word in list(numbers.items()):  # the commonest come first
        first = usual.setdefault(word.translate(_LOOSELY), number)
        rare = ngram.frequency[number] * _RARER < ngram.frequency[first]
        if rare and trained.similarity(word, numbers[first]) > _SAME_MEANING:
            del numbers[number]
    order = sorted(numbers)
    rows = trained[[numbers[i] for i in order]]
    return Vectors(np.array(order), *tables.quantise(rows / np.linalg.norm(rows, axis=1)[:, None]))


def unpack(vectors: Vectors, ngram: NGram) -> KeyedVectors:
    keyed = KeyedVectors(vectors.rows.shape[1])
    keyed.add_vectors([ngram.words[i] for i in vectors.words], vectors.of(vectors.words))
    return keyed


def score(keyed: KeyedVectors, analogies: Path, similarity: Path) -> dict[str, object]:
    """Analogies by 3CosAdd, where a question with an unknown word is wrong, and Spearman's rho."""
    questions = [
        list(map(normalise, line.split())) for line in lines(analogies) if len(line.split()) == 4
    ]
    asked = np.array(
        [[keyed.get_index(w) for w in q] for q in questions if all(w in keyed for w in q)]
    )
    rows, right = keyed.get_normed_vectors(), 0
    for start in range(0, len(asked), 500):  # in batches: one at a time, gensim takes minutes
        a, b, c, answer = asked[start : start + 500].T
        cosines = (rows[b] - rows[a] + rows[c]) @ rows.T
        np.put_along_axis(cosines, np.column_stack([a, b, c]), -np.inf, 1)
        right += int((cosines.argmax(1) == answer).sum())
    _, spearman, _ = keyed.evaluate_word_pairs(similarity, case_insensitive=False)
    return {
        "analogies right, %": round(100 * right / len(questions), 1),
        "of those it knows, %": round(100 * right / max(len(asked), 1), 1),
        "similarity": round(float(spearman[0]), 2),
    }
