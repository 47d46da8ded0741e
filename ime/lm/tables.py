"""Model files that hold arrays: compressed, checksummed, and read without running any code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ime.core.arrays import Array
from ime.core.errors import ModelError

FORMAT = 1


def save(path: Path, **arrays: Any) -> None:
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, format=FORMAT, **arrays)
    partial.replace(path)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong while a model file is read into an error that names the file."""
    if not path.is_file():
        raise ModelError(f"The model file {path} is missing.")
    try:
        yield
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"The model file {path} is damaged ({error}).") from error


def check_format(path: Path, version: int) -> None:
    if version != FORMAT:
        raise ModelError(f"The model file {path} has format {version}, which needs a newer ime.")


@contextmanager
def load(path: Path) -> Iterator[Any]:
    with reading(path), path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        check_format(path, int(arrays["format"]))
        yield arrays


def pack(strings: Iterable[str]) -> Array:
    return np.frombuffer("\0".join(strings).encode(), np.uint8)


def unpack(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\0") if len(packed) else []


def quantise(matrix: Array) -> tuple[Array, Array]:
    """Rows of int8, and the scale of each."""
    scale = np.maximum(np.abs(matrix).max(1), 1e-8) / 127
    return np.rint(matrix / scale[:, None]).astype(np.int8), scale.astype(np.float32)
