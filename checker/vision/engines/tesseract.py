"""The Tesseract program as an engine."""

import os
from collections.abc import Sequence

import cv2
import numpy as np

from checker.errors import EngineError
from checker.vision.engines.base import STRIP_HEIGHT, Recognised, load_calibration
from checker.vision.images import Gray


class Tesseract:
    """For print. It gives no character probabilities, so its lines are matched by edit distance."""

    calibration = load_calibration("tesseract")

    def __init__(self) -> None:
        import pytesseract

        self.tesseract = pytesseract
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow down pictures this small
        try:
            pytesseract.get_tesseract_version()
        except pytesseract.TesseractNotFoundError as error:
            raise EngineError(
                "The Tesseract program is not installed, or is not on PATH. Install it, or use the built-in engine."
            ) from error

    def read(self, strips: Sequence[Gray]) -> list[Recognised]:
        """Stack the strips in one picture and read that, since each call starts the program anew."""
        if not strips:
            return []
        scaled = [cv2.resize(s, (max(s.shape[1] * STRIP_HEIGHT // s.shape[0], 1), STRIP_HEIGHT)) for s in strips]
        pitch, margin = STRIP_HEIGHT * 3 // 2, STRIP_HEIGHT // 2
        page = np.full((pitch * len(scaled) + margin, max(s.shape[1] for s in scaled) + 2 * margin), 255, np.uint8)
        for row, strip in enumerate(scaled):
            page[margin + row * pitch :][:STRIP_HEIGHT, margin : margin + strip.shape[1]] = strip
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

    read_closely = read


def _from_words(words: list[tuple[int, int, str, float]], strip_width: int) -> Recognised:
    """One strip's result. Each word is its left, width, text and confidence."""
    places = [
        (x + width * (index + 0.5) / len(text)) / strip_width
        for x, width, text, _ in words
        for index in range(len(text) + 1)
    ]
    confidences = [confidence for *_, confidence in words] or [0]
    return Recognised(" ".join(word[2] for word in words), min(confidences), float(np.mean(confidences)), tuple(places))
