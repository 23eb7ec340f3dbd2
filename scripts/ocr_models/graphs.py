"""Rewrite a PP-OCRv6 model into fewer and simpler layers that compute the same."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

OPSET, IR_VERSION = 20, 9  # the first that have Gelu
INPUT = "x"
Array = NDArray[Any]


@dataclass(eq=False)
class Layer:
    """A node of a graph. Its inputs are the names of other layers' outputs, or constants."""

    kind: str
    inputs: list[Any]
    output: str
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def sources(self) -> list[str]:
        return [name for name in self.inputs if isinstance(name, str) and name]


def load(path: Path) -> list[Layer]:
    """The model's layers, after onnxruntime has folded its constants and biases."""
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded = str(Path(folder, "model.onnx"))
        newer = onnx.version_converter.convert_version(onnx.load(path), OPSET)
        onnxruntime.InferenceSession(newer.SerializeToString(), options)
        graph = onnx.load(folded).graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    return [
        Layer(
            node.op_type,
            [constants.get(name, name) for name in node.input],
            node.output[0],
            {option.name: helper.get_attribute_value(option) for option in node.attribute},
        )
        for node in graph.node
    ]


def as_model(layers: Sequence[Layer], also: Iterable[str] = (), rows: int | None = None) -> Any:
    """The ONNX model from a `ppocr_input` to the last layer's output, and to those named in `also`."""
    nodes, constants = [], []
    for layer in layers:
        names = [f"{layer.output}:{at}" if not isinstance(one, str) else one for at, one in enumerate(layer.inputs)]
        pairs = zip(layer.inputs, names, strict=True)
        constants += [numpy_helper.from_array(np.asarray(one), name) for one, name in pairs if not isinstance(one, str)]
        nodes.append(helper.make_node(layer.kind, names, [layer.output], **layer.options))
    picture = helper.make_tensor_value_info(INPUT, onnx.TensorProto.UINT8, [1, 4, rows or "rows", "columns"])
    outputs = [helper.make_empty_tensor_value_info(name) for name in (layers[-1].output, *also)]
    graph = helper.make_graph(nodes, "PP-OCRv6", [picture], outputs, constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)


def in_half_the_space(layers: Sequence[Layer]) -> list[Layer]:
    """The layers with their weights stored as 16-bit floats. They are widened again when the model is loaded."""
    result = []
    for layer in layers:
        inputs = list(layer.inputs)
        if layer.kind in ("Conv", "MatMul") and not isinstance(inputs[1], str):
            name = f"{layer.output}:weights"
            result.append(Layer("Cast", [inputs[1].astype(np.float16)], name, {"to": onnx.TensorProto.FLOAT}))
            inputs[1] = name
        result.append(replace(layer, inputs=inputs))
    return result


def readers(layers: Sequence[Layer], layer: Layer) -> list[Layer]:
    """The layers that take this one's output."""
    return [other for other in layers if layer.output in other.sources]


def simplified(layers: list[Layer]) -> list[Layer]:
    for rewrite in (_with_gelu, _with_gates, _without_transposed_convolutions, _in_eights, _for_grey_bytes):
        layers = rewrite(layers)
    return layers


def _with_gelu(layers: list[Layer]) -> list[Layer]:
    """Each Div, Erf, Add, Mul, Mul as the one Gelu that they spell."""
    for erf in [layer for layer in layers if layer.kind == "Erf"]:
        at = layers.index(erf)
        layers[at - 1 : at + 4] = [Layer("Gelu", layers[at - 1].inputs[:1], layers[at + 3].output)]
    return layers


def _with_gates(layers: list[Layer]) -> list[Layer]:
    """Each squeeze-and-excitation in one form: it begins with a pool, and `x + x * gate` is `x * (gate + 1)`."""
    for gate in [layer for layer in layers if layer.kind == "HardSigmoid"]:
        at = layers.index(gate)
        pool, product, following = layers[at - 4], layers[at + 1], layers[at + 2]
        pool.kind, pool.inputs, pool.options = "GlobalAveragePool", pool.inputs[:1], {}
        product.inputs = [pool.inputs[0], gate.output]
        if following.kind == "Add" and set(following.sources) == {pool.inputs[0], product.output}:
            raised = Layer("Add", [gate.output, np.float32(1)], product.output)
            layers[at + 1 : at + 3] = [raised, Layer("Mul", [pool.inputs[0], raised.output], following.output)]
    return layers


def _without_transposed_convolutions(layers: list[Layer]) -> list[Layer]:
    """The detector's head, which doubles its picture twice, as convolutions that give 4 by 4 pixels as channels."""
    if layers[-1].kind != "Sigmoid":
        return layers
    first, first_bias, relu, second, second_bias, sigmoid = layers[-6:]
    channels = len(second.inputs[1])
    widen = first.inputs[1].transpose(2, 3, 1, 0).reshape(4 * channels, -1, 1, 1)
    spread = np.einsum("ya,xb,cij->yixjabc", np.eye(2), np.eye(2), second.inputs[1][:, 0]).astype(np.float32)
    biases = np.tile(first_bias.inputs[1].ravel(), 4), np.tile(second_bias.inputs[1].ravel(), 16)
    return [
        *layers[:-6],
        Layer("Conv", [first.inputs[0], widen, biases[0]], first_bias.output),
        relu,
        Layer("Conv", [relu.output, spread.reshape(16, -1, 1, 1), biases[1]], second.output),
        Layer("DepthToSpace", [second.output], second_bias.output, {"blocksize": 4}),
        sigmoid,
    ]


def _in_eights(layers: list[Layer]) -> list[Layer]:
    """Idle channels added after the second convolution, since the fast integer kernels need a multiple of eight."""
    narrow, following = [layer for layer in layers if layer.kind == "Conv"][1:3]
    idle = -len(narrow.inputs[1]) % 8
    narrow.inputs[1:] = np.pad(narrow.inputs[1], ((0, idle), *[(0, 0)] * 3)), np.pad(narrow.inputs[2], (0, idle))
    following.inputs[1] = np.pad(following.inputs[1], ((0, 0), (0, idle), (0, 0), (0, 0)))
    return layers


def _for_grey_bytes(layers: list[Layer]) -> list[Layer]:
    """The model for one plane of bytes, in place of three equal planes of floats.

    The first convolution takes each 2 by 2 pixels as four channels, since the fast integer kernels need four.
    """
    first = layers[0]
    weights = np.pad(first.inputs[1].sum(axis=1), ((0, 0), (1, 0), (1, 0)))
    first.inputs[:2] = "shades", weights.reshape(-1, 2, 2, 2, 2).transpose(0, 2, 4, 1, 3).reshape(-1, 4, 2, 2)
    first.options = {"pads": [1, 1, 0, 0]}
    return [Layer("DequantizeLinear", [INPUT, np.float32(1 / 127.5), np.uint8(128)], "shades"), *layers]
