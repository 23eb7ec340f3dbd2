"""What every OCR engine does: it turns strips that hold one line of dark writing into text."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from checker.model.calibration import Calibration
from checker.model.lattice import Lattice
from checker.vision.images import Gray

STRIP_HEIGHT = 48  # pixels
THRESHOLDS = Path(__file__).parent / "thresholds"


@dataclass(frozen=True)
class Recognised:
    """What an engine read in one strip."""

    text: str
    confidence: float  # of the weakest letter or digit
    mean_confidence: float
    places: tuple[float, ...] = ()  # of each character, as a share of the strip's width
    lattice: Lattice | None = None  # None from an engine without character probabilities


class Engine(Protocol):
    """An OCR engine. `read` gives one result for each strip, in order. So does `read_closely`, which may be slower."""

    calibration: Calibration

    def read(self, strips: Sequence[Gray]) -> list[Recognised]: ...

    def read_closely(self, strips: Sequence[Gray]) -> list[Recognised]: ...


def legibility(text: str, mean_confidence: float) -> float:
    """Roughly how many letters were read for sure. It tells which way up a line reads better."""
    return sum(map(str.isalpha, text)) * mean_confidence**4


def load_calibration(engine: str) -> Calibration:
    """The thresholds in thresholds/<engine>.toml."""
    thresholds = tomllib.loads((THRESHOLDS / f"{engine}.toml").read_text(encoding="utf-8"))
    return Calibration(**{name: threshold["value"] for name, threshold in thresholds.items()})
