"""Share a view's ink out among runs of writing, so that each can be cut out with no part of its neighbours."""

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
from checker.vision.page.ink import FAINT, FIRM, Ink, Mask

SIZE = 26  # about the height of a capital in the views that we make
ROOM_FOR_A_CHARACTER = 0.45  # in heights of a strip
# In capital heights.
RUN_GAP = 1.9
WORD_GAP = 0.6
PICTURE = 4.0
STRIP_MARGIN = 0.35


@dataclass(frozen=True)
class Run(Piece):
    """Writing with no wide gap in it. `top` and `bottom` lie evenly about its middle."""

    owners: tuple[int, ...] = ()  # its labels in Writing.owner
    slope: float = 0
    detected: bool = True  # false for ink that the detector did not take for text

    def middle_at(self, x: float) -> float:
        return self.middle + self.slope * (x - (self.left + self.right) / 2)

    def path(self) -> tuple[Ink, Ink]:
        """The x and y of its middle, for each column of its cut."""
        x = np.arange(int(self.left) - 2, int(self.right) + 3, dtype=np.float32)
        return x, np.asarray(self.middle + self.slope * (x - (self.left + self.right) / 2), np.float32)

    def between(self, left: float, right: float) -> "Run":
        shift = self.middle_at((left + right) / 2) - self.middle
        return replace(self, left=float(left), right=float(right), top=self.top + shift, bottom=self.bottom + shift)


@dataclass(frozen=True)
class Writing:
    ink: Ink
    owner: NDArray[np.int32]  # for each pixel of ink, whose it is; 0 for none
    runs: tuple[Run, ...]
    size: float
    image: Gray  # dark on light
    unclaimed: tuple[Piece, ...] = ()  # marks that are too small or too large for writing

    def cut(self, run: Run, reach: float = 1.35) -> Ink:
        """The run's own ink, levelled, to `reach` capital heights above and below its middle."""
        x, middle = run.path()
        half = round(reach * self.size)
        y = middle + np.arange(-half, half + 1, dtype=np.float32)[:, None]
        owners = self.owner[
            np.clip(y.round().astype(int), 0, len(self.owner) - 1), np.clip(x.astype(int), 0, self.owner.shape[1] - 1)
        ]
        own = np.isin(owners, run.owners)
        others = cv2.dilate(((owners > 0) & ~own).astype(np.uint8), inks.block(5, 5)) > 0
        near = cv2.dilate(own.astype(np.uint8), inks.block(0.5 * self.size, 0.5 * self.size)) > 0
        patch = cv2.remap(self.ink, np.tile(x, (len(y), 1)), y, cv2.INTER_LINEAR)
        return np.asarray(patch * (own | (near & ~others)), np.float32)

    def joined(self, runs: Sequence[Run]) -> Ink:
        """A row's runs side by side, with the wide gaps closed up."""
        cuts = [self.cut(run) for run in runs]
        gap = np.zeros((len(cuts[0]), round(WORD_GAP * self.size)), np.float32)
        return np.hstack([part for cut in cuts for part in (gap, cut)][1:])

    def origins(self, runs: Sequence[Run]) -> tuple[Ink, Ink]:
        """For each column of `joined`, the x and y on the page. A gap has what follows the run before it."""
        gap = np.arange(1, round(WORD_GAP * self.size) + 1, dtype=np.float32)
        paths = [np.array(run.path()) for run in runs]
        parts = [part for path in paths for part in (path, path[:, -1:] + np.array([gap, 0 * gap]))]
        xs, ys = np.hstack(parts[:-1]) if parts else np.zeros((2, 0), np.float32)
        return xs, ys

    def as_photographed(self, runs: Sequence[Run], text: str) -> Gray:
        """A strip like that of `joined`, but from the picture itself. Crowded `text` is stretched."""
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
        darkest = min(float(np.percentile(shade, 1)), 0.9)
        flat = (30 + 210 * np.clip((shade - darkest) / (1 - darkest), 0, 1)).astype(np.uint8)
        stretch = float(np.clip(ROOM_FOR_A_CHARACTER * len(text) * len(y) / len(xs), 1, 1.6))
        return np.asarray(cv2.resize(flat, None, fx=stretch, fy=1, interpolation=cv2.INTER_LINEAR), np.uint8)

    def split(self, run: Run, near: float, reach: float, least_gap: float) -> list[Run]:
        """The run in two, at its widest gap that ends within `reach` of `near`; or whole, if it has none."""
        gaps = [
            (end - start, run.left - 2 + start, run.left - 2 + end)
            for start, end in blank_spans(self.cut(run))
            if end - start >= least_gap and run.left - 2 + start < near + reach and run.left - 2 + end > near - reach
        ]
        if not gaps:
            return [run]
        _, start, end = max(gaps)
        return [run.between(run.left, start), run.between(end, run.right)]


def blank_spans(ink: Ink) -> list[tuple[int, int]]:
    """The gaps between inked columns."""
    inked = np.flatnonzero(ink.max(axis=0) > FAINT + 0.08)
    return [(int(inked[at]) + 1, int(inked[at + 1])) for at in np.flatnonzero(np.diff(inked) > 1)]


def to_strip(ink: Ink, size: float, padding: float = 0.4, stretch: float = 1.05) -> Gray:
    """Dark on light, trimmed and padded as the engines like it."""
    mass = np.cumsum(np.where(ink > FAINT, ink, 0).sum(axis=1))
    top, bottom = np.searchsorted(mass, [0.002 * mass[-1], 0.998 * mass[-1]]) if mass[-1] else (0, len(ink))
    pad = round(max(padding * size, (1.25 * size - (bottom - top)) / 2))
    padded = np.pad(ink[top : bottom + 1], ((pad, pad), (round(STRIP_MARGIN * size),) * 2))
    strip = (245 - 225 * np.clip(padded, 0, 1)).astype(np.uint8)
    return np.asarray(cv2.resize(strip, None, fx=stretch, fy=1, interpolation=cv2.INTER_LINEAR), np.uint8)


