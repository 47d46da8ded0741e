"""The network's operations as ONNX graphs, in a file beside its weights.

A graph holds no weights. It names them, so it serves every network of one shape.
"""

from __future__ import annotations

import json
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ime.core import paths
from ime.core.errors import ModelError
from ime.lm import tables
from ime.lm.shape import Shape

FILE = "graphs.npz"
VERSION = 1
"""Raise it when the operations change. Graphs of another version are exported again."""
INT8 = ":int8"
"""Ends the name of a weight that a graph takes as it is stored, and not in float32."""


class Graph(NamedTuple):
    model: bytes
    constants: list[str]
    """The weights that onnxruntime is given once. The tables are inputs, and are not copied."""


Graphs = dict[str, Graph]


def save(path: Path, shape: Shape, graphs: Graphs) -> None:
    arrays = {"made_for": tables.pack([_made_for(shape)])}
    for name, graph in graphs.items():
        arrays[f"{name}.model"] = np.frombuffer(graph.model, np.uint8)
        arrays[f"{name}.constants"] = tables.pack(graph.constants)
    tables.save(path, **arrays)


def find(folder: Path, shape: Shape) -> Graphs:
    """The folder's own graphs. For a folder without any, they are exported once, into the cache."""
    if (folder / FILE).exists() and (graphs := _load(folder / FILE, shape)):
        return graphs
    cached = paths.cache_folder() / f"graphs-{zlib.crc32(_made_for(shape).encode()):08x}.npz"
    with suppress(ModelError):
        if graphs := _load(cached, shape):
            return graphs
    from ime.lm.backends.export import export_graphs

    graphs = export_graphs(shape)
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        save(cached, shape, graphs)
    return graphs


def _made_for(shape: Shape) -> str:
    return json.dumps({"version": VERSION, **asdict(shape)})


def _load(path: Path, shape: Shape) -> Graphs | None:
    with tables.load(path) as saved:
        if tables.unpack(saved["made_for"]) != [_made_for(shape)]:
            return None
        names = [name.removesuffix(".model") for name in saved if name.endswith(".model")]
        return {
            name: Graph(saved[f"{name}.model"].tobytes(), tables.unpack(saved[f"{name}.constants"]))
            for name in names
        }
