"""Share a region's ink out among runs of writing, so that each can be cut out with no part of its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model import text_pieces
from checker.model.text_pieces import Piece
from checker.vision.images import Gray
from checker.vision.page import ink as inks
from checker.vision.page.cores import find_cores
from checker.vision.page.ink import FAINT, FIRM, Ink
from checker.vision.pixels import Mask, components, dilated, percentile

SIZE = 26  # about the height of a capital, in pixels, in the regions that we make
ROOM_FOR_A_CHARACTER = 0.45  # in heights of a strip
# In capital heights.
RUN_GAP = 1.9  # a wider gap parts two runs
WORD_GAP = 0.6  # what such a gap is closed up to
PICTURE = 4.0  # a taller mark is a drawing or a long stroke
CUT_REACH = 1.35  # how far above and below its middle a run is cut out
STRIP_MARGIN = 0.35  # the blank at each end of a strip


@dataclass(frozen=True)
class Run(Piece):
    """Writing with no wide gap in it, in a region's pixels. `top` and `bottom` lie evenly about its middle."""

    owners: tuple[int, ...] = ()  # its labels in Writing.owner
    slope: float = 0
    detected: bool = True  # false for ink that the detector did not take for text

    def middle_at(self, x: float) -> float:
        """The y of its sloping middle line at `x`."""
        return self.middle + self.slope * (x - (self.left + self.right) / 2)

    def path(self) -> tuple[Ink, Ink]:
        """The x and y of its middle line, for each column of `Writing.cut`."""
        x = np.arange(int(self.left) - 2, int(self.right) + 3, dtype=np.float32)
        return x, np.asarray(self.middle + self.slope * (x - (self.left + self.right) / 2), np.float32)

    def between(self, left: float, right: float) -> "Run":
        """The run with these ends, on the same middle line."""
        shift = self.middle_at((left + right) / 2) - self.middle
        return replace(self, left=float(left), right=float(right), top=self.top + shift, bottom=self.bottom + shift)


