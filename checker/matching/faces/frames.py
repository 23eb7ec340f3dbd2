"""Places on a card, measured from one line of its print. A point is a complex number: x + yj, with y downward."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from checker.model import Box, PrintedLine
from checker.model.lattice import Floats, Scorer

BoxReader = Callable[[Sequence[Box]], list[PrintedLine]]  # reads one line of print in each of these boxes of the photo


@dataclass(frozen=True)
class Frame:
    """Coordinates that lie with a card. `origin` and `unit` are in the photo's pixels."""

    origin: complex
    unit: complex  # one step to the right, as the card lies

    @classmethod
    def of(cls, line: PrintedLine, heights: float = 1, origin: complex | None = None) -> "Frame":
        """A frame along the line whose unit is this many of its `heights`. `origin` defaults to its left end."""
        return cls(line.start if origin is None else origin, line.along / abs(line.along) * line.height * heights)

    def place(self, point: complex) -> complex:
        """A point of the photo in this frame's units."""
        return (point - self.origin) / self.unit

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """A rectangle of this frame as a box in the photo."""
        corners = (complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom))
        return tuple((point.real, point.imag) for point in (self.origin + corner * self.unit for corner in corners))

    def runs_with(self, line: PrintedLine) -> bool:
        """Whether the line points the same way, within about 30 degrees."""
        turn = line.along / self.unit
        return turn.real > 0.85 * abs(turn)


def anywhere_in(lines: Sequence[PrintedLine], keys: Sequence[str]) -> Floats:
    """The log likelihood that each key stands somewhere in one of the lines: 0 at best."""
    best = np.full(len(keys), -100.0)
    for line in lines:
        if keys and line.lattice:
            scorer = Scorer([line.lattice])
            within = scorer.extend(scorer.skip(scorer.start(), 1), keys, spaced=False)
            best = np.maximum(best, scorer.scores(scorer.skip(within, 1)))
    return best
