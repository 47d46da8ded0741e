"""Counts of the user's words, alone and after one and two others. Recent use weighs more."""

from __future__ import annotations

import hashlib
import sqlite3
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from ime.core import paths
from ime.core.log import logger
from ime.core.scripts import HAN_RUN
from ime.personal.database import Database

HALF_LIFE = 180 * 86400
"""In seconds: long enough for last term's names, short enough for an old job's to fade."""
MOST_BYTES = 64_000_000
MOST_PARAGRAPHS = 500_000
SPELLED = "="
"""Starts a history that is Latin letters, where the word is what the user meant by them."""
_EPOCH = 1_798_761_600  # 2027-01-01
Grams = Mapping[tuple[str, str], float]
"""Uses by (history, word). Tabs join a history's words. The empty word counts all words."""


def unit() -> float:
    """The weight of one use now. It grows, so that older uses fade without being rewritten."""
    return float(2 ** ((time.time() - _EPOCH) / HALF_LIFE))


def digest(language: str, text: str) -> int:
    hashed = hashlib.blake2b(f"{language}\0{text}".encode(errors="replace"), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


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

    def add(self, language: str, grams: Grams, paragraphs: Collection[int] = ()) -> None:
        """Count the uses, and note the digests of the paragraphs that they came from."""
        now = unit()
        with self.database.writing() as connection:
            connection.executemany(
                "INSERT INTO grams VALUES (?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET weight = weight + excluded.weight",
                ((language, *gram, grams[gram] * now) for gram in sorted(grams)),
            )
            rows = ((paragraph, now) for paragraph in paragraphs)
            connection.executemany("INSERT OR IGNORE INTO paragraphs VALUES (?, ?)", rows)
            bound(connection)
        self.changes += 1

    def unread(self, language: str, paragraphs: Sequence[str]) -> list[str]:
        """The paragraphs that were not learned from a file before."""
        query = "SELECT 1 FROM paragraphs WHERE digest = ?"
        with self.database.reading() as connection:
            return [
                p
                for p in paragraphs
                if not connection.execute(query, (digest(language, p),)).fetchone()
            ]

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

    def forget(self, language: str, word: str) -> None:
        """Delete every count that holds the word, and keep only a digest to block it by."""
        spaced = "char(9) || history || char(9) || word || char(9)"
        # Han text has no spaces, so the word may also lie across tokens or inside one.
        joined = len(word) > 1 and bool(HAN_RUN.match(word))
        with self.database.writing() as connection:
            connection.execute(
                f"DELETE FROM grams WHERE language = ? AND (instr({spaced}, ?)"
                " OR ? AND instr(replace(history, char(9), '') || word, ?))",
                (language, "\t" + word.replace(" ", "\t") + "\t", joined, word),
            )
            connection.execute(
                "INSERT OR IGNORE INTO forgotten VALUES (?)", (digest(language, word),)
            )
        self.changes += 1
        self.database.scrub()

    def allow(self, language: str, word: str) -> None:
        """Let a forgotten word be offered again."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM forgotten WHERE digest = ?", (digest(language, word),))
        self.changes += 1

    def forgotten(self) -> set[int]:
        with self.database.reading() as connection:
            return {row[0] for row in connection.execute("SELECT digest FROM forgotten")}

    def erase(self) -> None:
        with self.database.writing() as connection:
            for table in ("grams", "paragraphs", "forgotten", "tallies"):
                connection.execute(f"DELETE FROM {table}")
        self.changes += 1
        self.database.scrub()
        for copy in self.database.damaged_copies():
            copy.unlink()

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


def bound(connection: sqlite3.Connection) -> None:
    """Once the file is full, drop the lighter half of the phrases, and the oldest digests."""
    pages, free, size = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    if (pages - free) * size < MOST_BYTES:
        return
    # Single words and spellings are few and matter most, so they count as heavier.
    worth = f"weight * (1 + 3 * (history = '' OR history GLOB '{SPELLED}*'))"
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
