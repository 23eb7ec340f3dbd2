"""PP-OCRv6's recogniser, the built-in engine."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from card_db.names import name_key
from checker.errors import EngineError
from checker.lattice import ALPHABET, BLANK, INDEX, Lattice
from checker.vision.engines.base import STRIP_HEIGHT, Recognised
from checker.vision.images import Gray

MAX_STRIP_WIDTH = 3200
MAX_THREADS = 4
_LOOK_LIKE = {"×": "x", "|": "l", "/": "l", "\\": "l", "丨": "l", "一": "", "〇": "0"}


def model_session(file_name: str, threads: int = 0) -> Any:
    """One of the PP-OCRv6 models in rapidocr's wheel. We run it ourselves, to keep its probabilities."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    package = find_spec("rapidocr")
    path = Path(package.origin).parent / "models" / file_name if package and package.origin else None
    if path is None or not path.exists():
        raise EngineError("The OCR models are missing. Install deckcheck again.")
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # no two inputs have the same shape
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def run_model(session: Any, image: Gray) -> Any:
    planes = np.repeat((image.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    return session.run(None, {"x": planes})[0][0]


class PpOcr:
    def __init__(self) -> None:
        self.session = model_session("PP-OCRv6_rec_small.onnx", threads=1)
        # A strip is too small to share between cores, so each core takes strips of its own.
        self.threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
        characters = ["", *self.session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        # The model also knows Chinese and Japanese, which is what it sees in a scrawl. Those are left out.
        self.kept = np.array([at for at, character in enumerate(characters) if _folded(character) is not None])
        self.characters = [characters[at] for at in self.kept]
        self.folding = np.zeros((len(self.kept), len(ALPHABET)), np.float32)
        for row, character in zip(self.folding, self.characters, strict=True):
            row[INDEX.get(_folded(character) or " ", BLANK)] = 1
            row[BLANK] += 0.5 * (character in "|/\\" and character != "")

    def read(self, strips: Sequence[Gray]) -> list[Recognised]:
        return list(self.threads.map(self._read, strips))

    def _read(self, strip: Gray) -> Recognised:
        width = int(np.clip(strip.shape[1] * STRIP_HEIGHT / strip.shape[0], 16, MAX_STRIP_WIDTH))
        shrinking = strip.shape[0] > 1.3 * STRIP_HEIGHT
        scaled = cv2.resize(
            strip, (width, STRIP_HEIGHT), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
        )
        frames = run_model(self.session, np.asarray(scaled, np.uint8))[:, self.kept] + 1e-9
        folded, best = frames @ self.folding, frames.argmax(axis=1)
        folded[:, BLANK] += 0.1 * np.maximum(1 - frames.sum(axis=1), 0)  # a scrawl is not whatever letter came next
        starts = [at for at, c in enumerate(best) if c != 0 and (at == 0 or best[at - 1] != c)]
        while starts and self.characters[best[starts[0]]] == " ":
            starts.pop(0)
        path = folded.argmax(axis=1)
        runs = np.split(folded.max(axis=1), np.flatnonzero(np.diff(path)) + 1)
        letters = [float(run.max()) for run, c in zip(runs, path[np.r_[True, np.diff(path) != 0]], strict=True) if c]
        # A letter that was nearly seen where none was read lowers the confidence too.
        gaps = [float(run.min()) for run in runs if len(run) > 2]
        return Recognised(
            "".join(self.characters[best[at]] for at in starts).rstrip(),
            min([*letters, *gaps], default=0) if letters else 0,
            float(np.mean(letters)) if letters else 0,
            tuple((at + 0.5) / len(best) for at in starts),
            Lattice(folded),
        )


def _folded(character: str) -> str | None:
    """The character's letter in ALPHABET; empty for punctuation, and None for other scripts."""
    if character in _LOOK_LIKE:
        return _LOOK_LIKE[character]
    key = name_key(character)
    if key:
        return key if key in INDEX and (character < "\u0250" or character in "♀♂◇☆★") else None
    return "" if character < "\u0100" or character in "‘’“”–—•✓√□☑" else None
