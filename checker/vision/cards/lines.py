"""Where the lines of print are in a photo of cards, before any is read."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from checker.model import Box, PrintedLine
from checker.vision.engines.detector import text_cores
from checker.vision.images import Gray
from checker.vision.page.cores import strokes_of
from checker.vision.pixels import rescaled

Values = NDArray[np.float64]
FIRST_LOOK_PIXELS = 1_200_000
CLOSE_LOOK_PIXELS = 15_000_000
TILE, TILE_OVERLAP = 1408, 96  # pixels
SMALL_CORE = 9.0  # the second look scales the cores of the smaller print to this many pixels
CLOSEST = 1.3  # the most that the second look enlarges the picture
SAMPLE_SIDE = 960  # pixels at the detector, of the patch that tells which way the print runs
BARELY_SEEN = 3.6  # pixels at the detector. If its print is this thin, the first look has missed much of it.
BOX_CORES = 2.3  # a line's height, in thicknesses of its core
TITLE_LENGTH = 15  # the longest name, in heights of its line
FEW_LINES = 70  # a photo with fewer is not crowded


def line_boxes(gray: Gray) -> list[Box]:
    """A box for each line that the detector finds. A first look tells how closely to look again."""
    scale = min((FIRST_LOOK_PIXELS / gray.size) ** 0.5, 2.5)
    ends, thickness = _strokes(gray, scale)
    long = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1) > 3 * thickness
    # The first look may see only the largest print, and none on some cards, so the second takes in everything again.
    closer = min(CLOSEST, (CLOSE_LOOK_PIXELS / gray.size) ** 0.5)
    if len(ends) < FEW_LINES and long.sum() >= 2 and np.median(thickness[long]) * scale > BARELY_SEEN:
        closer = min(SMALL_CORE / float(np.percentile(thickness[long], 20)), closer)
    # The detector misses far more of print that runs down the picture.
    if _runs_down(gray, closer, ends, thickness):
        ends, thickness = _strokes(np.ascontiguousarray(np.rot90(gray)), max(closer, scale))
        ends = np.stack([gray.shape[1] - 1 - ends[..., 1], ends[..., 0]], axis=-1)
    elif closer > 1.2 * scale:
        ends, thickness = _strokes(gray, closer)
    return [box_along(complex(*a), complex(*b), core * BOX_CORES) for (a, b), core in zip(ends, thickness, strict=True)]


def _runs_down(gray: Gray, closer: float, ends: Values, thickness: Values) -> bool:
    """Whether most print runs down the picture, by the first look and by a `closer` one at the middle."""
    top, left = (max(round(side - SAMPLE_SIDE / closer) // 2, 0) for side in gray.shape)
    sample, thin = _strokes(gray[top : gray.shape[0] - top, left : gray.shape[1] - left], closer)
    ends, heights = np.concatenate([ends, sample]), BOX_CORES * np.concatenate([thickness, thin])
    lines = [
        PrintedLine(box_along(complex(*a), complex(*b), height)) for (a, b), height in zip(ends, heights, strict=True)
    ]
    return abs(main_direction(lines).imag) > 0.8


def main_direction(lines: list[PrintedLine]) -> complex:
    """The direction of most of the print, as a unit number. It may point either way along the lines."""
    # Long lines count for more, since a number with its label under it looks like a short line across the print.
    doubled = complex(sum((line.along / abs(line.along)) ** 2 * min(line.length, TITLE_LENGTH) ** 2 for line in lines))
    return complex((doubled / abs(doubled)) ** 0.5) if doubled else 1


def mended(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Join the pieces of a line that the detector broke."""
    whole: list[PrintedLine] = []
    ends = np.zeros(len(lines), complex)
    direction = sum(line.along for line in lines) or 1
    for line in sorted(lines, key=lambda line: (line.start / direction).real):
        for index in np.flatnonzero(np.abs(ends[: len(whole)] - line.start) < 2 * line.height):
            left = whole[index]
            height, end = max(left.height, line.height), left.start + left.along
            if abs(line.start - end) > 1.3 * height or min(left.height, line.height) < 0.7 * height:
                continue
            if min(abs(left.along), abs(line.along)) < 2.7 * height:  # a badge or a number is no piece of a name
                continue
            step = (line.start - end) / left.along * abs(left.along) / height
            if step.real < 0.15 and abs(step.imag) < 0.3 and (line.along / left.along).real > 0:
                inset = 0.4 * height * left.along / abs(left.along)
                whole[index] = PrintedLine(box_along(left.start + inset, line.start + line.along - inset, height))
                ends[index] = whole[index].start + whole[index].along
                break
        else:
            ends[len(whole)] = line.start + line.along
            whole.append(line)
    return whole


def _strokes(gray: Gray, scale: float) -> tuple[Values, Values]:
    """The ends and thickness of each core, in the pixels of `gray`. The detector sees it times `scale`."""
    image = rescaled(gray, scale)
    cores = np.zeros(image.shape, bool)
    for rows, kept_rows in _tiles(image.shape[0]):
        for columns, kept_columns in _tiles(image.shape[1]):
            kept = kept_rows, kept_columns
            cores[rows, columns][kept] = text_cores(image[rows, columns], 1)[kept]
    strokes = strokes_of(cores)
    return strokes.ends / scale, strokes.thickness / scale


def _tiles(length: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping spans, each with the part of it that counts. The detector's memory grows with its input."""
    edges = np.linspace(0, length, -(-length // TILE) + 1).astype(int)
    for start, end in pairwise(edges):
        first = max(start - TILE_OVERLAP // 2, 0)
        yield slice(first, end + TILE_OVERLAP // 2), slice(start - first, end - first)


def box_along(start: complex, end: complex, height: float) -> Box:
    """The box around a core from `start` to `end`, with a little room at each end."""
    along = (end - start) / max(abs(end - start), 1e-6) * height
    start, end, down = start - 0.4 * along, end + 0.4 * along, 0.5j * along
    return tuple((point.real, point.imag) for point in (start - down, end - down, end + down, start + down))
