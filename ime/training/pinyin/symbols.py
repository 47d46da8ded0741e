"""Builds the table of emoji and signs by name."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from ime.core import textfile
from ime.core.scripts import HAN_RUN
from ime.languages.chinese.traditional import to_simplified
from ime.lm.index import Index
from ime.training.pinyin.lists import Lists, symbol_names

_MOST = 12
"""For one name. `脸` is a keyword of a hundred faces."""
_HAS_BOTH_STYLES = re.compile("([0-9A-F]+) FE0F")
_AS_EMOJI = "\ufe0f"


def build(lists: Lists, variations: Path, path: Path) -> None:
    """Our own everyday names come first, then Unicode's names, then its keywords."""
    ranked: defaultdict[str, list[tuple[tuple[int, int], str]]] = defaultdict(list)
    for name, symbols in symbol_names().items():
        ranked[name] += [((0, place), symbol) for place, symbol in enumerate(symbols)]
    found = filter(None, map(_HAS_BOTH_STYLES.match, textfile.lines(variations)))
    plain_by_default = {chr(int(code[1], 16)) for code in found}
    for table in ("emoji_cldr_zh.tsv.xz", "emoji_cldr_zh_hant.tsv.xz"):
        for symbol, name, *listed in lists.rows(table):
            keywords = "|".join(listed).split("|")
            if symbol in plain_by_default and symbol > "\u2300":  # © and ™ are signs
                symbol += _AS_EMOJI
            ranked[to_simplified(name.rpartition(": ")[2])].append(((1, 0), symbol))
            for keyword in filter(lambda keyword: len(keyword) > 1, keywords):
                ranked[to_simplified(keyword)].append(((2, len(keywords)), symbol))
    Index.save(
        path,
        (
            (name, " ".join(list(dict.fromkeys(symbol for _, symbol in sorted(rows)))[:_MOST]))
            for name, rows in ranked.items()
            if HAN_RUN.fullmatch(name)
        ),
    )
