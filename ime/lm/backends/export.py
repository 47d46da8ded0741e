"""Exports the network's operations from torch, with the layers of `int8.onnxtxt` in place.

`python -m ime.lm.backends.export FOLDER...` writes the graphs of each model folder again.
"""

from __future__ import annotations

import logging
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx
import onnx.inliner
import onnxscript.optimizer
import torch
from onnx.helper import make_opsetid, make_tensor_value_info
from torch import Tensor, nn
from torch.onnx.ops import symbolic, symbolic_multi_out

from ime.lm import operations
from ime.lm.backends import graphs
from ime.lm.network import AttentionLSTM
from ime.lm.shape import Shape
from ime.lm.weights import FILE, SCALE, Weights

_OPSET = 20
_LAYERS = Path(__file__).with_name("int8.onnxtxt")


def export_graphs(shape: Shape) -> graphs.Graphs:
    rows, columns = torch.export.Dim("rows"), torch.export.Dim("columns", min=2)
    reading = [
        (torch.zeros(3, sum(shape.state_parts)), {0: rows}),
        (torch.zeros(3, 5, dtype=torch.int64), {0: rows, 1: columns}),
    ]
    outputs = torch.zeros(3, shape.width), {0: rows}
    examples: dict[Callable[..., Tensor], list[Any]] = {
        operations.advance: reading,
        operations.probabilities: [outputs],
    }
    if shape.word_ends:
        examples[operations.word_ends] = [outputs, (torch.zeros(3, dtype=torch.int64), {0: rows})]
    if shape.passes:
        examples[operations.passes] = reading
    network = _Int8Network(shape)
    return {
        operation.__name__: _without_weights(_trace(_Operation(network, operation), example))
        for operation, example in examples.items()
    }


def write_graphs(folder: Path, shape: Shape) -> None:
    graphs.save(folder / graphs.FILE, shape, export_graphs(shape))


class _Int8Network(AttentionLSTM):
    """The network with stand-ins for its large layers. It can be traced, but not run."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        for name, layer in list(self.named_modules()):
            if isinstance(layer, nn.LSTM):
                self.set_submodule(name, _LSTM(layer))
            elif isinstance(layer, nn.Embedding):
                self.set_submodule(name, _Embedding(layer))
            elif isinstance(layer, nn.Linear) and layer.out_features >= shape.width:
                self.set_submodule(name, _Linear(layer))

    def logits(self, output: Tensor) -> Tensor:
        assert isinstance(self.tokens, _Int8Layer)
        return _linear(output, *self.tokens.matrix("weight"), self.bias)


class _Int8Layer(nn.Module):
    """Has a layer's parameters under the names and in the types of the weights file."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        for name, parameter in layer.named_parameters():
            if parameter.ndim == 2:
                rows = torch.empty(parameter.shape, dtype=torch.int8)
                self.register_buffer(name + graphs.INT8, rows)
                self.register_buffer(name + SCALE, torch.empty(len(parameter)))
            else:
                self.register_parameter(name, parameter)

    def matrix(self, name: str) -> tuple[Tensor, Tensor]:
        return getattr(self, name + graphs.INT8), getattr(self, name + SCALE)


class _Embedding(_Int8Layer):
    def forward(self, tokens: Tensor) -> Tensor:
        table, scale = self.matrix("weight")
        shape = [*tokens.shape, table.shape[1]]
        inputs = [tokens, table, scale]
        return symbolic("ime::Embedding", inputs, dtype=torch.float32, shape=shape, version=1)


class _Linear(_Int8Layer):
    bias: Tensor

    def forward(self, x: Tensor) -> Tensor:
        return _linear(x, *self.matrix("weight"), self.bias)


class _LSTM(_Int8Layer):
    bias_ih_l0: Tensor
    bias_hh_l0: Tensor

    def forward(self, x: Tensor, carry: tuple[Tensor, Tensor]) -> tuple[Tensor, Any]:
        bias = self.bias_ih_l0 + self.bias_hh_l0
        inputs = _linear(x.transpose(0, 1), *self.matrix("weight_ih_l0"), bias)
        hidden, cell = (part.squeeze(0) for part in carry)
        outputs, hidden, cell = symbolic_multi_out(
            "ime::LSTM",
            [inputs, hidden, cell, *self.matrix("weight_hh_l0")],
            dtypes=[torch.float32] * 3,
            shapes=[[x.shape[1], *hidden.shape], hidden.shape, cell.shape],
            version=1,
        )
        return outputs.transpose(0, 1), (hidden.unsqueeze(0), cell.unsqueeze(0))


def _linear(x: Tensor, weight: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
    shape = [*x.shape[:-1], len(weight)]
    inputs = [x, weight, scale, bias]
    return symbolic("ime::Linear", inputs, dtype=torch.float32, shape=shape, version=1)


class _Operation(nn.Module):
    def __init__(self, network: AttentionLSTM, operation: Callable[..., Tensor]) -> None:
        super().__init__()
        self.network, self._operation = network, operation

    def forward(self, arguments: tuple[Tensor, ...]) -> Tensor:
        return self._operation(self.network, *arguments)


def _trace(operation: _Operation, example: list[Any]) -> onnx.ModelProto:
    """`example` has a tensor for each argument, and which of its sizes vary."""
    tensors, varying = zip(*example, strict=True)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it remarks on absent torchvision
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            operation.eval(),
            (tensors,),
            dynamic_shapes=(varying,),
            output_names=["result"],
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    return program.model_proto


def _without_weights(model: onnx.ModelProto) -> graphs.Graph:
    """Leave only the names of the weights, and nothing of the machine that traced the graph."""
    graph = model.graph
    for node in graph.node:
        node.input[:] = [name.removeprefix("network.") for name in node.input]
    used = {name for node in graph.node for name in node.input}
    tables = {name for node in graph.node if node.op_type == "Embedding" for name in node.input}
    constants = []
    for weight in graph.initializer:
        if (name := weight.name.removeprefix("network.")) in used:
            graph.input.append(make_tensor_value_info(name, weight.data_type, weight.dims))
            if name not in tables:
                constants.append(_external(name, weight))
    del graph.initializer[:]

    # While the weights are inputs, the optimiser cannot fold their stand-ins into the graph.
    model = onnxscript.optimizer.optimize(model)
    model.functions.extend(onnx.parser.parse_model(_LAYERS.read_text("utf-8")).functions)
    model.opset_import.append(make_opsetid("com.microsoft", 1))
    model = onnx.inliner.inline_local_functions(model)

    graph, names = model.graph, [constant.name for constant in constants]
    inputs = [value for value in graph.input if value.name not in names]
    del graph.input[:], graph.value_info[:], graph.metadata_props[:]
    graph.input.extend(inputs)
    graph.initializer.extend(constants)
    for node in graph.node:
        del node.metadata_props[:]
    return graphs.Graph(model.SerializeToString(), names)


def _external(name: str, like: onnx.TensorProto) -> onnx.TensorProto:
    """A constant whose values the backend supplies."""
    constant = onnx.TensorProto(name=name, data_type=like.data_type, dims=like.dims)
    constant.data_location = onnx.TensorProto.EXTERNAL
    constant.external_data.add(key="location", value=FILE)
    return constant


if __name__ == "__main__":
    for named in map(Path, sys.argv[1:]):
        write_graphs(named, Weights.load(named / FILE).shape)
