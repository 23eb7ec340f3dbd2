"""Two small models of our own: one names a handwritten digit, and one finds where writing is crossed out.

scripts/ink_models trains them, on inputs made by the same two functions that prepare them here.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model.evidence import ALTERED
from checker.vision.engines.runtime import open_model
from checker.vision.pixels import percentile

Floats = NDArray[np.float32]
WINDOW = (40, 32)  # the digit model's input: width and height in pixels
BAND_HEIGHT, BAND_STEP = 32, 8  # the strike model judges a band of this height, once for each step along it
_INKED = 0.3


def digit_window(ink: Floats, left: int, size: float) -> Floats:
    """The digit model's input for the mark at column `left` of a row's ink, with whatever follows it closely.

    `size` is the height of a capital in pixels. The window is scaled by the mark's own height.
    """
    ink = ink[:, left : left + round(4 * size)]
    mass = np.cumsum(np.where(ink > _INKED, ink, 0)[:, : round(0.7 * size)].sum(axis=1))
    top, bottom = np.searchsorted(mass, [0.005 * mass[-1], 0.995 * mass[-1]]) if mass[-1] else (0, len(ink))
    scale = 22 / max(float(bottom - top + 1), 0.6 * size)
    if scale < 0.7:
        ink = np.asarray(cv2.GaussianBlur(ink, (0, 0), 0.35 / scale), np.float32)
    matrix = np.array([[scale, 0, 3], [0, scale, (WINDOW[1] - 1 - scale * (top + bottom)) / 2]])
    return _at_full_strength(np.asarray(cv2.warpAffine(ink, matrix, WINDOW), np.float32))


def strike_band(ink: Floats) -> Floats:
    """The strike model's input for a row's ink."""
    steps = max(round(ink.shape[1] * BAND_HEIGHT / len(ink) / BAND_STEP), 1)
    band = cv2.resize(ink, (steps * BAND_STEP, BAND_HEIGHT), interpolation=cv2.INTER_AREA)
    return _at_full_strength(np.asarray(band, np.float32))


def digit_scores(windows: Sequence[Floats]) -> Floats:
    """For each window, the log probability of each digit, NO_DIGIT and ALTERED."""
    if not windows:
        return np.zeros((0, ALTERED + 1), np.float32)
    return np.asarray(_model("digits").run(None, {"x": np.stack(windows)[:, None]})[0])


def crossed_out(ink: Floats) -> Floats:
    """For each column of a line's ink, the probability that it is crossed out."""
    steps = _model("strikes").run(None, {"x": strike_band(ink)[None, None]})[0].ravel()
    places = (np.arange(len(steps)) + 0.5) * ink.shape[1] / len(steps)
    return np.asarray(np.interp(np.arange(ink.shape[1]), places, steps), np.float32)


def _at_full_strength(ink: Floats) -> Floats:
    """The ink scaled so that a pale pen is as dark as any other."""
    strokes = ink[ink > 0.15]
    return np.clip(ink / np.float32(percentile(strokes, 90)), 0, 1) if len(strokes) else ink


@cache
def _model(name: str) -> Any:
    return open_model(name, threads=1)
