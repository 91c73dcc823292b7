"""Whisper's layers as graphs for ONNX Runtime, with weights and activations in 8 bits.

Every row of activations is scaled by itself, since a few of Whisper's frames are far larger than the rest.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from voice_host.hearing.engines.checkpoint import Checkpoint

HEAD = 64  # the width of one head of attention, in every size of Whisper

_OWN = "com.microsoft"  # ONNX Runtime's own operators
_BYTES = np.float32(1 / 127), np.uint8(128)  # the step and the zero of activations
_LEAST_GELU = 0.17


class Built(NamedTuple):
    graph: bytes
    matrices: dict[str, NDArray[np.int8]]  # which would be slow to copy into it


def front(weights: Checkpoint, layers: Sequence[str]) -> Built:
    """The first layers of the encoder. Here and below, the inputs are in the order in which they are `given`."""
    graph = _Builder(weights)
    state = graph.convolved("encoder/conv2", graph.convolved("encoder/conv1", graph.given("mel"), 1), 2)
    state, counts = graph.op("Add", state, graph.given("positions")), graph.given("counts")
    for layer in layers:
        state = graph.fed_forward(layer, graph.attended(layer, state, counts))
    return graph.model(state)


def back(weights: Checkpoint, layers: Sequence[str]) -> Built:
    """The rest of the encoder, and after it the keys and values that each layer of the decoder reads."""
    graph = _Builder(weights)
    state, counts = graph.given("state"), graph.given("counts")
    for layer in layers:
        state = graph.fed_forward(layer, graph.attended(layer, state, counts))
    state = graph.normed("encoder", state)
    rows = graph.in_bytes(state)
    for layer in weights.layers("decoder"):
        graph.remembered(layer, *graph.heads(graph.linear(f"{layer}/attention/linear_1", rows), 2))
    return graph.model(state)


def decoder(weights: Checkpoint) -> Built:
    """Embedded tokens → the logits that follow those from `first` on."""
    graph = _Builder(weights)
    state, mask, counts = map(graph.given, ("state", "mask", "counts"))
    first = graph.given("first", onnx.TensorProto.INT64)
    for layer in weights.layers("decoder"):
        state, name = graph.attended(layer, state, mask), f"{layer}/attention"
        (query,) = graph.heads(graph.linear(f"{name}/linear_0", graph.in_bytes(graph.normed(name, state))), 1)
        heard = graph.attention(query, graph.given(f"{name}/keys"), graph.given(f"{name}/values"), counts)
        state = graph.fed_forward(layer, graph.op("Add", state, graph.linear(f"{name}/linear_2", heard)))
    state = graph.normed("decoder", graph.op("Slice", state, first, [2**31]))
    return graph.model(graph.linear("decoder/projection", graph.in_bytes(state)))


class _Builder:
    """A value is its name. States are frames × width, and keys and values are heads × frames × `HEAD`."""

    def __init__(self, weights: Checkpoint) -> None:
        self._weights, self._width = weights, weights.shape("encoder/layer_norm/gamma")[0]
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_OWN, 1)]
        self._model = helper.make_model(onnx.GraphProto(name="whisper"), opset_imports=versions, ir_version=8)
        self._graph, self._memory, self._matrices = self._model.graph, list[str](), dict[str, NDArray[np.int8]]()

    def model(self, result: str) -> Built:
        self._graph.output.extend(map(helper.make_empty_tensor_value_info, [result, *self._memory]))
        return Built(self._model.SerializeToString(), self._matrices)

    def given(self, name: str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *values: Any, domain: str = "", **attributes: Any) -> str:
        """What is not a name is a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in values]
        result = f"{kind}_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def convolved(self, name: str, state: str, stride: int) -> str:
        padded = self.op("Pad", state, [1, 0, 1, 0])
        taps = [self.op("Slice", padded, [tap], [tap - 2 or 2**31], [0], [stride]) for tap in range(3)]
        return self.op("Gelu", self.linear(name, self.in_bytes(self.op("Concat", *taps, axis=1))), domain=_OWN)

    def attended(self, layer: str, state: str, mask: str) -> str:
        name = f"{layer}/self_attention"
        query, *own = self.heads(self.linear(f"{name}/linear_0", self.in_bytes(self.normed(name, state))), 3)
        keys, values = self.remembered(layer, *own)
        heard = self.attention(query, keys, values, mask)
        return self.op("Add", state, self.linear(f"{name}/linear_1", heard))

    def remembered(self, layer: str, *own: str) -> list[str]:
        """Keys and values, after those that are given for the layer. The whole is a result too."""
        given = (self.given(f"{layer}/{part}") for part in ("keys", "values"))
        self._memory += [self.op("Concat", *parts, axis=1) for parts in zip(given, own, strict=True)]
        return self._memory[-2:]

    def attention(self, query: str, keys: str, values: str, mask: str) -> tuple[str, str]:
        scores = self.op("FusedMatMul", query, keys, domain=_OWN, transB=1, alpha=HEAD**-0.5)
        shares = self.op("Softmax", self.op("Add", scores, mask))
        joined = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.in_bytes(self.op("Reshape", joined, [-1, self._width]))

    def heads(self, state: str, parts: int) -> list[str]:
        split = self.op("Reshape", state, [-1, parts, self._width // HEAD, HEAD])
        return [self.op("Transpose", self.op("Gather", split, part, axis=1), perm=[1, 0, 2]) for part in range(parts)]

    def fed_forward(self, layer: str, state: str) -> str:
        name = f"{layer}/ffn"
        hidden = self.op("Gelu", self.linear(f"{name}/linear_0", self.in_bytes(self.normed(name, state))), domain=_OWN)
        largest = self.op("Max", self.op("ReduceMax", hidden, [1]), np.float32(_LEAST_GELU))
        return self.op("Add", state, self.linear(f"{name}/linear_1", self.in_bytes(hidden, largest)))

    def normed(self, name: str, state: str) -> str:
        gamma, beta = (self._weights.floats(f"{name}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.op("LayerNormalization", state, gamma, beta)

    def in_bytes(self, state: str, largest: str | None = None) -> tuple[str, str]:
        """With each row's largest value."""
        largest = largest or self.op("Add", self.op("ReduceMax", self.op("Abs", state), [1]), np.float32(1e-9))
        scaled = self.op("Mul", state, self.op("Reciprocal", largest))
        return self.op("QuantizeLinear", scaled, *_BYTES), largest

    def linear(self, name: str, rows: tuple[str, str]) -> str:
        matrix, steps = self._weights.in_bytes(f"{name}/weight")
        self._matrices[name] = matrix = matrix.swapaxes(1, -1).reshape(len(matrix), -1)
        place = self._graph.initializer.add(name=name, data_type=onnx.TensorProto.INT8, dims=matrix.shape)
        place.data_location = onnx.TensorProto.EXTERNAL
        place.external_data.add(key="location", value="memory")
        factor = (name, steps, np.zeros(len(matrix), np.int8))
        product = self.op("Mul", self.op("QGemm", rows[0], *_BYTES, *factor, domain=_OWN, transB=1), rows[1])
        bias = f"{name}/bias"
        return self.op("Add", product, self._weights.floats(bias)) if bias in self._weights else product

    def _constant(self, value: Any) -> str:
        array = np.asarray(value, None if isinstance(value, np.ndarray | np.generic) else np.int64)
        self._graph.initializer.append(numpy_helper.from_array(array, f"constant_{len(self._graph.initializer)}"))
        return str(self._graph.initializer[-1].name)
