"""The lines of print in a photo of cards, at any size and any way up. Cards are known by these, not by edges."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model import Box, Picture, PrintedLine
from checker.vision.cards.name_bars import dark_bars
from checker.vision.engines import engine_named
from checker.vision.engines.base import STRIP_HEIGHT, legibility
from checker.vision.engines.detector import text_cores
from checker.vision.images import Gray, open_picture
from checker.vision.page.upright import strokes_of
from checker.vision.pixels import full_contrast, rescaled

Values = NDArray[np.float64]
WORKING_PIXELS = 13_000_000
FIRST_LOOK_PIXELS = 1_200_000
CLOSE_LOOK_PIXELS = 15_000_000
TILE, TILE_OVERLAP = 1408, 96  # pixels
SMALL_CORE = 9.0  # the second look scales the cores of the smaller print to this many pixels
CLOSEST = 1.3  # the most that the second look enlarges the picture
SAMPLE_SIDE = 960  # pixels at the detector, of the patch that tells which way the print runs
BARELY_SEEN = 3.6  # pixels at the detector. If its print is this thin, the first look has missed much of it.
BOX_CORES = 2.3  # a line's height, in thicknesses of its core
# Lengths are in heights of the line, which is what reading costs.
TITLE_LENGTH, BAR_LENGTH = 15, 30
READING_BUDGET = 1900  # the total length that is read unasked
FEW_LINES = 70  # a photo with fewer is not crowded
VOTES, MOST_VOTES, CLEAR_LEAD = 8, 40, 1.5  # on which way is up: lines at a time, lines in all, lead to stop at
WORD_LETTERS = 5  # a reading with fewer has less of a vote
# The recogniser makes out most of a name that is upside down, so even a fair confidence does not rule that out.
OTHER_WAY_UP_BELOW, WEAKEST_FIRST_BELOW = 0.97, 0.85
OTHER_WAY_UP_LINES = 70  # the most that are tried turned round


@lru_cache(maxsize=1)
def _opened(picture: Picture) -> tuple[Gray, NDArray[np.uint8], float]:
    """Grey and colour pixels, and the file's pixels for one of them. Kept, since a closer look usually follows."""
    image, scale = open_picture(picture, "RGB", WORKING_PIXELS)
    return np.asarray(image.convert("L")), np.asarray(image), scale


def find_words(picture: Picture, in_bars: bool = False) -> list[PrintedLine]:
    """Every line of print. In a crowded photo only the larger short lines are read; `look_at` can read others.

    `in_bars` says that the game prints its names in dark bars.
    """
    gray, _, scale = _opened(picture)
    lines = [PrintedLine(_scaled(box, scale)) for box in _line_boxes(gray)]
    if not lines:
        return []
    bars = []
    if in_bars:
        bars = [PrintedLine(_scaled(_box(a, b, 1.15 * thickness), scale)) for a, b, thickness in dark_bars(gray)]
    lines = _mostly_upright(picture, [*lines, *bars], BAR_LENGTH if in_bars else TITLE_LENGTH)
    bars, lines = lines[len(lines) - len(bars) :], _mended(lines[: len(lines) - len(bars)])
    chosen, spent = list(range(len(lines), len(lines) + len(bars))), 0.0
    for index in sorted(range(len(lines)), key=lambda index: -lines[index].height):
        length = lines[index].length
        if (length < TITLE_LENGTH or len(lines) < FEW_LINES) and spent < READING_BUDGET:
            chosen.append(index)
            spent += length
    lines += bars
    read = dict(zip(chosen, look_at(picture, [lines[index].box for index in chosen]), strict=True))
    # One card may lie the other way up from the rest.
    longest = BAR_LENGTH if in_bars else 10
    weak = [
        index for index in chosen if read[index].confidence < OTHER_WAY_UP_BELOW and 2 < read[index].length < longest
    ]
    weak = sorted(weak, key=lambda index: read[index].confidence > WEAKEST_FIRST_BELOW)[:OTHER_WAY_UP_LINES]
    for index, turned in zip(weak, look_at(picture, [_turned(read[index].box) for index in weak]), strict=True):
        as_it_lies = legibility(read[index].text, read[index].confidence)
        lead = 1.2 if turned.confidence > OTHER_WAY_UP_BELOW else 1.5
        if turned.confidence > 0.9 and legibility(turned.text, turned.confidence) > lead * as_it_lies:
            read[index] = turned
    return [read.get(index, line) for index, line in enumerate(lines)]


