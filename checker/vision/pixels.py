"""The OpenCV calls that every stage makes. Lengths are in pixels, and a `height` defaults to the `width`."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.images import Gray

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]
_FEW_PIXELS = 15_000


def block(width: float, height: float | None = None) -> NDArray[np.uint8]:
    """A rectangular kernel for morphology, with its sides made odd."""
    return np.ones((int(width if height is None else height) | 1, int(width) | 1), np.uint8)


def dilated(mask: Mask, width: float, height: float | None = None) -> Mask:
    return _morphed(mask, cv2.MORPH_DILATE, block(width, height))


def eroded(mask: Mask, width: float) -> Mask:
    return _morphed(mask, cv2.MORPH_ERODE, block(width))


def opened(mask: Mask, width: float, height: float | None = None) -> Mask:
    """The mask without its parts that are smaller than the block."""
    return _morphed(mask, cv2.MORPH_OPEN, block(width, height))


def closed(mask: Mask, width: float, height: float | None = None) -> Mask:
    """The mask with its gaps filled where they are smaller than the block."""
    return _morphed(mask, cv2.MORPH_CLOSE, block(width, height))


def _morphed(mask: Mask, operation: int, kernel: NDArray[np.uint8]) -> Mask:
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), operation, kernel)).view(bool)


def components(mask: Mask, connectivity: int = 8) -> tuple[Labels, NDArray[np.intp]]:
    """An image of the labels of the mask's connected parts; and the x, y, width, height and area of each label.

    Label 0 is the ground, and has only zeros.
    """
    if mask.size < _FEW_PIXELS:
        _, found, own, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=connectivity)
        own[0] = 0
        return np.asarray(found, np.int32), np.asarray(own, np.intp)
    # OpenCV's statistics visit every pixel, and take ten times as long as its labels. So they are worked
    # out here from the two ends of each horizontal stretch of the mask.
    count, found = cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)
    labels = np.asarray(found, np.int32)
    framed = cv2.copyMakeBorder(mask.view(np.uint8), 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel()
    steps = np.flatnonzero(framed[1:] != framed[:-1])
    (y, left), right = np.divmod(steps[::2], mask.shape[1] + 2), steps[1::2] % (mask.shape[1] + 2)
    owners, stats = labels[y, left], np.zeros((5, count), np.intp)
    stats[:2, 1:] = max(mask.shape)
    folds = np.minimum, np.minimum, np.maximum, np.maximum, np.add
    for fold, column, values in zip(folds, stats, (left, y, right, y + 1, right - left), strict=True):
        fold.at(column, owners, values)
    stats[2:4] -= stats[:2]
    return labels, stats.T


def percentile(values: NDArray[Any], percent: float) -> float:
    """The same as `np.percentile`, but several times as fast on the few pixels of a mark or a line."""
    ordered, place = np.sort(values, axis=None), (values.size - 1) * percent / 100
    below, above = float(ordered[int(place)]), float(ordered[min(int(place) + 1, values.size - 1)])
    return below + (above - below) * (place % 1)


def full_contrast(image: Gray) -> Gray:
    """A copy whose darkest pixel is 0 and whose lightest is 255."""
    return np.asarray(cv2.normalize(image, np.empty(image.shape, np.uint8), 0, 255, cv2.NORM_MINMAX), np.uint8)


def rescaled(image: Gray, scale: float, multiple_of: int = 1) -> Gray:
    """The image times `scale`, with each side rounded to a multiple of `multiple_of`."""
    width, height = (max(round(side * scale / multiple_of), 1) * multiple_of for side in image.shape[1::-1])
    return resized(image, width, height)


def resized(image: Gray, width: int, height: int) -> Gray:
    """The image at this size, averaged if that is smaller."""
    if width * height >= image.shape[0] * image.shape[1]:
        return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_CUBIC), np.uint8)
    # Halving is ten times as fast as any other shrinking.
    while image.shape[0] >= 2 * height and image.shape[1] >= 2 * width:
        even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
        image = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
