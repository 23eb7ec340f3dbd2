"""Run an ONNX model with tract, on the Macs for which onnxruntime has no wheel."""

import tempfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import tract
from google.protobuf import descriptor_pb2, message_factory
from numpy.typing import NDArray

_PLANS_KEPT = 4


class TractSession:
    """The part of onnxruntime's session that we use, for a model with one input."""

    def __init__(self, path: Path) -> None:
        self._onnx = _without_inner_shapes(path.read_bytes())
        self._plan_for = lru_cache(_PLANS_KEPT)(self._plan)
        try:
            self._plan_for_any_shape = self._plan(None)
        except tract.TractError:  # tract cannot prove that the detector's branches fit at every size
            self._plan_for_any_shape = None

    def run(self, _outputs: None, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """Every output of the model."""
        (array,) = inputs.values()
        plan = self._plan_for_any_shape or self._plan_for(array.shape)
        return [output.to_numpy() for output in plan.run([array])]

    def _plan(self, shape: tuple[int, ...] | None) -> Any:
        with tempfile.TemporaryDirectory() as folder:  # tract loads only from a file
            (path := Path(folder) / "model.onnx").write_bytes(self._onnx)
            model = tract.onnx().load(path)
        if shape:
            model.set_input_fact(0, ",".join([*map(str, shape), "f32"]))
            model.set_output_fact(0, None)
        return model.into_model().into_runnable()

    def get_modelmeta(self) -> SimpleNamespace:
        """The texts that the model carries, such as the recogniser's characters."""
        entries = _onnx_model().FromString(self._onnx).metadata_props
        return SimpleNamespace(custom_metadata_map={entry.key: entry.value for entry in entries})


def _without_inner_shapes(onnx: bytes) -> bytes:
    """PP-OCRv6 declares the shapes between its layers under names that tract takes for contradictions."""
    model = _onnx_model().FromString(onnx)
    model.graph.ClearField("value_info")
    return bytes(model.SerializeToString())


@lru_cache(1)
def _onnx_model() -> Any:
    """A message class with the few fields of ONNX's ModelProto that we touch. protobuf keeps the others as they are."""
    schema, field = descriptor_pb2.FileDescriptorProto(name="onnx"), descriptor_pb2.FieldDescriptorProto
    graph, entry, model = (schema.message_type.add(name=name).field for name in ("Graph", "Entry", "Model"))
    graph.add(name="value_info", number=13, type=field.TYPE_BYTES, label=field.LABEL_REPEATED)
    entry.add(name="key", number=1, type=field.TYPE_STRING)
    entry.add(name="value", number=2, type=field.TYPE_STRING)
    model.add(name="graph", number=7, type_name="Graph")
    model.add(name="metadata_props", number=14, type_name="Entry", label=field.LABEL_REPEATED)
    return message_factory.GetMessages([schema])["Model"]
