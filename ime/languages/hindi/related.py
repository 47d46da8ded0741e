"""Words that could take the place of another: its synonyms, and then the paper's related words."""

from __future__ import annotations

from ime.languages.hindi import misspellings
from ime.languages.hindi.lexicon import Lexicon, Standing
from ime.languages.hindi.reranker import Reranker
from ime.languages.hindi.variants import plainest, stem
from ime.lm import index

SYNONYMS_FILE = "synonyms.npz"
"""By a word's plainest spelling: its synonyms, the best first, with spaces between them."""
_COMMON = 3e-6
"""A word that no dictionary lists must be this frequent. Rarer ones are mostly English or names."""


def related(history: list[str], reranker: Reranker, lexicon: Lexicon) -> dict[str, float]:
    """For the last word, with their cosines."""
    word = history[-1]
    listed = index.shipped(lexicon.folder / SYNONYMS_FILE).values(plainest(word))
    synonyms = " ".join(listed).split()
    found = dict(zip(synonyms, reranker.cosines(word, synonyms), strict=True))
    seen = {stem(taken) for taken in (word, *synonyms)}
    respellings = {meant for meant, _ in misspellings.by_one_confusion(word)}
    for near, cosine in reranker.related(history).items():
        standing = lexicon.standing(near)
        is_common = standing.is_sound and lexicon.frequency(near) > _COMMON
        is_new = stem(near) not in seen and near not in respellings
        if is_new and (standing is Standing.LISTED or is_common):
            seen.add(stem(near))
            found[near] = cosine
    return found
