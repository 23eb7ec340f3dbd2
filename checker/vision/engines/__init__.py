"""The OCR engines, and the models that all of them share."""

from collections.abc import Callable
from functools import cache

from checker.vision.engines.base import STRIP_HEIGHT, Engine, Recognised
from checker.vision.engines.ppocr import PpOcr
from checker.vision.engines.tesseract import Tesseract

__all__ = ["STRIP_HEIGHT", "Engine", "Recognised", "engine_named"]
_ENGINES: dict[str, Callable[[], Engine]] = {"ppocr": PpOcr, "tesseract": Tesseract}


@cache
def engine_named(name: str) -> Engine:
    return _ENGINES[name]()