def find_writing(image: Gray, usable: Mask, any_polarity: bool = False, size: float | None = None) -> Writing:
    """`usable` marks the pixels that may hold writing."""
    cores = find_cores(image, usable)
    if any_polarity:
        image = inks.dark_on_light(image, cores, SIZE)
    ink = inks.find_ink(image, cores, SIZE) * usable
    count, marks, stats, _ = cv2.connectedComponentsWithStats((ink > FAINT).astype(np.uint8))
    marks = np.asarray(marks, np.int32)
    firm = np.bincount(marks[ink > FIRM], minlength=count)
    on_core = np.bincount(marks[cores], minlength=count) > 0
    border = cv2.dilate(np.pad(~usable, 1).astype(np.uint8), inks.block(5, 5))[1:-1, 1:-1] > 0
    on_border = np.bincount(marks[border], minlength=count) > 0.25 * stats[:, cv2.CC_STAT_AREA]
    heights = stats[1:, cv2.CC_STAT_HEIGHT][on_core[1:] & (firm[1:] > 8)]
    size = size or (float(np.clip(np.percentile(heights, 70), 0.55 * SIZE, 1.6 * SIZE)) if len(heights) else SIZE)
    lines, core_labels = _core_lines(_without_columns(cores, size), size)
    owner = np.zeros_like(marks)
    loose = []
    for label in np.flatnonzero(firm[1:] > 1) + 1:
        x, y, width, height, _ = stats[label]
        window = np.s_[y : y + height, x : x + width]
        own = marks[window] == label
        if on_border[label] and not on_core[label]:
            continue  # the rim of a scan
        if not on_core[label] and height < 0.25 * size and not _is_within_a_line(lines, x + width / 2, y, size):
            loose.append(label)  # what is left of a rule
        elif not _give(owner[window], own, (x, y), lines, np.unique(core_labels[window][own]), size):
            loose.append(label)
    runs = [run for at, line in enumerate(lines, 1) for run in _runs_of(at, line, owner, size)]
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
    """The detector takes a column of lone digits for a line that runs down the page."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cores.astype(np.uint8))
    width, height = stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]
    return np.asarray(cores & ~((height > 1.5 * size) & (height > 0.8 * width))[np.asarray(labels, np.int32)])


def letter_size(image: Gray) -> float | None:
    """The height of the taller letters in a patch that holds only writing, or None if it holds none."""
    dark = inks.darkness(image, 0.9 * SIZE)
    _, _, stats, _ = cv2.connectedComponentsWithStats((dark > max(0.4 * dark.max(), 0.12)).astype(np.uint8))
    marks = [(height, area) for _, _, _, height, area in stats[1:] if area > 10 and 3 < height < 2 * SIZE]
    if len(marks) < 4:
        return None
    heights, areas = np.array(marks).T
    # Crumbs of ruling may outnumber the letters, but they do not outweigh them.
    return float(np.percentile(heights[heights > 0.5 * np.median(np.repeat(heights, areas))], 70))


def _core_lines(cores: Mask, size: float) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """Each core's left, right, middle and slope; and the cores by number, from 1."""
    count, labels, stats, centres = cv2.connectedComponentsWithStats(cores.astype(np.uint8))
    lines = np.zeros((count - 1, 4))
    for label in range(1, count):
        x, y, width, height, _ = stats[label]
        ys, xs = np.nonzero(labels[y : y + height, x : x + width] == label)
        slope = float(np.clip(np.polyfit(xs, ys, 1)[0], -0.15, 0.15)) if width > 4 * size else 0
        lines[label - 1] = x, x + width, centres[label][1] + slope * (x + width / 2 - centres[label][0]), slope
    return lines, np.asarray(labels, np.int32)


def _give(
    owner: NDArray[np.int32],
    mark: Mask,
    corner: tuple[int, int],
    lines: NDArray[np.float64],
    touched: NDArray[np.int32],
    size: float,
) -> bool:
    """Give a connected mark to the line that it belongs to, if there is one."""
    ys, xs = np.nonzero(mark)
    x, y = xs + corner[0], ys + corner[1]
    touched = touched[touched > 0] - 1
    if (
        len(touched) and len(mark) > PICTURE * size
    ):  # of a picture or a long stroke, a line gets only what is in its way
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
    left, right, middle, slope = lines.T
    beyond = np.maximum(np.maximum(left - x, x - right), 0)
    return np.asarray(np.hypot(along * beyond, middle + slope * (x - (left + right) / 2) - y))


def _runs_of(number: int, line: NDArray[np.float64], owner: NDArray[np.int32], size: float) -> list[Run]:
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
    if len(runs) == 1:
        return runs[0]
    left, right = runs[0].left, max(run.right for run in runs)
    points = np.array([(x, run.middle_at(x), run.right - run.left) for run in runs for x in (run.left, run.right)])
    x, y, weights = points[:, 0] - (left + right) / 2, points[:, 1], np.sqrt(points[:, 2])
    slope, middle = np.polyfit(x, y, 1, w=weights) if right - left > 5 * size else (0, np.average(y, weights=weights))
    owners = tuple(owner for run in runs for owner in run.owners)
    detected = any(run.detected for run in runs)
    return Run("", left, middle - 0.75 * size, right, middle + 0.75 * size, owners, float(slope), detected)
