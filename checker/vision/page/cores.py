"""The thin cores that the detector marks along the lines of an upright page."""

from itertools import combinations

import numpy as np

from checker.vision.engines.detector import THRESHOLD, text_likelihood
from checker.vision.images import Gray
from checker.vision.pixels import Mask, components, full_contrast

SCALE, CLOSER_SCALE = 0.5, 0.72  # at which the detector sees the page
CERTAIN = 0.9  # a likelihood
HESITANT = 0.29  # the share of uncertain core from which the detector looks again, closer
SMALLEST_PART, LEAST_OVERLAP = 60, 12  # pixels


def find_cores(image: Gray, usable: Mask) -> Mask:
    """A mask of the cores among the `usable` pixels, with lines that run together parted."""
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
    # Such parts have two upper edges in each column that they share, which is quicker to see than the parts are.
    if np.count_nonzero((mask[1:] > mask[:-1]).sum(axis=0) + mask[0] > 1) <= LEAST_OVERLAP:
        return False
    _, stats = components(mask)
    spans = [(x, x + width) for x, _, width, _, area in stats[1:].tolist() if area > SMALLEST_PART]
    return any(min(a[1], b[1]) - max(a[0], b[0]) > LEAST_OVERLAP for a, b in combinations(spans, 2))
