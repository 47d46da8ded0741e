"""All that was learned, as one JSON file."""

from __future__ import annotations

import json
import math
from pathlib import Path

from ime.core import textfile
from ime.core.errors import ImeError
from ime.personal.store import Store, bound

FORMAT = 1
_TABLES: dict[str, tuple[tuple[type, ...], str]] = {
    "grams": ((str, str, str, float), "UPDATE SET weight = max(weight, excluded.weight)"),
    "paragraphs": ((int, float), "NOTHING"),
    "forgotten": ((int,), "NOTHING"),
    "tallies": ((str, int), "UPDATE SET value = max(value, excluded.value)"),
}
"""The types of each table's columns, and what to do with a row that is there already."""


def export(store: Store, path: Path) -> None:
    with store.database.reading() as connection, connection:
        connection.execute("BEGIN")
        tables = {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in _TABLES}
    text = json.dumps({"format": FORMAT, **tables}, ensure_ascii=False)
    textfile.replace(path, text.replace("], [", "],\n[").encode() + b"\n")


def merge(store: Store, path: Path) -> None:
    """Add an export to the store. Doing so twice changes nothing."""
    text = "\n".join(textfile.lines(path))
    try:
        saved = json.loads(text)
        if saved["format"] != FORMAT:
            raise ImeError(f"{path} has format {saved['format']}, which needs a newer ime.")
        for name, (types, _) in _TABLES.items():
            for row in saved[name]:
                if not all(_fits(value, kind) for value, kind in zip(row, types, strict=True)):
                    raise ValueError(f"a row of {name} has a wrong value")
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ImeError(f"{path} is not an export of learned words ({error}).") from error
    with store.database.writing() as connection:
        for name, (types, conflict) in _TABLES.items():
            marks = ", ".join("?" * len(types))
            connection.executemany(
                f"INSERT INTO {name} VALUES ({marks}) ON CONFLICT DO {conflict}", saved[name]
            )
        bound(connection)
    store.changes += 1


def _fits(value: object, kind: type) -> bool:
    if isinstance(value, str):
        return kind is str and value == value.encode(errors="replace").decode()
    if kind is float:
        return isinstance(value, int | float) and 0 <= value < math.inf
    return kind is int and isinstance(value, int) and -(2**63) <= value < 2**63
