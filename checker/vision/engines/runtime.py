"""Load and run ONNX models."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from checker.errors import EngineError
from checker.vision.images import Gray

MODELS = Path(__file__).parent / "models"


def open_model(name: str, threads: int = 0) -> Any:
    """A session for one of the MODELS. With 0 `threads`, onnxruntime takes $OMP_NUM_THREADS, or every core."""
    if not (path := MODELS / f"{name}.onnx").exists():
        raise EngineError("The OCR models are missing. Install deckcheck again.")
    if not find_spec("onnxruntime") and find_spec("tract"):  # pyproject.toml gives some Macs tract in its place
        from checker.vision.engines.tract_session import TractSession

        return TractSession(path)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = threads or _threads_allowed()
    options.enable_mem_pattern = False  # no two inputs have the same shape
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # another worker may need the core
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _threads_allowed() -> int:
    """onnxruntime ignores the variable by which numerical libraries are told to share a computer. 0 is no limit."""
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return int(allowed) if allowed.isdecimal() and int(allowed) < (os.cpu_count() or 1) else 0


def run_ppocr(session: Any, image: Gray) -> Any:
    """The output of the detector or the recogniser for one image."""
    return session.run(None, ppocr_input(image))[0][0]


def ppocr_input(image: Gray) -> dict[str, Gray]:
    """An image with even sides, as both models take it: each 2 by 2 pixels are the four channels of one."""
    height, width = image.shape
    return {"x": image.reshape(height // 2, 2, width // 2, 2).transpose(1, 3, 0, 2).reshape(1, 4, height // 2, -1)}
