"""Where the writing is. PP-OCRv6's detector marks a thin core along each line, for every engine."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.engines.runtime import open_ppocr, run_ppocr
from checker.vision.images import Gray

MAX_PIXELS = 2_400_000
THRESHOLD = 0.3
_STEP = 32  # the model's sides are multiples of this


@cache
def _session() -> Any:
    return open_ppocr("PP-OCRv6_det_small.onnx")


def text_cores(image: Gray, scale: float) -> NDArray[np.bool_]:
    """A mask of the image's size. The detector looks at the image scaled by about `scale`."""
    return np.asarray(text_likelihood(image, scale) > THRESHOLD)


def text_likelihood(image: Gray, scale: float) -> NDArray[np.float32]:
    height, width = image.shape
    scale = min(scale, (MAX_PIXELS / image.size) ** 0.5)
    size = [max(round(side * scale / _STEP), 1) * _STEP for side in (width, height)]
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    likelihood = run_ppocr(_session(), np.asarray(small, np.uint8))[0]
    return np.asarray(cv2.resize(likelihood, (width, height), interpolation=cv2.INTER_LINEAR), np.float32)
