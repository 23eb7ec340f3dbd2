"""Read the print in a photo of cards, at any size and any way up. Cards are known by their print, not their edges."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model import Box, Picture, PrintedLine
from checker.vision.cards.lines import FEW_LINES, TITLE_LENGTH, box_along, line_boxes, main_direction, mended
from checker.vision.cards.name_bars import dark_bars
from checker.vision.engines import engine_named
from checker.vision.engines.base import STRIP_HEIGHT, legibility
from checker.vision.images import Gray, open_picture
from checker.vision.pixels import full_contrast

WORKING_PIXELS = 13_000_000
# Lengths are in heights of the line. The time to read a line grows with that length.
BAR_LENGTH = 30  # the longest name bar
READING_BUDGET = 1900  # the total length that `find_words` reads
# Lines vote on which way is up, VOTES at a time, until one way has a CLEAR_LEAD or MOST_VOTES are cast.
VOTES, MOST_VOTES, CLEAR_LEAD = 8, 40, 1.5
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
    lines = [PrintedLine(_scaled(box, scale)) for box in line_boxes(gray)]
    if not lines:
        return []
    bars = []
    if in_bars:
        bars = [PrintedLine(_scaled(box_along(a, b, 1.15 * thickness), scale)) for a, b, thickness in dark_bars(gray)]
    lines = _mostly_upright(picture, [*lines, *bars], BAR_LENGTH if in_bars else TITLE_LENGTH)
    bars, lines = lines[len(lines) - len(bars) :], mended(lines[: len(lines) - len(bars)])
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


def _mostly_upright(picture: Picture, lines: list[PrintedLine], longest: float) -> list[PrintedLine]:
    """Point every line the way that most print reads. Only lines under `longest` heights long vote on that."""
    main = main_direction(lines)

    def pointed(line: PrintedLine) -> PrintedLine:
        if abs(line.along) < 1.7 * line.height:  # a number or a single letter has no direction of its own
            reach = max(abs(line.along) / 2 - 0.4 * line.height, 0.1 * line.height) * main
            return replace(line, box=box_along(line.centre - reach, line.centre + reach, line.height))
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
