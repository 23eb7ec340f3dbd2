"""Writing that is crossed out."""

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model.evidence import Crossing
from checker.vision.engines import ink_models
from checker.vision.page.ink import Ink, darkness
from checker.vision.page.writing import Writing
from checker.vision.pixels import Mask, block, components, dilated, percentile

WORTH_NOTING = 0.3  # the probability from which a stretch is passed on to matching
INKED = 0.4  # a level of Ink
FEWEST_RULES = 3  # page widths of equally dark line that show a page to be ruled
DARKER_THAN_RULING, FAINTEST_STROKE = 1.5, 40  # a stroke's least darkness: against the ruling's, and of 255
STRAIGHT_SHARE = 0.75  # of the row, which a straight strike must cover
# In capital heights.
SHORTEST_STRAIGHT = 4.0
LONG_STROKE, STROKE_RISE = 5.0, 3.0


def crossings(ink: Ink, size: float) -> tuple[Crossing, ...]:
    """The stretches of one row's ink that look crossed out. `size` is the height of a capital in pixels."""
    probability = ink_models.crossed_out(ink)
    bounds = np.flatnonzero(np.diff(np.r_[0, probability > WORTH_NOTING, 0])).reshape(-1, 2)
    struck = [Crossing(start / size, end / size, percentile(probability[start:end], 70)) for start, end in bounds]
    if stroke := _straight_stroke(ink, size):
        struck = [*(other for other in struck if other.end < stroke.start or other.start > stroke.end), stroke]
    return tuple(sorted(struck, key=lambda crossing: crossing.start))


def _straight_stroke(ink: Ink, size: float) -> Crossing | None:
    """A thin straight strike through most of the row. The model may take one for what is left of a rule."""
    # The letters of a short word can line up by chance.
    shortest = max(SHORTEST_STRAIGHT * size, STRAIGHT_SHARE * ink.shape[1])
    start, length = _stroke_through(ink > INKED, size, shortest)
    return Crossing(start / size, (start + length) / size, 1) if length > shortest else None


def _stroke_through(inked: Mask, size: float, shortest: float) -> tuple[int, int]:
    """The longest nearly straight stroke with writing above and below it: where it starts, and its length."""
    columns = np.flatnonzero(inked.any(axis=0))
    if len(columns) < size:
        return 0, 0
    middle, reach = len(inked) // 2, round(0.5 * size)
    step = 4  # the stroke may rise or fall by one pixel in this many
    band = inked[middle - reach : middle + reach + 1, columns[0] : columns[-1] + 1]
    solid = band[:, : band.shape[1] // step * step].reshape(len(band), -1, step).sum(axis=2) >= step - 1
    breaks = np.flatnonzero(~np.r_[False, solid.any(axis=0), False])
    if (np.diff(breaks).max() - 1) * step <= shortest:  # as in most rows, which have gaps between their words
        return 0, 0
    lengths = np.zeros((len(band) + 2, solid.shape[1] + 1), int)
    for column in range(solid.shape[1]):
        before = np.maximum(np.maximum(lengths[:-2, column], lengths[2:, column]), lengths[1:-1, column])
        lengths[1:-1, column + 1] = (before + 1) * solid[:, column]
    row, end = map(int, np.unravel_index(lengths.argmax(), lengths.shape))
    length, path = int(lengths.max()), []
    for column in range(end, end - length, -1):
        path.append(row)
        row += max((0, -1, 1), key=lambda move: lengths[row + move, column - 1])
    if not path:
        return 0, 0
    ys = np.repeat(np.array(path[::-1]) - 1 + middle - reach, step)
    start = columns[0] + (end - length) * step
    if not _has_writing_on_both_sides(inked[:, start : start + len(ys)], ys, size):
        return 0, 0
    return int(start), length * step


def _has_writing_on_both_sides(inked: Mask, ys: NDArray[np.intp], size: float) -> bool:
    """Whether ink lies above and below the stroke at `ys`. An underline or a joining stroke has it only above."""
    offsets = np.arange(len(inked))[:, None] - ys
    above, below = ((inked & side).any(axis=0).mean() for side in (offsets < -0.2 * size, offsets > 0.2 * size))
    return bool(min(above, below) > 0.1 and max(above, below) > 0.25)


def lone_level_strokes(writing: Writing) -> Mask:
    """A mask around long level strokes that are darker than the ruling. `find_ink` takes them out with it."""
    size = writing.size
    dark = (255 * darkness(writing.image, 0.9 * size)).astype(np.uint8)
    level = cv2.morphologyEx(cv2.dilate(dark, block(1, 5)), cv2.MORPH_OPEN, block(2.4 * size, 1))
    # The ruling's darkness is the most that level lines reach over several widths of the page.
    middles = cv2.erode(level, block(1, 5))
    tops = np.sort(middles[(middles > np.roll(middles, 1, axis=0)) & (middles >= np.roll(middles, -1, axis=0))])[::-1]
    ruling = float(tops[FEWEST_RULES * dark.shape[1]]) if len(tops) > FEWEST_RULES * dark.shape[1] else 0
    return dilated(level > max(FAINTEST_STROKE, DARKER_THAN_RULING * ruling), 1, 0.35 * size)


def strokes_across_lines(writing: Writing) -> Mask:
    """A mask of long slanting strokes, as of one cross through a whole block. Each line alone shows only a slash."""
    size, mask = writing.size, np.zeros(writing.ink.shape, np.uint8)
    labels, stats = components(writing.ink > 0.3)
    tall = stats[:, cv2.CC_STAT_HEIGHT] > STROKE_RISE * size
    if tall.any():
        strokes = tall.take(labels).astype(np.uint8)
        lines = cv2.HoughLinesP(strokes, 1, np.pi / 180, round(3 * size), None, LONG_STROKE * size, 2)
        if lines is not None:
            for x0, y0, x1, y1 in lines.reshape(-1, 4).astype(np.int32).tolist():
                if abs(y1 - y0) > STROKE_RISE * size and abs(x1 - x0) > 0.3 * abs(y1 - y0):
                    cv2.line(mask, (x0, y0), (x1, y1), (1,), 3)
    return mask.view(bool)