def look_at(picture: Picture, boxes: Sequence[Box]) -> list[PrintedLine]:
    """Read one line of print in each box. Boxes are in the pixels of the file."""
    gray, colour, scale = _opened(picture)
    strips = [full_contrast(_cut(gray, _scaled(box, 1 / scale), STRIP_HEIGHT)) for box in boxes]
    readings = engine_named("ppocr").read(strips)
    grounds = [np.median(_cut(colour, _scaled(box, 1 / scale), 8).reshape(-1, 3), axis=0) for box in boxes]
    return [
        PrintedLine(box, reading.text, reading.mean_confidence, reading.lattice, (int(red), int(green), int(blue)))
        for box, reading, (red, green, blue) in zip(boxes, readings, grounds, strict=True)
    ]


def _line_boxes(gray: Gray) -> list[Box]:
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
    return [_box(complex(*a), complex(*b), core * BOX_CORES) for (a, b), core in zip(ends, thickness, strict=True)]


def _runs_down(gray: Gray, closer: float, ends: Values, thickness: Values) -> bool:
    """Whether most print runs down the picture, by the first look and by a `closer` one at the middle."""
    top, left = (max(round(side - SAMPLE_SIDE / closer) // 2, 0) for side in gray.shape)
    sample, thin = _strokes(gray[top : gray.shape[0] - top, left : gray.shape[1] - left], closer)
    ends, heights = np.concatenate([ends, sample]), BOX_CORES * np.concatenate([thickness, thin])
    lines = [PrintedLine(_box(complex(*a), complex(*b), height)) for (a, b), height in zip(ends, heights, strict=True)]
    return abs(_direction(lines).imag) > 0.8


def _direction(lines: list[PrintedLine]) -> complex:
    """The direction of most of the print, as a unit number. It may point either way along the lines."""
    # Long lines count for more, since a number with its label under it looks like a short line across the print.
    doubled = complex(sum((line.along / abs(line.along)) ** 2 * min(line.length, TITLE_LENGTH) ** 2 for line in lines))
    return complex((doubled / abs(doubled)) ** 0.5) if doubled else 1


def _mended(lines: list[PrintedLine]) -> list[PrintedLine]:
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
                whole[index] = PrintedLine(_box(left.start + inset, line.start + line.along - inset, height))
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


def _box(start: complex, end: complex, height: float) -> Box:
    """The box around a core from `start` to `end`, with a little room at each end."""
    along = (end - start) / max(abs(end - start), 1e-6) * height
    start, end, down = start - 0.4 * along, end + 0.4 * along, 0.5j * along
    return tuple((point.real, point.imag) for point in (start - down, end - down, end + down, start + down))


def _mostly_upright(picture: Picture, lines: list[PrintedLine], longest: float) -> list[PrintedLine]:
    """Point every line the way that most print reads. Only lines under `longest` heights long vote on that."""
    main = _direction(lines)

    def pointed(line: PrintedLine) -> PrintedLine:
        if abs(line.along) < 1.7 * line.height:  # a number or a single letter has no direction of its own
            reach = max(abs(line.along) / 2 - 0.4 * line.height, 0.1 * line.height) * main
            return replace(line, box=_box(line.centre - reach, line.centre + reach, line.height))
        return line if (line.along / main).real >= 0 else replace(line, box=_turned(line.box))

    lines = [pointed(line) for line in lines]
    voters = [line for line in lines if 3 < line.length < longest and (line.along / main).real > 0.8 * abs(line.along)]
    largest = sorted(voters, key=lambda line: -line.height)
    # The recogniser makes out some print upside down, so a close vote takes more lines.
    lead = 0.0
    for first in range(0, min(len(largest), MOST_VOTES), VOTES):
        boxes = [line.box for line in largest[first : first + VOTES]]
        read = look_at(picture, [*boxes, *map(_turned, boxes)])
        votes = [line.confidence * min(sum(map(str.isalpha, line.text)) / WORD_LETTERS, 1) for line in read]
        lead += sum(votes[: len(boxes)]) - sum(votes[len(boxes) :])
        if abs(lead) > CLEAR_LEAD:
            break
    return lines if lead >= 0 else [replace(line, box=_turned(line.box)) for line in lines]


def _turned(box: Box) -> Box:
    return (*box[2:], *box[:2])


def _scaled(box: Box, scale: float) -> Box:
    return tuple((x * scale, y * scale) for x, y in box)


def _cut(image: NDArray[np.uint8], box: Box, height: int) -> NDArray[np.uint8]:
    """The box's contents as a level strip, `height` pixels high."""
    line = PrintedLine(box)
    # Large print is cut out large and then shrunk, since warping alone would alias it.
    rows = int(np.clip(line.height, height, 4 * height))
    columns = int(np.clip(rows * abs(line.along) / max(line.height, 1), 4, 60 * rows))
    corners = np.array([box[0], box[1], box[3]], np.float32)
    matrix = cv2.getAffineTransform(np.array([(0, 0), (columns, 0), (0, rows)], np.float32), corners)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(image, matrix, (columns, rows), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    width = max(columns * height // rows, 1)
    return np.asarray(cv2.resize(cut, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
