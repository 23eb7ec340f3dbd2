"""All that a picture shows of one line, beyond its likeliest text.

Lengths are in capital heights: the height of a capital letter in that writing. A place is a distance along the line,
measured with its wide gaps closed up.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from checker.model.calibration import Calibration, CountFit, NameFit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from checker.model.lattice import Lattice

Point = tuple[float, float]
# Corners in the picture's pixels, from the top left of the writing and clockwise, whichever way up the picture is.
Box = tuple[Point, ...]
NO_DIGIT, ALTERED = 10, 11  # the digit model's classes after 0 to 9: not a digit, and written over
CUT_OFF_WITHIN, NEAR_THE_EDGE = 0.15, 1.2  # capital heights from the picture's edge
UNTIDY_LENGTH = 1.8  # capital heights that may be crossed out


@dataclass(frozen=True, eq=False)
class Mark:
    """Ink with a gap on each side: a letter, a digit, or a word in joined-up writing."""

    start: float  # a place, as `end` is
    end: float
    height: float
    gap: float  # the blank before it, as wide as it is on the paper
    box: Box
    on_page: tuple[float, float, float]  # its left, right and middle on the upright page, in capital heights
    to_edge: float  # its distance from the picture's edge
    # These two are there only where a count could stand.
    digits: "NDArray[np.float32] | None" = None  # the log probability of each digit, NO_DIGIT and ALTERED
    look: "NDArray[np.float32] | None" = None  # its shape: the dot product of two is their likeness, up to 1

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def width(self) -> float:
        return self.end - self.start

    def is_digit(self, least: float) -> bool:
        """Whether one of the digits 1 to 9 has a log probability above `least`."""
        return self.digits is not None and bool(self.digits[1:NO_DIGIT].max() > least)


@dataclass(frozen=True)
class Crossing:
    """A stretch of the line that may be crossed out."""

    start: float
    end: float
    probability: float


@dataclass(frozen=True)
class Evidence:
    """What the vision stages pass to matching with each line."""

    calibration: Calibration  # of the engine that read it
    confidence: float = 0  # of its weakest character
    lattices: "tuple[Lattice, ...]" = ()  # one for each time that the line was read
    places: tuple[float, ...] = ()  # of each character of the line's text
    marks: tuple[Mark, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    printed: bool = False  # the whole list reads as cleanly as only print does
    count_column: float | None = None  # the place where a form's count cell ends; 0 if the cell is empty
    count_unclear: str | None = None  # why its count cannot be sure however it reads
    ticked: tuple[str, ...] = ()  # the rarities whose boxes are marked, the most inked first
    ticks_clear: bool = True  # at most one box is marked, and that one firmly
    in_margin: bool = False  # it stands outside a form's tables, or runs across the other lines
    doubt: str | None = None  # why it cannot be sure however it reads, as the end of "The line ..."
    # Matching adds these two.
    name_fit: NameFit | None = field(default=None, compare=False)
    count_fit: CountFit | None = field(default=None, compare=False)

    @property
    def cut_off(self) -> bool:
        """Whether the writing touches the picture's edge."""
        return any(mark.to_edge < CUT_OFF_WITHIN for mark in self._writing())

    @property
    def is_untidy(self) -> bool:
        """Whether it looks crossed out enough that no fault may rest on it, though too little to ask about."""
        least = self.calibration.may_be_struck_probability
        return sum(part.end - part.start for part in self.crossings if part.probability > least) > UNTIDY_LENGTH

    @property
    def near_the_edge(self) -> bool:
        return any(mark.to_edge < NEAR_THE_EDGE for mark in self._writing())

    def _writing(self) -> list[Mark]:
        """The marks that are surely writing: no dots, and no small lone marks, which may be the paper's rim."""
        tall = [mark for mark in self.marks if mark.height > 0.35]
        close = [pair for pair in pairwise(tall) if pair[1].on_page[0] - pair[0].on_page[1] < 1.5]
        return [*(mark for pair in close for mark in pair), *(mark for mark in tall if mark.width > 1.5)]
