"""Lines that are struck out, and counts that are written over."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.page.ink import Ink

INKED, FIRMLY_INKED = 0.4, 0.55
STRUCK_SHARE = 0.8  # of the line's length
STRUCK_SIZES = 4.0
PART_STRUCK_SIZES = 3.2


def strikes(runs: Sequence[Ink], size: float) -> tuple[bool, bool]:
    """Whether a row is struck out, and whether a part of it is. Its longest run, the name, decides the first."""
    strokes = [_stroke_through(run > INKED, size) for run in runs]
    share, length = strokes[int(np.argmax([run.shape[1] for run in runs]))]
    crossed = share > STRUCK_SHARE and length > 2 * size
    # The letters of one short word can line up by chance, so that alone is only a doubt.
    struck = crossed and (length > STRUCK_SIZES * size or sum(part > STRUCK_SHARE for part, _ in strokes) > 2)
    # Blur joins small letters up, but only faintly.
    firm = max(_stroke_through(run > FIRMLY_INKED, size)[1] for run in runs) if max(n for _, n in strokes) > size else 0
    return struck, crossed or firm > PART_STRUCK_SIZES * size


def _stroke_through(inked: NDArray[np.bool_], size: float) -> tuple[float, float]:
    """The longest nearly straight stroke with writing above and below it: its share of the line, and its length."""
    columns = np.flatnonzero(inked.any(axis=0))
    if len(columns) < size:
        return 0, 0
    middle, reach = len(inked) // 2, round(0.5 * size)
    step = 4  # the stroke may rise or fall by one pixel in this many
    band = inked[middle - reach : middle + reach + 1, columns[0] : columns[-1] + 1]
    solid = band[:, : band.shape[1] // step * step].reshape(len(band), -1, step).sum(axis=2) >= step - 1
    lengths = np.zeros((len(band) + 2, solid.shape[1] + 1), int)
    for at in range(solid.shape[1]):
        before = np.maximum(np.maximum(lengths[:-2, at], lengths[2:, at]), lengths[1:-1, at])
        lengths[1:-1, at + 1] = (before + 1) * solid[:, at]
    row, end = map(int, np.unravel_index(lengths.argmax(), lengths.shape))
    length, path = int(lengths.max()), []
    for at in range(end, end - length, -1):
        path.append(row)
        row += max((0, -1, 1), key=lambda move: lengths[row + move, at - 1])
    if not path:
        return 0, 0
    ys = np.repeat(np.array(path[::-1]) - 1 + middle - reach, step)
    start = columns[0] + (end - length) * step
    if not _has_writing_on_both_sides(inked[:, start : start + len(ys)], ys, size):
        return 0, 0
    return length / solid.shape[1], length * step


def _has_writing_on_both_sides(inked: NDArray[np.bool_], ys: NDArray[np.intp], size: float) -> bool:
    """An underline, and the stroke that joins up letters, have it only above."""
    offsets = np.arange(len(inked))[:, None] - ys
    above, below = ((inked & side).any(axis=0).mean() for side in (offsets < -0.2 * size, offsets > 0.2 * size))
    return bool(min(above, below) > 0.1 and max(above, below) > 0.25)


def pen_travel(ink: Ink, line: Ink) -> float:
    """How far the pen went to make this mark, in heights of the mark. `line` shows the width of its strokes."""
    mask = ink > INKED
    rows = np.flatnonzero(mask.any(axis=1))
    return float(mask.sum() / _stroke_width(line > INKED) / (np.ptp(rows) + 1)) if len(rows) else 0


def _stroke_width(mask: NDArray[np.bool_]) -> float:
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    outline = sum(cv2.arcLength(contour, True) for contour in contours)
    return max(2 * float(mask.sum()) / max(outline, 1), 1)
