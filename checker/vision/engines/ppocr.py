"""PP-OCRv6's recogniser, the built-in engine."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any

import cv2
import numpy as np

from card_db.names import name_key
from checker.model.lattice import ALPHABET, BLANK, INDEX, Lattice
from checker.vision.engines.base import STRIP_HEIGHT, Recognised, load_calibration
from checker.vision.engines.runtime import open_model, run_ppocr
from checker.vision.images import Gray

MAX_STRIP_WIDTH = 3200
MAX_THREADS = 4
# Symbols that the model gives for a handwritten character, each with its key.
_LOOK_LIKE = {"×": "x", "|": "l", "/": "l", "\\": "l", "丨": "l", "一": "", "〇": "0"}


class PpOcr:
    """The engine for handwriting and print. It keeps the model's character probabilities as a Lattice."""

    calibration = load_calibration("ppocr")

    def __init__(self) -> None:
        self.session = open_model("recogniser", threads=1)
        # A strip is too small to share between cores, so each core takes strips of its own.
        self.threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
        characters = ["", *self.session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        # The model also knows Chinese and Japanese, which is what it sees in a scrawl. Those are left out.
        self.kept = np.array(
            [index for index, character in enumerate(characters) if folded_letter(character) is not None]
        )
        self.characters = [characters[index] for index in self.kept]
        # A matrix that sums the model's classes into those of ALPHABET.
        self.folding = np.zeros((len(self.kept), len(ALPHABET)), np.float32)
        for row, character in zip(self.folding, self.characters, strict=True):
            row[INDEX.get(folded_letter(character) or " ", BLANK)] = 1
            if character in ("|", "/", "\\"):  # a stroke may be punctuation as well as an l
                row[BLANK] += 0.5

    def read(self, strips: Sequence[Gray]) -> list[Recognised]:
        return list(self.threads.map(partial(self._read, self.session), strips))

    def read_closely(self, strips: Sequence[Gray]) -> list[Recognised]:
        """With the model that is not quantised. It takes three times as long, but misreads less of a difficult hand."""
        return list(self.threads.map(partial(self._read, self.float_session), strips)) if strips else []

    @cached_property
    def float_session(self) -> Any:
        return open_model("float-recogniser", threads=1)

    def _read(self, session: Any, strip: Gray) -> Recognised:
        width = int(np.clip(strip.shape[1] * STRIP_HEIGHT / strip.shape[0], 16, MAX_STRIP_WIDTH)) // 2 * 2
        interpolation = cv2.INTER_AREA if strip.shape[0] > 1.3 * STRIP_HEIGHT else cv2.INTER_CUBIC
        scaled = cv2.resize(strip, (width, STRIP_HEIGHT), interpolation=interpolation)
        frames = run_ppocr(session, np.asarray(scaled, np.uint8))[:, self.kept] + 1e-9
        folded, best = frames @ self.folding, frames.argmax(axis=1)
        # Part of the probability of other scripts counts as blank, or a scrawl would read as the likeliest letter.
        folded[:, BLANK] += 0.1 * np.maximum(1 - frames.sum(axis=1), 0)
        starts = [frame for frame, c in enumerate(best) if c != 0 and (frame == 0 or best[frame - 1] != c)]
        while starts and self.characters[best[starts[0]]] == " ":
            starts.pop(0)
        lattice = Lattice(folded, (np.arange(len(best), dtype=np.float32) + 0.5) / np.float32(len(best)))
        return Recognised(
            "".join(self.characters[best[frame]] for frame in starts).rstrip(),
            lattice.confidence,
            float(np.mean(lattice.letter_confidences() or [0])),
            tuple((frame + 0.5) / len(best) for frame in starts),
            lattice,
        )


def folded_letter(character: str) -> str | None:
    """The character's letter in ALPHABET; empty for punctuation, and None for other scripts."""
    if character in _LOOK_LIKE:
        return _LOOK_LIKE[character]
    key = name_key(character)
    if key:
        return key if key in INDEX and (character < "\u0250" or character in "♀♂◇☆★") else None
    return "" if character < "\u0100" or character in "‘’“”–—•✓√□☑" else None
