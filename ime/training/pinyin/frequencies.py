"""Which Chinese words the lexicon has, and how often each is used."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from statistics import median

from ime.core.scripts import HAN_RUN
from ime.languages.chinese.segmenter import Dictionary
from ime.lm.ngram import NGram
from ime.training.pinyin.lists import Lists, symbol_names

Frequencies = dict[str, float]
LONGEST = 10
"""Characters. Longer entries are sentences, which the lattice spells by itself."""
_IN_DICTIONARY = 3e-8
"""What a word gets for standing in CC-CEDICT or in Taiwan's list, which hold no junk."""
_WHOLE_CLAUSE = 0.3
"""About how many of the things that people convert at once are a whole clause."""
_SYMBOL_NAME = 1e-6
_LEAST = 1.2e-8
"""Rarer words are mostly the faults of a list's segmenter."""
_TERM, _FIRST_TERMS = 2e-3, 300
"""A field's terms fall off by Zipf's law. General lists undercount them, and cut many in pieces."""
_TITLES = {
    "先生": 4, "老师": 4, "女士": 2, "小姐": 2, "经理": 2, "总": 2, "主任": 1, "教授": 1, "医生": 1,
    "师傅": 1, "同学": 1, "阿姨": 1, "老板": 1, "哥": 1, "姐": 1, "工": 0.3, "律师": 0.5,
    "博士": 0.5, "校长": 0.5, "院长": 0.5, "局长": 0.5, "处长": 0.5, "书记": 0.5, "总监": 0.5,
    "叔叔": 0.5, "太太": 0.5, "部长": 0.5, "队长": 0.3, "科长": 0.3, "大夫": 0.3,
}  # fmt: skip
"""What follows a surname, and roughly how often beside the others."""
_TITLED = 3e-4
"""The frequency of a title of weight one. Letters and chat name people more than the lists do."""
_SURNAMES = 400
"""They cover 99 people in a hundred."""
TAIWAN_ONLY = 0.02
"""How often the mainland uses a word that only Taiwan's list has, beside Taiwan."""


def mainland(lists: Lists, ngram: NGram, clauses: Frequencies) -> Frequencies:
    """A weighted mean of the lists, each scaled to agree with wordfreq where they overlap."""
    general = {w: 10 ** (float(z) - 9) for w, _, z, _ in lists.rows("words_wordfreq.tsv.xz")}
    jieba = Dictionary.of_jieba()
    sources: list[tuple[float, Frequencies]] = [
        (0.3, general),
        (0.3, dict(zip(ngram.words, ngram.frequency.tolist(), strict=True))),
        (0.1, dict(zip(jieba.words, jieba.counts(jieba.words), strict=True))),
        (0.15, {w: float(n) for w, n in lists.rows("rime_essay_simp.txt.xz")}),
        (0.15, {w: float(n) for w, _, n in lists.rows("pinyin_simp.dict.yaml.xz")}),
        (0.5, {w: float(n) for w, _, n in lists.rows("words_recent.tsv.xz")}),
    ]
    fields: defaultdict[str, Frequencies] = defaultdict(dict)
    for word, _, documents, _, field in lists.rows("words_thuocl.tsv.xz"):
        fields[field][word] = float(documents)
    terms = [sorted(field, key=field.__getitem__, reverse=True) for field in fields.values()]
    for word, _, weight, kind in lists.rows("places_names_wanxiang.tsv.xz"):
        fields[kind][word] = math.exp(int(weight) / 70)  # its weights are like logarithms
    sources += [(0.3, counts) for kind, counts in fields.items() if kind != "second reading"]

    found: defaultdict[str, float] = defaultdict(float)
    for share, counts in sources:
        scale = share * _scale(counts, general)
        for word, count in counts.items():
            found[word] += scale * count
    for word in {definition.simplified for definition in lists.cedict}:
        found[word] += _IN_DICTIONARY
    for field_terms in terms:
        for rank, word in enumerate(field_terms):
            found[word] += _TERM / (rank + _FIRST_TERMS)
    for clause, share in clauses.items():
        found[clause] += _WHOLE_CLAUSE * share
    for name in symbol_names():
        found[name] += _SYMBOL_NAME
    for word, frequency in titled(lists).items():
        found[word] += frequency
    # jieba's words all stay, since they are the words of every n-gram that `ime train` counts.
    kept = {*jieba.words, *_upper_half(fields["place"]), *_upper_half(fields["person"])}
    return {
        word: frequency
        for word, frequency in found.items()
        if is_word(word) and (frequency > _LEAST or len(word) == 1 or word in kept)
    }


def taiwan(lists: Lists) -> Frequencies:
    """By each word's Simplified form."""
    counts: Counter[str] = Counter()
    for _, word, uses in {(w.traditional, w.simplified, w.uses) for w in lists.taiwan}:
        counts[word] += uses
    total = sum(uses for word, uses in counts.items() if len(word) == 1) / 1.6  # characters a word
    return {
        word: uses / total + _IN_DICTIONARY
        for word, uses in counts.items()
        if is_word(word) and (uses or len(word) < 5)
    }


def titled(lists: Lists) -> Frequencies:
    """王经理 and 陈老师, which no list can hold all of."""
    surnames = Counter(lists.surnames()).most_common(_SURNAMES)
    return {
        surname + title: _TITLED * share * weight
        for surname, share in surnames
        for title, weight in _TITLES.items()
    }


def is_word(text: str) -> bool:
    return len(text) <= LONGEST and bool(HAN_RUN.fullmatch(text))


def _scale(counts: Frequencies, general: Frequencies) -> float:
    return median(general[w] / counts[w] for w in _upper_half(counts) if w in general)


def _upper_half(counts: Frequencies) -> list[str]:
    middle = max(median(counts.values()), 1e-12)
    return [word for word, count in counts.items() if count >= middle]
