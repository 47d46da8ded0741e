"""Builds a table of emoji and signs by name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from ime.core import textfile
from ime.lm.index import Index

VARIATIONS_FILE = "emoji-variation-sequences.txt"
_MOST = 12
"""For one name. `脸` is a keyword of a hundred faces."""
_HAS_BOTH_STYLES = re.compile("([0-9A-F]+) FE0F")
_AS_EMOJI = "\ufe0f"


def build(
    own: Path, cldr: Iterable[Path], variations: Path, as_key: Callable[[str], str], path: Path
) -> None:
    """Our own everyday names come first, then Unicode's names, then its keywords.

    `as_key` gives what a name is looked up by, or nothing if it cannot be typed.
    """
    ranked: defaultdict[str, list[tuple[tuple[int, int], str]]] = defaultdict(list)
    for name, symbols in textfile.rows(own):
        ranked[as_key(name)] += [((0, i), symbol) for i, symbol in enumerate(symbols.split())]
    found = filter(None, map(_HAS_BOTH_STYLES.match, textfile.lines(variations)))
    plain_by_default = {chr(int(code[1], 16)) for code in found}
    for table in cldr:
        for symbol, name, *listed in textfile.rows(table):
            keywords = "|".join(listed).split("|")
            if symbol in plain_by_default and symbol > "\u2300":  # © and ™ are signs
                symbol += _AS_EMOJI
            ranked[as_key(name.rpartition(": ")[2])].append(((1, 0), symbol))
            for keyword in filter(lambda keyword: len(keyword) > 1, keywords):
                ranked[as_key(keyword)].append(((2, len(keywords)), symbol))
    Index.write(
        path,
        (
            (name, " ".join(list(dict.fromkeys(symbol for _, symbol in sorted(rows)))[:_MOST]))
            for name, rows in ranked.items()
            if name
        ),
    )
