"""What every OCR engine does: it turns strips that hold one line of dark writing into text."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from checker.model.calibration import Calibration
from checker.model.lattice import Lattice
from checker.vision.images import Gray

STRIP_HEIGHT = 48
THRESHOLDS = Path(__file__).parent / "thresholds"


@dataclass(frozen=True)
class Recognised:
    text: str
    confidence: float  # of the weakest letter or digit
    mean_confidence: float
    places: tuple[float, ...] = ()  # of each character, as a share of the strip's width
    lattice: Lattice | None = None


class Engine(Protocol):
    calibration: Calibration

    def read(self, strips: Sequence[Gray]) -> list[Recognised]: ...


def load_calibration(engine: str) -> Calibration:
    thresholds = tomllib.loads((THRESHOLDS / f"{engine}.toml").read_text(encoding="utf-8"))
    return Calibration(**{name: threshold["value"] for name, threshold in thresholds.items()})
