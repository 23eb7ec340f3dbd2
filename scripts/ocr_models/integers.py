"""Static quantisation: a model's convolutions, and all that lies between them, in bytes.

A value is (byte - zero) * step. Each channel has its own step, which is folded into the weights on both sides of it,
because the channels of these models differ a hundredfold in size. So the file gives most tensors a step of 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

from checker.vision.engines.runtime import ppocr_input
from checker.vision.images import Gray
from scripts.ocr_models.graphs import INPUT, Array, Layer, as_model, readers

HEADROOM = 1.1  # over the largest value that the pictures gave
FINEST_STEP = 1 / 12  # against a tensor's median step: a channel that the pictures left idle may not be idle in use
# An x86 processor without VNNI adds the products of two neighbouring channels in 16 bits. That overflows unless their
# weights together stay within this too. Depthwise convolutions are not computed that way.
LARGEST_WEIGHT = 127
GELU_FLOOR = -3.5  # below this a Gelu gives nothing
PATCHES = 150  # of a convolution's input, from each picture


@dataclass
class Sample:
    """What the pictures made of one tensor."""

    low: Array
    high: Array
    patches: list[Array]


@dataclass(frozen=True)
class Bytes:
    """A tensor in bytes."""

    name: str
    step: Array  # for each channel
    zero: int


def quantised(layers: Sequence[Layer], pictures: Sequence[Gray], until: str) -> list[Layer]:
    """The layers, with those before the first of the kind `until` working on bytes."""
    end = next(layer for layer in layers if layer.kind == until)
    body = layers[: layers.index(end)]
    quantiser = _Quantiser(body, _samples(body, pictures))
    for layer in body[1:]:
        quantiser.add(layer)
    last = quantiser.tensors[end.inputs[0]]
    step = last.step.reshape(1, -1, 1, 1).astype(np.float32)
    to_floats = Layer("Mul", [quantiser.floats(last), step], end.inputs[0])
    return [*quantiser.made, to_floats, *layers[len(body) :]]


def _samples(layers: Sequence[Layer], pictures: Sequence[Gray]) -> dict[str, Sample]:
    names = [layer.output for layer in layers]
    session = onnxruntime.InferenceSession(as_model(layers, names[:-1]).SerializeToString())
    random = np.random.default_rng(0)
    samples = {name: Sample(np.zeros(1), np.zeros(1), []) for name in names}
    for picture in pictures:
        values = dict(zip(names, session.run(names, ppocr_input(picture)), strict=True))
        for layer in layers:
            sample, own = samples[layer.output], values[layer.output]
            sample.low = np.minimum(sample.low, own.min(axis=(0, 2, 3)))
            sample.high = np.maximum(sample.high, own.max(axis=(0, 2, 3)))
            if layer.kind == "Conv" and (source := values[layer.inputs[0]][0])[0].size > 1:
                kernel = layer.inputs[1].shape[2:]
                padded = np.pad(source, [(0, 0), *((side // 2, side // 2) for side in kernel)])
                windows = sliding_window_view(padded, kernel, axis=(1, 2))
                y, x = (random.integers(side, size=PATCHES) for side in windows.shape[1:3])
                sample.patches.append(windows[:, y, x].swapaxes(0, 1).reshape(PATCHES, -1))
    return samples


class _Quantiser:
    """Builds the layers in bytes, each as a float layer between conversions. onnxruntime fuses those."""

    def __init__(self, layers: Sequence[Layer], samples: dict[str, Sample]) -> None:
        self.layers, self.samples = layers, samples
        _, step, zero = layers[0].inputs
        self.tensors = {layers[0].output: Bytes(INPUT, np.full(4, step), int(zero))}
        self.made: list[Layer] = []

    def emit(self, kind: str, inputs: list[object], **options: object) -> str:
        self.made.append(Layer(kind, inputs, name := f"q{len(self.made)}", options))
        return name

    def floats(self, tensor: Bytes, step: float = 1) -> str:
        return self.emit("DequantizeLinear", [tensor.name, np.float32(step), np.uint8(tensor.zero)])

    def bytes(self, name: str, step: float, zero: int) -> str:
        return self.emit("QuantizeLinear", [name, np.float32(step), np.uint8(zero)])

    def add(self, layer: Layer) -> None:
        source = self.tensors.get(layer.inputs[0])
        if source is None:  # part of a gate, which has one value for each channel and stays in floats
            self.made.append(layer)
        elif layer.kind == "GlobalAveragePool":
            self._pool(layer, source)
        else:
            name, step, zero = getattr(self, f"_{layer.kind.lower()}")(layer, source)
            self.tensors[layer.output] = Bytes(name, step, zero)

    def _kin(self, name: str) -> Iterator[str]:
        """The tensors that are added to this one, or enlarged from it. Their steps must be in proportion."""
        kin, waiting = {name}, [name]
        while waiting:
            yield (own := waiting.pop())
            for layer in self.layers:
                linked = {layer.output, *layer.sources}
                if layer.kind in ("Add", "Resize") and own in linked:
                    waiting += sorted(linked - kin)
                    kin |= linked

    def _reach(self, name: str) -> Array:
        return np.asarray(HEADROOM * np.maximum(-self.samples[name].low, self.samples[name].high))

    def _signed_step(self, name: str) -> Array:
        shape = _evened(np.max([self._reach(other) for other in self._kin(name)], axis=0))
        return np.asarray(shape * (self._reach(name) / shape).max() / 127)

    def _conv(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        following = readers(self.layers, layer)
        kind, high = following[0].kind if following else "", HEADROOM * self.samples[layer.output].high
        if kind == "Relu":  # bytes have no values below zero
            step, zero = _evened(high) / 255, 0
        elif kind == "Gelu":
            step = np.full(len(high), (high.max() - GELU_FLOOR) / 255)
            zero = round(-GELU_FLOOR / step[0])
        else:
            step, zero = self._signed_step(layer.output), 128
        weights, weight_step, bias = _integer_weights(layer, source, np.vstack(self.samples[layer.output].patches))
        scale = (weight_step / step).astype(np.float32)
        constants = [
            self.emit("DequantizeLinear", [values, scale, np.zeros(len(scale), values.dtype)], axis=0)
            for values in (weights, bias)
        ]
        return self.bytes(self.emit("Conv", [self.floats(source), *constants], **layer.options), 1, zero), step, zero

    def _relu(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        return source.name, source.step, source.zero

    def _gelu(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        sample = self.samples[layer.output]
        step = (HEADROOM * sample.high.max() - sample.low.min()) / 254
        zero = int(np.ceil(-sample.low.min() / step))
        name = self.bytes(self.emit("Gelu", [self.floats(source, source.step[0])]), step, zero)
        return name, np.full_like(source.step, step), zero

    def _add(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        step = self._signed_step(layer.output)
        terms = [self.tensors[name] for name in layer.sources]
        parts: list[object] = [self.floats(term, term.step[0] / step[0]) for term in terms]
        return self.bytes(self.emit("Add", parts), 1, 128), step, 128

    def _pool(self, layer: Layer, source: Bytes) -> None:
        finer = min((self._reach(layer.output) / source.step).max() / 127, 1)
        mean = Bytes(self.bytes(self.emit(layer.kind, [self.floats(source)]), finer, 128), source.step, 128)
        step = source.step.reshape(1, -1, 1, 1).astype(np.float32)
        self.made.append(Layer("Mul", [self.floats(mean, finer), step], layer.output))

    def _mul(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        step = self._signed_step(layer.output)
        # The gate also takes each channel from its old step to its new one.
        change = (source.step / step).astype(np.float32)
        gate_step = (self._reach(layer.inputs[1]) * change).max() / 255
        changed = self.emit("Mul", [layer.inputs[1], change.reshape(1, -1, 1, 1)])
        gate = Bytes(self.bytes(changed, gate_step, 0), step, 0)
        product = self.emit("Mul", [self.floats(source), self.floats(gate, gate_step)])
        return self.bytes(product, 1, 128), step, 128

    def _resize(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        return self.emit(layer.kind, [source.name, *layer.inputs[1:]], **layer.options), source.step, source.zero

    _maxpool = _resize

    def _concat(self, layer: Layer, source: Bytes) -> tuple[str, Array, int]:
        parts = [self.tensors[name] for name in layer.sources]
        assert all(part.zero == source.zero for part in parts)
        name = self.emit(layer.kind, [part.name for part in parts], **layer.options)
        return name, np.concatenate([part.step for part in parts]), source.zero


def _evened(reach: Array) -> Array:
    return np.asarray(np.maximum(reach, FINEST_STEP * np.median(reach[reach > 0])))


def _integer_weights(layer: Layer, source: Bytes, patches: Array) -> tuple[Array, Array, Array]:
    """A convolution's weights for inputs in bytes, the step of each output's weights, and its bias in those steps."""
    floats = layer.inputs[1].astype(np.float64)
    bias = layer.inputs[2] if layer.inputs[2:] else np.zeros(len(floats))
    is_depthwise, area = layer.options.get("group", 1) > 1, floats[0, 0].size
    patches = patches / np.repeat(source.step, area)
    exact = floats * source.step.reshape((-1, 1, 1, 1) if is_depthwise else (1, -1, 1, 1))
    sizes = exact if is_depthwise else np.hstack([exact, exact[:, ::2] + exact[:, 1::2]])
    # A channel with no weights to speak of must still hold its bias.
    step = np.maximum(np.abs(sizes).max(axis=(1, 2, 3)) / LARGEST_WEIGHT, np.abs(bias) / 2**24 + 1e-12)
    exact = exact.reshape(len(exact), -1) / step[:, None]
    whole = exact.round() if is_depthwise else _rounded_together(exact, patches, area)
    # The bias makes up for what rounding changes on average.
    lost = ((exact - whole) * patches.mean(axis=0).reshape(-1, exact.shape[1])).sum(axis=1)
    return whole.astype(np.int8).reshape(floats.shape), step, (bias / step + lost).round().astype(np.int32)


def _rounded_together(weights: Array, patches: Array, area: int) -> Array:
    """Round one input's weights at a time, and let the inputs that vary with it make up for the error, as GPTQ does.

    Each channel has `area` inputs in a row.
    """
    covariance = np.cov(patches.T)
    covariance += np.eye(len(covariance)) * 0.01 * covariance.diagonal().mean()
    shares = np.linalg.cholesky(np.linalg.inv(covariance)).T
    weights = weights.copy()
    for at, share in enumerate(shares):
        neighbour = weights[:, at - area].round() if at // area % 2 else 0
        low, high = -LARGEST_WEIGHT - np.minimum(neighbour, 0), LARGEST_WEIGHT - np.maximum(neighbour, 0)
        whole = weights[:, at].round().clip(low, high)
        weights[:, at:] -= np.outer(weights[:, at] - whole, share[at:] / share[at])
    return weights.round()
