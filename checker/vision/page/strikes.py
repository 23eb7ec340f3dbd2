"""Writing that is crossed out."""

import cv2
import numpy as np

from checker.evidence import Crossing
from checker.vision.engines import ink_models
from checker.vision.page.ink import Ink, Mask
from checker.vision.page.writing import Writing

WORTH_NOTING = 0.3  # the probability from which a stretch is passed on to matching
# In capital heights.
LONG_STROKE, STROKE_RISE = 5.0, 3.0


def crossings(ink: Ink, size: float) -> tuple[Crossing, ...]:
    """The stretches of one row's ink that look crossed out."""
    probability = ink_models.crossed_out(ink)
    bounds = np.flatnonzero(np.diff(np.r_[0, probability > WORTH_NOTING, 0])).reshape(-1, 2)
    return tuple(
        Crossing(start / size, end / size, float(np.percentile(probability[start:end], 70))) for start, end in bounds
    )


def strokes_across_lines(writing: Writing) -> Mask:
    """Long slanting strokes, as of one cross through a whole block. Each line alone shows only a slash."""
    size, found = writing.size, np.zeros(writing.ink.shape, np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((writing.ink > 0.3).astype(np.uint8))
    tall = stats[:, cv2.CC_STAT_HEIGHT] > STROKE_RISE * size
    tall[0] = False
    if tall.any():
        strokes = tall[np.asarray(labels, np.int32)].astype(np.uint8)
        lines = cv2.HoughLinesP(strokes, 1, np.pi / 180, round(3 * size), None, LONG_STROKE * size, 2)
        for x0, y0, x1, y1 in () if lines is None else lines.reshape(-1, 4).astype(np.int32).tolist():
            if abs(y1 - y0) > STROKE_RISE * size and abs(x1 - x0) > 0.3 * abs(y1 - y0):
                cv2.line(found, (x0, y0), (x1, y1), (1,), 3)
    return found > 0
