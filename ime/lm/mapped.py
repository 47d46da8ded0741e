"""Maps the shipped models' big tables into memory.

Their files are compressed, so each table is unpacked once into the cache folder. Later starts read
only the pages that they need, and all of a user's processes share them. A user's own models are
read into memory instead, so that no copy of them is left behind.
"""

from __future__ import annotations

import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ime.core import paths
from ime.core.arrays import Array

_LAYOUT = 2
"""Raise it when a table is unpacked differently."""


def mapped(path: Path, name: str, unpack: Callable[[], Array], *also_read: Path) -> Array:
    """The table that `unpack` makes of the model file at `path`.

    It may read any file beside that one, or in the folders `also_read`.
    """
    model = path.parent
    if model.parent != paths.MODELS:
        return unpack()
    files = [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns)
        for folder in (model, *also_read)
        for file in folder.iterdir()
    ]
    version = zlib.crc32(ascii([_LAYOUT, model, sorted(files)]).encode())
    copy = paths.cache_folder() / model.name / f"{path.stem}.{name}.{version:08x}.npy"
    with suppress(OSError, ValueError, EOFError):
        return _map(copy)
    table = unpack()
    with suppress(OSError):  # without a cache, each start unpacks it
        for outdated in copy.parent.glob(f"{path.stem}.{name}.*"):
            outdated.unlink()
        _write(copy, table)
        return _map(copy)
    return table


def _map(copy: Path) -> Array:
    return np.asarray(np.load(copy, mmap_mode="r"))


def _write(copy: Path, table: Array) -> None:
    """Whole or not at all, whatever else is starting at the same time."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(prefix=copy.stem, dir=copy.parent, delete=False) as file:
        np.save(file, table)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(copy)
