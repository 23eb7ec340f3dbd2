"""The thin cores that the detector marks along lines of writing: roughly in a whole photo, or closely on a page."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.engines.detector import THRESHOLD, text_cores, text_likelihood
from checker.vision.images import Gray
from checker.vision.page.region import Points
from checker.vision.pixels import Mask, components, full_contrast, rescaled

SCALE, CLOSER_SCALE = 0.5, 0.72  # at which the detector sees the page
CERTAIN = 0.9  # a likelihood
HESITANT = 0.29  # if more than this share of the cores' pixels is uncertain, the detector looks again, closer
SMALLEST_PART, LEAST_OVERLAP = 60, 12  # pixels
FIRST_LOOK_PIXELS = 750_000
CLOSER_LOOK_PIXELS = 2_400_000


@dataclass(frozen=True)
class Cores:
    """The detector's cores, each as a straight stroke, in pixels."""

    ends: Points  # [line, 2, 2]
    thickness: NDArray[np.float64]

    @cached_property
    def length(self) -> NDArray[np.float64]:
        return np.asarray(np.linalg.norm(self.ends[:, 1] - self.ends[:, 0], axis=1))

    @property
    def long(self) -> NDArray[np.bool_]:
        """Which are long enough to show their direction."""
        return self.length > 3 * self.thickness

    @cached_property
    def along(self) -> Points:
        """Nine points spread along each core: [line, point, 2]."""
        shares = np.linspace(0.05, 0.95, 9)[:, None]
        return np.asarray(self.ends[:, :1] * (1 - shares) + self.ends[:, 1:] * shares)

    def __add__(self, other: "Cores") -> "Cores":
        return Cores(np.vstack([self.ends, other.ends]), np.r_[self.thickness, other.thickness])

    def where(self, chosen: NDArray[np.bool_]) -> "Cores":
        return Cores(self.ends[chosen], self.thickness[chosen])


def first_look(image: Gray) -> Cores:
    """The cores of a whole photo, from a reduced copy. If that shows few, a larger copy is tried."""
    cores = _cores_at(image, FIRST_LOOK_PIXELS)
    if cores.long.sum() < 3 and image.size > FIRST_LOOK_PIXELS:
        return _cores_at(image, CLOSER_LOOK_PIXELS)
    return cores


def _cores_at(image: Gray, pixels: int) -> Cores:
    scale = min((pixels / image.size) ** 0.5, 2)
    cores = strokes_of(text_cores(full_contrast(rescaled(image, scale)), 1))
    return Cores(cores.ends / scale, cores.thickness / scale)


def strokes_of(cores: NDArray[np.bool_]) -> Cores:
    """Fit a straight stroke to each patch of the detector's mask."""
    contours, _ = cv2.findContours(cores.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    ends, thickness = [], []
    for contour in contours:
        if len(contour) < 10:
            continue
        points = contour[:, 0].astype(np.float64)
        centre = points.mean(axis=0)
        offsets = points - centre
        direction = np.linalg.eigh(offsets.T @ offsets)[1][:, 1]
        along = offsets @ direction
        first, last = along.min(), along.max()
        ends.append((centre + first * direction, centre + last * direction))
        thickness.append(cv2.contourArea(contour) / (last - first) + 1)
    return Cores(np.array(ends).reshape(-1, 2, 2), np.array(thickness))


def find_cores(image: Gray, usable: Mask) -> Mask:
    """A mask of the cores among the `usable` pixels of an upright page, with lines that run together parted."""
    image = full_contrast(image)
    likelihood = text_likelihood(image, SCALE) * usable
    if np.count_nonzero(likelihood >= CERTAIN) < (1 - HESITANT) * np.count_nonzero(likelihood > THRESHOLD):
        likelihood = text_likelihood(image, CLOSER_SCALE) * usable
    cores = likelihood > THRESHOLD
    labels, stats = components(cores)
    for label, (x, y, width, height, _) in enumerate(stats[1:], 1):
        window = np.s_[y : y + height, x : x + width]
        core = labels[window] == label
        # In a crowded hand two lines run together, and only their most certain parts stay apart.
        for least in (0.6, CERTAIN, 0.98):
            certain = core & (likelihood[window] > least)
            if _holds_two_lines(certain):
                cores[window] &= certain | ~core
                break
    return np.asarray(cores)


def _holds_two_lines(mask: Mask) -> bool:
    """Whether two parts of the mask lie one above the other."""
    # A quick test first: a column that crosses two parts has two upper edges.
    if np.count_nonzero((mask[1:] > mask[:-1]).sum(axis=0) + mask[0] > 1) <= LEAST_OVERLAP:
        return False
    _, stats = components(mask)
    spans = [(x, x + width) for x, _, width, _, area in stats[1:].tolist() if area > SMALLEST_PART]
    return any(min(a[1], b[1]) - max(a[0], b[0]) > LEAST_OVERLAP for a, b in combinations(spans, 2))
