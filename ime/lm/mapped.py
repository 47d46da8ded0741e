"""Maps the shipped models' big tables into memory.

Their files are compressed, so each is unpacked once into the cache folder. Later starts read only
the pages that they need, and all of a user's processes share them. A user's own models are read
into memory instead, so that no copy of them is left behind.
"""

from __future__ import annotations

import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ime.core import paths
from ime.core.arrays import Array

_WORTH_MAPPING = 4_000_000
"""Bytes. A smaller file unpacks in about the time that finding its copy takes."""


def mapped(path: Path, unpack: Callable[[], Array]) -> Array:
    """The array that `unpack` reads from the model file at `path`."""
    status = path.stat()
    if path.parent.parent != paths.MODELS or status.st_size < _WORTH_MAPPING:
        return unpack()
    folder = paths.cache_folder() / f"{path.parent.name}-{path.stem}"
    version = zlib.crc32(f"{path} {status.st_size} {status.st_mtime_ns}".encode(errors="replace"))
    copy = folder / f"{version:08x}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(copy, mmap_mode="r"))
    array = unpack()
    with suppress(OSError):  # without a cache, each start unpacks it
        _replace_copies(copy, array)
    return array


def _replace_copies(copy: Path, array: Array) -> None:
    shutil.rmtree(copy.parent, ignore_errors=True)
    copy.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=copy.parent, delete=False) as file:
        np.save(file, array)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(copy)
