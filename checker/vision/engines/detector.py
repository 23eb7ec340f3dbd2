"""Where the writing is. PP-OCRv6's detector marks a thin core along each line, for every engine."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.engines.runtime import open_model, run_ppocr
from checker.vision.images import Gray
from checker.vision.pixels import rescaled

MAX_PIXELS = 2_400_000
THRESHOLD = 0.3  # the likelihood above which a pixel is on a core
_STEP = 32  # the model's sides are multiples of this


@cache
def _session() -> Any:
    return open_model("detector")


def text_cores(image: Gray, scale: float) -> NDArray[np.bool_]:
    """A mask of the cores, of the image's size. The detector sees the image scaled by about `scale`."""
    return np.asarray(text_likelihood(image, scale) > THRESHOLD)


def text_likelihood(image: Gray, scale: float) -> NDArray[np.float32]:
    """For each pixel, the probability that it is on a core. `scale` is as for `text_cores`."""
    scale = min(scale, (MAX_PIXELS / image.size) ** 0.5)
    likelihood = run_ppocr(_session(), rescaled(image, scale, _STEP))[0]
    return np.asarray(cv2.resize(likelihood, image.shape[::-1], interpolation=cv2.INTER_LINEAR), np.float32)
