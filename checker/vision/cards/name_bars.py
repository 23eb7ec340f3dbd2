"""Long dark bars, as VeeFriends cards have behind their names. The detector overlooks print that small."""

import cv2
import numpy as np

from checker.vision.images import Gray
from checker.vision.page import ink as inks
from checker.vision.pixels import closed

SEARCH_SIDE = 2000  # pixels on the long side of the picture in which bars are searched for
REACHES = (13, 29, 61)  # pixels; each finds the bars that are thinner than it
LENGTHS = (13, 32)  # the least and the most, in thicknesses
DARKNESS = (0.16, 0.28)  # thresholds to try, from 0 to 1


def dark_bars(gray: Gray) -> list[tuple[complex, complex, float]]:
    """Each bar's two ends, as x + yj, and its thickness, in pixels."""
    scale = min(SEARCH_SIDE / max(gray.shape), 2)
    small = np.asarray(cv2.resize(gray, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    bars: list[tuple[complex, complex, float]] = []
    for reach in REACHES:
        dark = inks.darkness(small, reach)
        for level in DARKNESS:
            mask = closed(dark > level, 3).astype(np.uint8)
            for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                (x, y), (across, along), angle = cv2.minAreaRect(contour)
                length, thickness = max(across, along), min(across, along)
                if thickness < 3.5 or not LENGTHS[0] < length / thickness < LENGTHS[1]:
                    continue
                centre = complex(x + 0.5, y + 0.5) / scale
                is_new = all(abs(centre - (start + end) / 2) > 2 * width for start, end, width in bars)
                if is_new and cv2.contourArea(contour) > 0.68 * length * thickness:
                    direction = np.radians(angle + 90 if along > across else angle)
                    half = complex(np.exp(1j * direction)) * length / 2 / scale
                    bars.append((centre - half, centre + half, thickness / scale))
    return bars
