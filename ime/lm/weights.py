"""A network on disk: safetensors, with each matrix as int8 rows and their scales."""

from __future__ import annotations

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from ime.core.arrays import Array
from ime.lm import tables
from ime.lm.shape import Shape

FILE = "network.safetensors"
SCALE = ":scale"
"""Ends the name of the row scales of an int8 matrix."""


@dataclass
class Weights:
    shape: Shape
    vocabulary: list[str]
    arrays: dict[str, Array]
    """By parameter name."""

    @classmethod
    def quantised(cls, shape: Shape, vocabulary: list[str], floats: dict[str, Array]) -> Weights:
        arrays = dict(floats)
        for name, array in floats.items():
            if array.ndim == 2:
                arrays[name], arrays[name + SCALE] = tables.quantise(array)
        return cls(shape, vocabulary, arrays)

    def floats(self, name: str) -> Array:
        scale = self.arrays.get(name + SCALE)
        return self.arrays[name] if scale is None else self.arrays[name] * scale[:, None]

    def save(self, path: Path) -> None:
        arrays = {**self.arrays, "vocabulary": tables.pack(self.vocabulary)}
        about = {"format": tables.FORMAT, "shape": asdict(self.shape), "crc32": _checksum(arrays)}
        partial = path.with_suffix(".partial")
        save_file(arrays, partial, {"ime": json.dumps(about)})
        partial.chmod(0o644)
        partial.replace(path)

    @classmethod
    def load(cls, path: Path) -> Weights:
        with tables.reading(path), safe_open(path, "np") as file:
            about = json.loads(file.metadata()["ime"])
            tables.check_format(path, about["format"])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            if _checksum(arrays) != about["crc32"]:
                raise ValueError("wrong checksum")
            return cls(Shape(**about["shape"]), tables.unpack(arrays.pop("vocabulary")), arrays)


def _checksum(arrays: dict[str, Array]) -> int:
    checksum = 0
    for name in sorted(arrays):
        checksum = zlib.crc32(np.ascontiguousarray(arrays[name]).data, checksum)
    return checksum
