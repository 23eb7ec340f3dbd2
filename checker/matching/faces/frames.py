"""Places on a card, measured from one line of its print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from checker.model import Box, PrintedLine
from checker.model.lattice import Floats, Scorer

Look = Callable[[Sequence[Box]], list[PrintedLine]]  # reads these parts of the photo


@dataclass(frozen=True)
class Frame:
    origin: complex
    unit: complex  # one step to the right, as the card lies

    @classmethod
    def of(cls, words: PrintedLine, heights: float = 1, origin: complex | None = None) -> "Frame":
        """From the line's left end, in steps of this many of its heights."""
        return cls(words.start if origin is None else origin, words.along / abs(words.along) * words.height * heights)

    def place(self, point: complex) -> complex:
        """Right is real and down is imaginary."""
        return (point - self.origin) / self.unit

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        corners = (complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom))
        return tuple((point.real, point.imag) for point in (self.origin + corner * self.unit for corner in corners))

    def runs_with(self, words: PrintedLine) -> bool:
        turn = words.along / self.unit
        return turn.real > 0.85 * abs(turn)


def anywhere_in(lines: Sequence[PrintedLine], keys: Sequence[str]) -> Floats:
    """How well each key fits some part of one of the lines: 0 at best."""
    best = np.full(len(keys), -100.0)
    for line in lines if keys else ():
        if line.lattice:
            scorer = Scorer([line.lattice])
            within = scorer.extend(scorer.skip(scorer.start(), 1), keys, spaced=False)
            best = np.maximum(best, scorer.scores(scorer.skip(within, 1)))
    return best
