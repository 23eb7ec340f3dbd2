"""Run an ONNX model with tract, on the Macs for which onnxruntime has no wheel."""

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
        self._path = path
        self._plan_for = lru_cache(_PLANS_KEPT)(self._plan)
        try:
            self._plan_for_any_shape = self._plan(None)
        except tract.TractError:  # tract cannot prove that the detector's branches fit at every size
            self._plan_for_any_shape = None

    def run(self, _outputs: None, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """Every output of the model."""
        (array,) = inputs.values()
        fact = ",".join([*map(str, array.shape), f"{array.dtype.kind}{8 * array.itemsize}"])
        return [output.to_numpy() for output in (self._plan_for_any_shape or self._plan_for(fact)).run([array])]

    def _plan(self, input_fact: str | None) -> Any:
        model = tract.onnx().load(self._path)
        if input_fact:
            model.set_input_fact(0, input_fact)
            model.set_output_fact(0, None)
        return model.into_model().into_runnable()

    def get_modelmeta(self) -> SimpleNamespace:
        """The texts that the model carries, such as the recogniser's characters."""
        entries = _onnx_model().FromString(self._path.read_bytes()).metadata_props
        return SimpleNamespace(custom_metadata_map={entry.key: entry.value for entry in entries})


@lru_cache(1)
def _onnx_model() -> Any:
    """A message class with the one field of ONNX's ModelProto that we read."""
    schema, field = descriptor_pb2.FileDescriptorProto(name="onnx"), descriptor_pb2.FieldDescriptorProto
    entry, model = (schema.message_type.add(name=name).field for name in ("Entry", "Model"))
    entry.add(name="key", number=1, type=field.TYPE_STRING)
    entry.add(name="value", number=2, type=field.TYPE_STRING)
    model.add(name="metadata_props", number=14, type_name="Entry", label=field.LABEL_REPEATED)
    return message_factory.GetMessages([schema])["Model"]
