"""Part a row's ink into marks, and say which digit each would be if it were a count."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model.evidence import Mark
from checker.vision.engines import ink_models
from checker.vision.page.ink import Ink
from checker.vision.page.region import Region
from checker.vision.page.writing import Run, Writing
from checker.vision.pixels import components

INKED = 0.3  # a level of Ink
SMALLEST_DIGIT, BEFORE_A_WORD = 0.4, 0.25  # a height and a gap, in capital heights
MARKS_OF_A_COUNT = 3  # as in 12x
_CANVAS = 32  # pixels a side
_ANGLES = [turn * math.pi / 4 for turn in range(4)]
# Matrices that act on a canvas's columns: a slight blur, a wide blur at each point of the grid, and the gradient.
_SOFT = cv2.GaussianBlur(np.eye(_CANVAS, dtype=np.float32), (1, 9), 0, sigmaY=1)
_GRID = cv2.GaussianBlur(np.eye(_CANVAS, dtype=np.float32), (1, 21), 0, sigmaY=2.5)[3::5].copy()
_STEEP = np.gradient(_SOFT, axis=0)


def marks_of(runs: Sequence[Run], ink: Ink, writing: Writing, region: Region) -> tuple[Mark, ...]:
    """The marks of one row, from the left. `ink` is `writing.joined(runs)`."""
    size, spans = writing.size, _spans(ink)
    if not spans:
        return ()
    xs, ys = writing.origins(runs)
    left, right, height = np.array(spans).T
    gaps = np.r_[0, xs[left[1:]] - xs[np.maximum.accumulate(right)[:-1] - 1] - 1] / size
    # Only the first few marks of a word can be a count, so only those go to the digit model.
    starts_word = np.r_[True, gaps[1:] > BEFORE_A_WORD]
    in_a_count = np.convolve(starts_word, np.ones(MARKS_OF_A_COUNT))[: len(spans)] > 0
    chosen = np.flatnonzero(in_a_count & (height > SMALLEST_DIGIT * size))
    windows = [ink_models.digit_window(ink, max(left[index] - 1, 0), size) for index in chosen]
    digits = dict(zip(chosen, ink_models.digit_scores(windows), strict=True))
    looks = dict(zip(chosen, _looks([ink[:, left[index] : right[index]] for index in chosen]), strict=True))
    ends = np.column_stack([left, right - 1, right - 1, left])
    down = np.array([-1, -1, 1, 1])
    corners = [np.dstack([xs[ends], ys[ends] + down * reach * size]) for reach in (0.75, 0.3)]
    boxes, cores = region.to_source(np.stack(corners))
    to_edge = np.minimum(cores, region.source.shape[::-1] - cores).min(axis=(1, 2)) * region.zoom / size
    return tuple(
        Mark(
            start / size,
            end / size,
            tall / size,
            float(gaps[index]),
            tuple(map(tuple, boxes[index].tolist())),
            (float(xs[start] / size), float(xs[end - 1] / size), float(ys[start] / size)),
            float(to_edge[index]),
            digits.get(index),
            looks.get(index),
        )
        for index, (start, end, tall) in enumerate(spans)
    )


def _spans(ink: Ink) -> list[tuple[int, int, int]]:
    """The left, right and height of each mark. Strokes that stand above one another are one mark."""
    _, stats = components(ink > INKED)
    spans: list[list[int]] = []
    for x, y, width, height, area in sorted(stats[1:].tolist()):
        if area < 4:
            continue
        last = spans[-1] if spans else None
        if last and min(last[1], x + width) - x > 0.45 * min(width, last[1] - last[0]):
            last[1:] = max(last[1], x + width), min(last[2], y), max(last[3], y + height)
        else:
            spans.append([x, x + width, y, y + height])
    return [(left, right, bottom - top) for left, right, top, bottom in spans]


def _looks(marks: Sequence[Ink]) -> NDArray[np.float32]:
    """For each mark a unit vector that describes its shape: a histogram of gradient directions on a coarse grid."""
    canvases = np.zeros((len(marks), _CANVAS, _CANVAS), np.float32)
    for canvas, mark in zip(canvases, marks, strict=True):
        rows = np.flatnonzero(mark.max(axis=1) > INKED)
        ink = mark[rows[0] : rows[-1] + 1, : round(1.1 * len(rows))]  # what is joined to its right is not the digit
        width = min(max(round(24 * (ink.shape[1] / len(ink)) ** 0.5), 4), 28)
        canvas[4:28, (_CANVAS - width) // 2 :][:, :width] = cv2.resize(ink, (width, 24), interpolation=cv2.INTER_AREA)
    dx, dy = _SOFT @ canvases @ _STEEP.T, _STEEP @ canvases @ _SOFT.T
    inverse = 1 / (np.sqrt(dx * dx + dy * dy) + np.float32(1e-9))
    planes = np.empty((len(marks), 2, len(_ANGLES), len(_GRID), len(_GRID)), np.float32)
    for index, angle in enumerate(_ANGLES):  # each direction, and with the other sign its opposite
        along = dx * math.cos(angle) + dy * math.sin(angle)
        square = np.square(along * inverse)
        signed = square * square * along * inverse * np.abs(along)  # the steepness, times the cosine's sixth power
        ahead = np.maximum(signed, 0)
        planes[:, 0, index], planes[:, 1, index] = (_GRID @ plane @ _GRID.T for plane in (ahead, ahead - signed))
    looks = np.sqrt(planes.transpose(0, 3, 4, 1, 2)).reshape(len(marks), math.prod(planes.shape[1:]))
    looks -= looks.mean(axis=1, keepdims=True)
    return np.asarray(looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9), np.float32)