@dataclass(frozen=True)
class Writing:
    """The ink of a region, shared out among runs."""

    ink: Ink
    owner: NDArray[np.int32]  # for each pixel, the label of the core or lone mark that it belongs to; 0 for none
    runs: tuple[Run, ...]
    size: float  # the height of a capital, in pixels
    image: Gray  # dark on light
    unclaimed: tuple[Piece, ...] = ()  # marks that are too small or too large for writing

    def cut(self, run: Run) -> Ink:
        """The run's own ink, levelled."""
        x, middle = run.path()
        half = round(CUT_REACH * self.size)
        y = middle + np.arange(-half, half + 1, dtype=np.float32)[:, None]
        owners = self.owner[
            np.clip(y.round().astype(int), 0, len(self.owner) - 1), np.clip(x.astype(int), 0, self.owner.shape[1] - 1)
        ]
        in_run = np.isin(owners, run.owners)
        others, near = dilated((owners > 0) & ~in_run, 5), dilated(in_run, 0.5 * self.size)
        patch = cv2.remap(self.ink, np.tile(x, (len(y), 1)), y, cv2.INTER_LINEAR)
        return np.asarray(patch * (in_run | (near & ~others)), np.float32)

    def joined(self, runs: Sequence[Run]) -> Ink:
        """A row's runs side by side, with the wide gaps closed up."""
        cuts = [self.cut(run) for run in runs]
        gap = np.zeros((len(cuts[0]), round(WORD_GAP * self.size)), np.float32)
        return np.hstack([part for cut in cuts for part in (gap, cut)][1:])

    def origins(self, runs: Sequence[Run]) -> tuple[Ink, Ink]:
        """For each column of `joined`, its x and y in the region. A gap continues the run before it."""
        gap = np.arange(1, round(WORD_GAP * self.size) + 1, dtype=np.float32)
        paths = [np.array(run.path()) for run in runs]
        parts = [part for path in paths for part in (path, path[:, -1:] + np.array([gap, 0 * gap]))]
        xs, ys = np.hstack(parts[:-1]) if parts else np.zeros((2, 0), np.float32)
        return xs, ys

    def as_photographed(self, runs: Sequence[Run], text: str) -> Gray:
        """A strip of the runs cut from the photo itself, not from the ink. It is widened if `text` is crowded in it."""
        xs, ys = self.origins(runs)
        ink = self.joined(runs)
        mass = np.cumsum(np.where(ink > FAINT, ink, 0).sum(axis=1))
        top, bottom = np.searchsorted(mass, [0.01 * mass[-1], 0.99 * mass[-1]]) - len(ink) // 2
        margin = np.arange(1, round(STRIP_MARGIN * self.size) + 1, dtype=np.float32)
        xs, ys = np.r_[xs[0] - margin[::-1], xs, xs[-1] + margin], np.pad(ys, len(margin), mode="edge")
        down = np.arange(min(top, -0.4 * self.size) - 0.22 * self.size, max(bottom, 0.4 * self.size) + 0.22 * self.size)
        y = (ys + down[:, None]).astype(np.float32)
        strip = cv2.remap(self.image, np.tile(xs, (len(y), 1)), y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        shade = strip / np.maximum(inks.paper_level(np.asarray(strip, np.uint8), self.size), 1).astype(np.float32)
        darkest = min(percentile(shade, 1), 0.9)
        flat = (30 + 210 * np.clip((shade - darkest) / (1 - darkest), 0, 1)).astype(np.uint8)
        stretch = float(np.clip(ROOM_FOR_A_CHARACTER * len(text) * len(y) / len(xs), 1, 1.6))
        return np.asarray(cv2.resize(flat, None, fx=stretch, fy=1, interpolation=cv2.INTER_LINEAR), np.uint8)

    def split(self, run: Run, near: float, reach: float, least_gap: float) -> list[Run]:
        """The run cut at its widest gap within `reach` of the x `near`; whole if none is `least_gap` pixels wide."""
        gaps = [
            (end - start, run.left - 2 + start, run.left - 2 + end)
            for start, end in _blank_spans(self.cut(run))
            if end - start >= least_gap and run.left - 2 + start < near + reach and run.left - 2 + end > near - reach
        ]
        if not gaps:
            return [run]
        _, start, end = max(gaps)
        return [run.between(run.left, start), run.between(end, run.right)]


def _blank_spans(ink: Ink) -> list[tuple[int, int]]:
    """The start and end of each gap between inked columns."""
    inked = np.flatnonzero(ink.max(axis=0) > FAINT + 0.08)
    return [(int(inked[index]) + 1, int(inked[index + 1])) for index in np.flatnonzero(np.diff(inked) > 1)]


def to_strip(ink: Ink, size: float) -> Gray:
    """A row's ink as an engine's input: dark on light, trimmed, padded and slightly widened."""
    mass = np.cumsum(np.where(ink > FAINT, ink, 0).sum(axis=1))
    top, bottom = np.searchsorted(mass, [0.002 * mass[-1], 0.998 * mass[-1]]) if mass[-1] else (0, len(ink))
    pad = round(max(0.4 * size, (1.25 * size - (bottom - top)) / 2))
    padded = np.pad(ink[top : bottom + 1], ((pad, pad), (round(STRIP_MARGIN * size),) * 2))
    strip = (245 - 225 * np.clip(padded, 0, 1)).astype(np.uint8)
    return np.asarray(cv2.resize(strip, None, fx=1.05, fy=1, interpolation=cv2.INTER_LINEAR), np.uint8)


def find_writing(image: Gray, usable: Mask, any_polarity: bool = False, size: float | None = None) -> Writing:
    """Find the ink among the `usable` pixels of an upright image, and group it into runs.

    `any_polarity` allows light writing on dark. `size`, the height of a capital in pixels, is measured if not given.
    """
    cores = find_cores(image, usable)
    if any_polarity:
        image = inks.dark_on_light(image, cores, SIZE)
    ink = inks.find_ink(image, cores, SIZE) * usable
    marks, stats = components(ink > FAINT)
    count = len(stats)
    firm = np.bincount(marks[ink > FIRM], minlength=count)
    on_core = np.bincount(marks[cores], minlength=count) > 0
    border = dilated(np.pad(~usable, 1), 5)[1:-1, 1:-1]
    on_border = np.bincount(marks[border], minlength=count) > 0.25 * stats[:, cv2.CC_STAT_AREA]
    heights = stats[1:, cv2.CC_STAT_HEIGHT][on_core[1:] & (firm[1:] > 8)]
    size = size or (float(np.clip(np.percentile(heights, 70), 0.55 * SIZE, 1.6 * SIZE)) if len(heights) else SIZE)
    lines, core_labels = _core_lines(_without_columns(cores, size), size)
    owner = np.zeros_like(marks)
    loose = []
    for label in np.flatnonzero(firm[1:] > 1) + 1:
        x, y, width, height, _ = stats[label]
        window = np.s_[y : y + height, x : x + width]
        mark = marks[window] == label
        if on_border[label] and not on_core[label]:
            continue  # the rim of a scan
        if not on_core[label] and height < 0.25 * size and not _is_within_a_line(lines, x + width / 2, y, size):
            loose.append(label)  # what is left of a rule
        elif not _assign_mark(owner[window], mark, (x, y), lines, np.unique(core_labels[window][mark]), size):
            loose.append(label)
    runs = [run for number, line in enumerate(lines, 1) for run in _runs_of(number, line, owner, size)]
    # A loose mark of a letter's size on bright paper may be a count that the detector missed, so it becomes a run.
    paper = inks.paper_level(image, SIZE)
    bright = 0.5 * np.median(paper[cores]) if cores.any() else 0
    unclaimed = []
    for label in loose:
        x, y, width, height, _ = stats[label]
        window = np.s_[y : y + height, x : x + width]
        is_a_mark = 0.4 * size < height < 3 * size and firm[label] > 0.25 * size and paper[window].min() > bright
        if is_a_mark:
            number = len(lines) + int(label)
            owner[window][marks[window] == label] = number
            middle = y + height / 2
            runs.append(Run("", x, middle - 0.75 * size, x + width, middle + 0.75 * size, (number,), 0, False))
        elif height > 0.25 * size and max(width, height) > 0.4 * size:
            unclaimed.append(Piece("", x, y, x + width, y + height))
    return Writing(ink, owner, tuple(_merged(runs, size)), size, image, tuple(unclaimed))


def _without_columns(cores: Mask, size: float) -> Mask:
    """The cores without upright ones. The detector takes a column of lone digits for a line down the page."""
    labels, stats = components(cores)
    width, height = stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]
    is_upright = (height > 1.5 * size) & (height > 0.8 * width)
    return np.asarray(cores & ~is_upright.take(labels)) if is_upright.any() else cores


