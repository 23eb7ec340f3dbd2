"""The OpenCV calls that every stage makes. Lengths are in pixels, and a `height` defaults to the `width`."""

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.images import Gray

Mask = NDArray[np.bool_]


def block(width: float, height: float | None = None) -> NDArray[np.uint8]:
    """A rectangular kernel for morphology, with its sides made odd."""
    return np.ones((int(width if height is None else height) | 1, int(width) | 1), np.uint8)


def dilated(mask: Mask, width: float, height: float | None = None) -> Mask:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), block(width, height)) > 0)


def eroded(mask: Mask, width: float) -> Mask:
    return np.asarray(cv2.erode(mask.astype(np.uint8), block(width)) > 0)


def opened(mask: Mask, width: float, height: float | None = None) -> Mask:
    """The mask without its parts that are smaller than the block."""
    return np.asarray(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, block(width, height)) > 0)


def closed(mask: Mask, width: float, height: float | None = None) -> Mask:
    """The mask with its gaps filled where they are smaller than the block."""
    return np.asarray(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, block(width, height)) > 0)


def full_contrast(image: Gray) -> Gray:
    """A copy whose darkest pixel is 0 and whose lightest is 255."""
    return np.asarray(cv2.normalize(image, image.copy(), 0, 255, cv2.NORM_MINMAX), np.uint8)


def rescaled(image: Gray, scale: float, multiple_of: int = 1) -> Gray:
    """The image times `scale`, with each side rounded to a multiple of `multiple_of`."""
    sides = [max(round(side * scale / multiple_of), 1) * multiple_of for side in image.shape[::-1]]
    return np.asarray(cv2.resize(image, sides, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC))
