"""Counts of the user's words, alone and after one and two others. Recent use weighs more."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from ime.core import paths
from ime.core.log import logger
from ime.personal import forgetting
from ime.personal.database import Database, SalvagedError
from ime.personal.digests import digest
from ime.personal.tables import TABLES

HALF_LIFE = 180 * 86400
"""In seconds: long enough for last term's names, short enough for an old job's to fade."""
MOST_BYTES = 64_000_000
MOST_PARAGRAPHS = 500_000
SPELLED = "="
"""Starts a history that is Latin letters, where the word is what the user meant by them."""
WRITTEN = "~\t"
"""Starts a history that is a word, where the word is its form in the user's script."""
SENTENCE = "#\t"
"""Starts a history that is a whole sentence, with no word. It counts the uses after the first."""
_GONE = 0.05
"""Uses. What was taken back leaves a little more or less than nothing, since the unit grows."""
_EPOCH = 1_798_761_600  # 2027-01-01
Grams = Mapping[tuple[str, str], float]
"""Uses by (history, word). Tabs join a history's words. The empty word counts all words."""
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def unit() -> float:
    """The weight of one use now. It grows, so that older uses fade without being rewritten."""
    return float(2 ** ((time.time() - _EPOCH) / HALF_LIFE))


def retried(
    task: Callable[Concatenate[Store, _Arguments], _Result],
) -> Callable[Concatenate[Store, _Arguments], _Result]:
    """A task that runs into damage is done again, on what was saved."""

    @wraps(task)
    def run(store: Store, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        try:
            return task(store, *arguments, **named)
        except SalvagedError as error:
            store.warn(str(error))
            return task(store, *arguments, **named)

    return run


class Store:
    def __init__(
        self,
        path: Path | None = None,
        warn: Callable[[str], None] = logger.warning,
    ) -> None:
        self.database = Database(path or paths.personal_file(), self.warn)
        self._warn = warn
        self._said: set[str] = set()
        self.changes = 0

    def warn(self, message: str) -> None:
        """Pass a message on, once."""
        if message not in self._said:
            self._said.add(message)
            self._warn(message)

    def exists(self) -> bool:
        return self.database.path.exists()

    @retried
    def add(
        self,
        language: str,
        grams: Grams,
        paragraphs: Collection[int] = (),
        forgotten: Set[int] | None = None,
    ) -> bool:
        """Count the uses, and note the digests of the new paragraphs that they came from.

        Negative uses take earlier ones back.

        Nothing is done, and the answer is False, if the counting is out of date: one of the
        paragraphs was learned meanwhile, or the words that are `forgotten` have changed.
        """
        now = unit()
        with self.database.writing() as connection:
            overtaken = len(_unread(connection, paragraphs)) < len(paragraphs)
            if overtaken or forgotten not in (None, _forgotten(connection)):
                return False
            connection.executemany(
                "INSERT INTO grams VALUES (?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET weight = weight + excluded.weight",
                ((language, *gram, grams[gram] * now) for gram in sorted(grams)),
            )
            connection.executemany(
                "DELETE FROM grams WHERE language = ? AND history = ? AND word = ? AND weight < ?",
                ((language, *gram, _GONE * now) for gram in grams if grams[gram] < 0),
            )
            rows = ((paragraph, now) for paragraph in paragraphs)
            connection.executemany("INSERT OR IGNORE INTO paragraphs VALUES (?, ?)", rows)
            bound(connection)
        self.changes += 1
        return True

    @retried
    def written_before(
        self, language: str, sentences: Iterable[tuple[str, ...]]
    ) -> set[tuple[str, ...]]:
        """Those in which every three tokens in a row have been counted."""
        query = "SELECT 1 FROM grams WHERE language = ? AND history = ? AND word = ?"
        with self.database.reading() as connection:
            return {
                tokens
                for tokens in sentences
                if all(
                    connection.execute(query, (language, f"{a}\t{b}", c)).fetchone()
                    for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False)
                )
            }

    @retried
    def unread_digests(self, paragraphs: Collection[int]) -> set[int]:
        with self.database.reading() as connection:
            return _unread(connection, paragraphs)

    @retried
    def words(
        self, language: str, containing: str = "", limit: int = 1000
    ) -> list[tuple[str, float]]:
        """Learned words and their faded counts, most used first."""
        with self.database.reading() as connection:
            return connection.execute(
                "SELECT word, weight / ? FROM grams WHERE language = ? AND history = ''"
                " AND instr(word, ?) AND (unicode(word) BETWEEN 0x900 AND 0x963"
                " OR unicode(word) BETWEEN 0x3400 AND 0x9fff OR unicode(word) > 0xffff)"
                " ORDER BY weight DESC, word LIMIT ?",
                (unit(), language, containing, limit),
            ).fetchall()

    @retried
    def forget(self, language: str, word: str) -> None:
        """Delete every count that holds the word, and keep only a digest to block it by."""
        with self.database.writing() as connection:
            forgetting.remove(connection, language, word)
            connection.execute(
                "INSERT OR IGNORE INTO forgotten VALUES (?)", (digest(language, word),)
            )
        self.changes += 1
        self.database.scrub()

    @retried
    def allow(self, language: str, word: str) -> None:
        """Let a forgotten word be offered again."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM forgotten WHERE digest = ?", (digest(language, word),))
        self.changes += 1

    @retried
    def forgotten(self) -> set[int]:
        with self.database.reading() as connection:
            return _forgotten(connection)

    @retried
    def erase(self) -> None:
        with self.database.writing() as connection:
            for table in TABLES:
                connection.execute(f"DELETE FROM {table.name}")
        self.changes += 1
        self.database.scrub()

    @retried
    def keys_saved(self, more: int = 0) -> int:
        """The total so far, after adding `more`."""
        if more:
            with self.database.writing() as connection:
                connection.execute(
                    "INSERT INTO tallies VALUES ('keys saved', ?)"
                    " ON CONFLICT DO UPDATE SET value = value + excluded.value",
                    (more,),
                )
        if not self.exists():
            return 0
        with self.database.reading() as connection:
            query = "SELECT total(value) FROM tallies WHERE name = 'keys saved'"
            return int(connection.execute(query).fetchone()[0])


def _unread(connection: sqlite3.Connection, paragraphs: Collection[int]) -> set[int]:
    query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT digest FROM paragraphs)"
    return {row[0] for row in connection.execute(query, (json.dumps(list(paragraphs)),))}


def _forgotten(connection: sqlite3.Connection) -> set[int]:
    return {row[0] for row in connection.execute("SELECT digest FROM forgotten")}


def bound(connection: sqlite3.Connection) -> None:
    """Once the file is full, drop the lighter half of the phrases, and the oldest digests."""
    pages, free, size = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    if (pages - free) * size < MOST_BYTES:
        return
    # Single words and spellings are few and matter most, so they count as heavier.
    worth = f"weight * (1 + 3 * (history = '' OR history GLOB '[{SPELLED}{WRITTEN[0]}]*'))"
    connection.execute(
        "DELETE FROM grams WHERE (language, history, word) IN (SELECT language, history, word"
        f" FROM grams ORDER BY {worth}, length(history) DESC"
        " LIMIT (SELECT count(*) / 2 FROM grams))"
    )
    connection.execute(
        "DELETE FROM paragraphs WHERE digest IN"
        " (SELECT digest FROM paragraphs ORDER BY weight DESC LIMIT -1 OFFSET ?)",
        (MOST_PARAGRAPHS,),
    )