def letter_size(image: Gray) -> float | None:
    """The height in pixels of the taller letters in a patch that holds only writing, or None if it holds none."""
    dark = inks.darkness(image, 0.9 * SIZE)
    _, stats = components(dark > max(0.4 * dark.max(), 0.12))
    marks = [(height, area) for _, _, _, height, area in stats[1:] if area > 10 and 3 < height < 2 * SIZE]
    if len(marks) < 4:
        return None
    heights, areas = np.array(marks).T
    # Bits of ruling may outnumber the letters, so the median is weighted by area.
    return float(np.percentile(heights[heights > 0.5 * np.median(np.repeat(heights, areas))], 70))


def _core_lines(cores: Mask, size: float) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """Each core's left, right, middle and slope; and an image of the cores' labels, which begin at 1."""
    labels, stats = components(cores)
    lines = np.zeros((len(stats) - 1, 4))
    for label, (x, y, width, height, _) in enumerate(stats[1:], 1):
        ys, xs = np.nonzero(labels[y : y + height, x : x + width] == label)
        across = xs - xs.mean()
        slope = float(np.clip((across * ys).sum() / (across**2).sum(), -0.15, 0.15)) if width > 4 * size else 0
        lines[label - 1] = x, x + width, y + ys.mean() + slope * (width / 2 - xs.mean()), slope
    return lines, labels


