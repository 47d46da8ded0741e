"""Answers the models' questions from the personal store."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ime.core.arrays import Array
from ime.personal.store import SENTENCE, SPELLED, WRITTEN, Store, unit

_SMOOTHING = (300.0, 2.0, 1.0)
"""Added to the count of each history, so that a history seen once is not taken for a rule."""
_VOUCHED = 1.2
"""Uses. A word seen once, with no context to vouch for it, may be a slip."""
_RECURRING = 1.2
"""Uses of a sentence after its first: two, which may have faded for some months."""
_AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass
class StoredUserModel:
    store: Store
    language: str

    def version(self) -> object:
        with self.store.database.reading() as connection:
            others = connection.execute("PRAGMA data_version").fetchone()  # of this connection
            return connection, self.store.changes, others

    def proposals(self, history: Sequence[str], prefix: str) -> list[str]:
        found: list[str] = []
        with self.store.database.reading() as connection:
            for key in _keys(history)[0 if prefix else 1 :]:
                least = 0 if key else _VOUCHED * unit()
                rows = connection.execute(
                    "SELECT word FROM grams WHERE language = ? AND history = ?"
                    " AND word > ? AND word < ? AND weight > ? ORDER BY weight DESC LIMIT 8",
                    (self.language, key, prefix, prefix + "\U0010ffff", least),
                )
                found += [word for (word,) in rows]
        return found

    def shares(self, history: Sequence[str], words: Sequence[str]) -> Array:
        shares, now = np.zeros((len(words), len(_SMOOTHING))), unit()
        query = (
            f"SELECT word, weight FROM grams WHERE language = ? AND history = ? AND word {_AMONG}"
        )
        listed = json.dumps(list(words))
        with self.store.database.reading() as connection:
            for order, key in enumerate(_keys(history)):
                earlier, _, last = key.rpartition("\t")  # a history's own count is its total
                total = connection.execute(
                    query, (self.language, earlier, json.dumps([last]))
                ).fetchone()
                if total:
                    weights = dict(connection.execute(query, (self.language, key, listed)))
                    shares[:, order] = [weights.get(word, 0.0) for word in words]
                    shares[:, order] /= total[1] + _SMOOTHING[order] * now
        return np.minimum(shares, 1)

    def spelled(self, spellings: Sequence[str]) -> list[tuple[str, str, float]]:
        return self._choices(SPELLED, spellings)

    def forms(self, words: Sequence[str]) -> list[tuple[str, str, float]]:
        return self._choices(WRITTEN, words)

    def sentences(self, start: str) -> list[list[str]]:
        first = SENTENCE + start[0]
        with self.store.database.reading() as connection:
            rows = connection.execute(
                "SELECT substr(history, 3) FROM grams"
                " WHERE language = ? AND history BETWEEN ? AND ? AND weight > ?"
                " AND instr(replace(history, char(9), ''), ?) = 2"
                " ORDER BY weight DESC LIMIT 8",
                (self.language, first, first + "\U0010ffff", _RECURRING * unit(), start),
            )
            return [sentence.split("\t") for (sentence,) in rows]

    def _choices(self, kind: str, keys: Sequence[str]) -> list[tuple[str, str, float]]:
        with self.store.database.reading() as connection:
            rows = connection.execute(
                "SELECT substr(history, ?), word,"
                " weight / (? + sum(weight) OVER (PARTITION BY history))"
                f" FROM grams WHERE language = ? AND history {_AMONG}",
                (len(kind) + 1, unit(), self.language, json.dumps([kind + key for key in keys])),
            )
            return rows.fetchall()


def _keys(history: Sequence[str]) -> list[str]:
    return ["\t".join(history[len(history) - n :]) for n in range(min(len(history), 2) + 1)]
