"""Cut the recogniser's 18,710 classes down to the Latin ones, and enough others to tell a scrawl by."""

from collections.abc import Sequence

import numpy as np
import onnxruntime

from checker.vision.engines.ppocr import folded_letter
from checker.vision.engines.runtime import run_ppocr
from checker.vision.images import Gray
from scripts.ocr_models.graphs import Layer, as_model

# With Latin classes alone, a scrawl or a line of Japanese would read as Latin letters, and with confidence.
OTHER_CLASSES = 1200


def cut_down(layers: Sequence[Layer], characters: Sequence[str], scrawls: Sequence[Gray]) -> list[str]:
    """Keep the Latin classes and those that the scrawls most read as, and return their characters."""
    session = onnxruntime.InferenceSession(as_model(layers).SerializeToString())
    # The root lets many small probabilities count, since a class that is often a runner-up stands in for many.
    use = sum(np.sqrt(run_ppocr(session, strip)).sum(axis=0) for strip in scrawls)
    latin = np.array([folded_letter(character) is not None for character in characters])
    kept = np.sort(np.argsort(-np.where(latin, np.inf, use))[: latin.sum() + OTHER_CLASSES])
    product, bias, _softmax = layers[-3:]
    product.inputs[1], bias.inputs[1] = product.inputs[1][:, kept], bias.inputs[1][kept]
    return [characters[index] for index in kept]