def _assign_mark(
    owner: NDArray[np.int32],
    mark: Mask,
    corner: tuple[int, int],
    lines: NDArray[np.float64],
    touched: NDArray[np.int32],
    size: float,
) -> bool:
    """Write the label of the mark's line into `owner`, and return whether it has a line.

    `owner` and `mark` are windows whose top left is `corner`. `touched` holds the labels of the cores under the mark.
    """
    ys, xs = np.nonzero(mark)
    x, y = xs + corner[0], ys + corner[1]
    touched = touched[touched > 0] - 1
    if len(touched) and len(mark) > PICTURE * size:  # a line gets only the part of it that is close by
        near = _distance(lines[touched], x[:, None], y[:, None], 2).min(axis=1) < size
        ys, xs, x, y = ys[near], xs[near], x[near], y[near]
    if len(touched) > 1:  # a descender has run into the next line
        owner[ys, xs] = touched[_distance(lines[touched], x[:, None], y[:, None]).argmin(axis=1)] + 1
    elif len(touched):
        owner[ys, xs] = touched[0] + 1
    elif len(lines):
        distance = _distance(lines, x.mean(), y.mean())
        # A dot or an accent may stand well above its line. A whole letter that far off is another line's.
        if distance.min() > (0.55 if len(mark) > 0.55 * size else 0.95) * size:
            return False
        owner[ys, xs] = distance.argmin() + 1
    return bool(len(lines))


def _is_within_a_line(lines: NDArray[np.float64], x: float, y: float, size: float) -> bool:
    return bool(((lines[:, 0] < x) & (x < lines[:, 1]) & (_distance(lines, x, y) < size)).any())


def _distance(
    lines: NDArray[np.float64], x: NDArray[np.intp] | float, y: NDArray[np.intp] | float, along: float = 0.45
) -> NDArray[np.float64]:
    """From the point to each line's middle. Distance beyond a line's ends is weighted by `along`."""
    left, right, middle, slope = lines.T
    beyond = np.maximum(np.maximum(left - x, x - right), 0)
    return np.asarray(np.hypot(along * beyond, middle + slope * (x - (left + right) / 2) - y))


def _runs_of(number: int, line: NDArray[np.float64], owner: NDArray[np.int32], size: float) -> list[Run]:
    """The ink that the line with this label owns, parted at its wide gaps."""
    left, right, middle, slope = map(float, line)
    reach = 2.5 * size + abs(slope) * (right - left)
    x0 = max(int(left - 4 * size), 0)
    window = owner[max(int(middle - reach), 0) : int(middle + reach), x0 : int(right + 4 * size)]
    inked = np.flatnonzero((window == number).any(axis=0)) + x0
    whole = Run("", left, middle - 0.75 * size, right, middle + 0.75 * size, (number,), slope)
    parts = np.split(inked, np.flatnonzero(np.diff(inked) > RUN_GAP * size) + 1)
    return [whole.between(part[0], part[-1] + 1) for part in parts if len(part) > 1]


def _merged(runs: list[Run], size: float) -> list[Run]:
    """Join neighbours on a row that only a word gap parts."""
    merged = []
    for row in text_pieces.rows(runs):
        groups = [[row[0]]]
        for run in row[1:]:
            if run.left - max(other.right for other in groups[-1]) < RUN_GAP * size:
                groups[-1].append(run)
            else:
                groups.append([run])
        merged += [_as_one(group, size) for group in groups]
    return merged


def _as_one(runs: list[Run], size: float) -> Run:
    """One run for several, on the line that fits their middles best."""
    if len(runs) == 1:
        return runs[0]
    left, right = runs[0].left, max(run.right for run in runs)
    points = np.array([(x, run.middle_at(x), run.right - run.left) for run in runs for x in (run.left, run.right)])
    x, y, weights = points[:, 0] - (left + right) / 2, points[:, 1], np.sqrt(points[:, 2])
    slope, middle = np.polyfit(x, y, 1, w=weights) if right - left > 5 * size else (0, np.average(y, weights=weights))
    owners = tuple(owner for run in runs for owner in run.owners)
    detected = any(run.detected for run in runs)
    return Run("", left, middle - 0.75 * size, right, middle + 0.75 * size, owners, float(slope), detected)
