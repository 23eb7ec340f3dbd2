"""What every OCR engine does: it turns strips that hold one line of dark writing into text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from checker.lattice import Lattice
from checker.vision.images import Gray

STRIP_HEIGHT = 48


@dataclass(frozen=True)
class Recognised:
    text: str
    confidence: float  # of the weakest letter or digit
    mean_confidence: float
    places: tuple[float, ...] = ()  # of each character, as a share of the strip's width
    lattice: Lattice | None = None


class Engine(Protocol):
    def read(self, strips: Sequence[Gray]) -> list[Recognised]: ...
