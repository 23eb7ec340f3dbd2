"""The OCR engines. Each turns strips that hold one line of dark writing into text."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np

from card_db.names import name_key
from checker.errors import EngineError
from checker.lattice import ALPHABET, BLANK, INDEX, Lattice
from checker.vision.images import Gray

STRIP_HEIGHT = 48
MAX_STRIP_WIDTH = 3200
MAX_THREADS = 4
_LOOK_LIKE = {"×": "x", "|": "l", "/": "l", "\\": "l", "丨": "l", "一": "", "〇": "0"}


@dataclass(frozen=True)
class Recognised:
    text: str
    confidence: float  # of the weakest letter or digit
    mean_confidence: float
    places: tuple[float, ...] = ()  # of each character, as a share of the strip's width
    lattice: Lattice | None = None


class Engine(Protocol):
    def read(self, strips: Sequence[Gray]) -> list[Recognised]: ...


@cache
def engine_named(name: str) -> Engine:
    return Tesseract() if name == "tesseract" else PpOcr()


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


class Tesseract:
    """For print. It gives no character probabilities, so its lines are matched by edit distance."""

    def __init__(self) -> None:
        import pytesseract

        self.tesseract = pytesseract
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow down pictures this small
        try:
            pytesseract.get_tesseract_version()
        except pytesseract.TesseractNotFoundError as error:
            raise EngineError(
                "The Tesseract program is not installed, or is not on PATH. "
                "Install it, or leave out --engine to use the built-in engine."
            ) from error

    def read(self, strips: Sequence[Gray]) -> list[Recognised]:
        """All strips go in one picture, since each call starts the program anew."""
        if not strips:
            return []
        scaled = [cv2.resize(s, (max(s.shape[1] * STRIP_HEIGHT // s.shape[0], 1), STRIP_HEIGHT)) for s in strips]
        pitch, margin = STRIP_HEIGHT * 3 // 2, STRIP_HEIGHT // 2
        page = np.full((pitch * len(scaled) + margin, max(s.shape[1] for s in scaled) + 2 * margin), 255, np.uint8)
        for at, strip in enumerate(scaled):
            page[margin + at * pitch :][:STRIP_HEIGHT, margin : margin + strip.shape[1]] = strip
        try:
            data = self.tesseract.image_to_data(page, config="--psm 6", output_type=self.tesseract.Output.DICT)
        except self.tesseract.TesseractError as error:
            raise EngineError(f"Tesseract failed: {error.message}") from error
        words: list[list[tuple[int, int, str, float]]] = [[] for _ in scaled]
        fields = ("left", "width", "top", "height", "text", "conf")
        for left, width, top, height, text, confidence in zip(*(data[field] for field in fields), strict=True):
            if str(text).strip():
                row = min(max((top + height // 2 - margin // 2) // pitch, 0), len(scaled) - 1)
                words[row].append((left - margin, width, str(text), float(confidence) / 100))
        return [_from_words(sorted(row), strip.shape[1]) for row, strip in zip(words, scaled, strict=True)]


def _from_words(words: list[tuple[int, int, str, float]], strip_width: int) -> Recognised:
    places = [
        (x + width * (at + 0.5) / len(text)) / strip_width for x, width, text, _ in words for at in range(len(text) + 1)
    ]
    confidences = [confidence for *_, confidence in words] or [0]
    return Recognised(" ".join(word[2] for word in words), min(confidences), float(np.mean(confidences)), tuple(places))
