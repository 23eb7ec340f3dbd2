"""The thin cores that the detector marks along the lines of an upright page."""

from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.engines.detector import THRESHOLD, text_likelihood
from checker.vision.images import Gray
from checker.vision.page.ink import Mask

SCALE, CLOSER_SCALE = 0.5, 0.72
CERTAIN = 0.9
HESITANT = 0.29  # the share of uncertain core from which the detector looks again, closer
SMALLEST_PART = 60  # pixels


def find_cores(image: Gray, usable: Mask) -> Mask:
    image = np.asarray(cv2.normalize(image, image.copy(), 0, 255, cv2.NORM_MINMAX), np.uint8)
    likelihood = text_likelihood(image, SCALE) * usable
    if ((likelihood > THRESHOLD) & (likelihood < CERTAIN)).sum() > HESITANT * (likelihood > THRESHOLD).sum():
        likelihood = text_likelihood(image, CLOSER_SCALE) * usable
    cores = likelihood > THRESHOLD
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cores.astype(np.uint8))
    for label in range(1, count):
        x, y, width, height, _ = stats[label]
        window = np.s_[y : y + height, x : x + width]
        own = labels[window] == label
        # In a crowded hand two lines run together, and only their most certain parts stay apart.
        parts = (own & (likelihood[window] > least) for least in (0.6, CERTAIN, 0.98))
        if (parted := next(filter(_holds_two_lines, parts), None)) is not None:
            cores[window] &= parted | ~own
    return np.asarray(cores)


def _holds_two_lines(mask: NDArray[np.bool_]) -> bool:
    _, _, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    spans = [(x, x + width) for x, _, width, _, area in stats[1:].tolist() if area > SMALLEST_PART]
    return any(min(a[1], b[1]) - max(a[0], b[0]) > 12 for a, b in combinations(spans, 2))
