"""The OCR engines, and the models that all of them share."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checker.vision.engines.base import Engine

# Each `--engine` with its class. They are named in text, so that knowing their names imports no OCR.
ENGINES = {"ppocr": "checker.vision.engines.ppocr:PpOcr", "tesseract": "checker.vision.engines.tesseract:Tesseract"}
DEFAULT_ENGINE = "ppocr"


@cache
def engine_named(name: str) -> "Engine":
    """The engine, whose models are loaded once in a process."""
    engine: Engine = resolve_name(ENGINES[name])()
    return engine
