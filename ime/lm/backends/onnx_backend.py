"""Runs the exported graphs on the processor, in int8."""

from __future__ import annotations

import os
from pathlib import Path

from ime.core.arrays import Array
from ime.core.memory import release_freed_memory
from ime.lm.backends import Operation, graphs
from ime.lm.weights import Weights

# onnxruntime sends usage reports to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()  # for its builds that do not read the variable
_ERRORS_ONLY = 3


class OnnxBackend:
    description = "cpu, onnxruntime, int8"

    def __init__(self, folder: Path, weights: Weights) -> None:
        self._graphs, self._weights = graphs.find(folder, weights.shape), weights
        self._sessions: dict[str, _Session] = {}

    def run(self, operation: Operation, *arguments: Array) -> Array:
        if operation not in self._sessions:
            self._sessions[operation] = _Session(self._graphs[operation], self._weights)
            release_freed_memory()
        return self._sessions[operation].run(arguments)


class _Session:
    def __init__(self, graph: graphs.Graph, weights: Weights) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the products are too small to gain from more
        options.log_severity_level = _ERRORS_ONLY
        options.enable_cpu_mem_arena = False  # it would keep the largest batch's memory for ever
        self._constants = [
            onnxruntime.OrtValue.ortvalue_from_numpy(_weight(weights, name))
            for name in graph.constants
        ]
        options.add_external_initializers(graph.constants, self._constants)
        self._session = onnxruntime.InferenceSession(graph.model, options, ["CPUExecutionProvider"])
        inputs = [value.name for value in self._session.get_inputs()]
        self._arguments = [name for name in inputs if ":" not in name]
        self._tables = {name: _weight(weights, name) for name in inputs if ":" in name}

    def run(self, arguments: tuple[Array, ...]) -> Array:
        feed = dict(zip(self._arguments, arguments, strict=True)) | self._tables
        result: Array = self._session.run(["result"], feed)[0]
        return result


def _weight(weights: Weights, name: str) -> Array:
    if name.endswith(graphs.INT8):
        return weights.arrays[name.removesuffix(graphs.INT8)]
    return weights.floats(name)
