"""Letters with a capital among them, which are Latin whether or not a list has the word."""

from __future__ import annotations

from collections.abc import Iterator

_WORD, _LONE_CAPITAL = -7.0, -10.0
"""Log probabilities. A capital starts a name more often than it stands alone."""
_AFTER_CAPITAL, _OTHER_SMALL_LETTER = -2.1, -5.5
"""A small letter costs more than as pinyin, so KTVla ends in 啦. It is cheapest in a name."""
_MOST_SMALL_LETTERS = 20


def words_at_end(letters: str) -> Iterator[tuple[int, float]]:
    """Where a Latin word that ends with the letters may start, and its log probability."""
    small, has_capital = 0, False
    for start in range(-1 if letters.islower() else len(letters) - 1, -1, -1):
        has_capital |= letters[start].isupper()
        small += letters[start].islower()
        if small > _MOST_SMALL_LETTERS or not letters[start].isalpha():
            return
        if has_capital and not letters[start - 1 : start].isupper():
            each = _AFTER_CAPITAL if letters[start:].istitle() else _OTHER_SMALL_LETTER
            yield start, _LONE_CAPITAL if start == len(letters) - 1 else _WORD + each * small
