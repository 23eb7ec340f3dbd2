"""The one place that decides whether a reading from a picture is sure.

Gaps and misfits are differences in log likelihood: a character that the recogniser surely disagrees on costs about 9.
A reading must both fit the ink and beat its runner-up. A gap alone accepts cards that the catalogue lacks.
"""

from dataclasses import dataclass

from checker.model import Evidence

CLEAN_CONFIDENCE = 0.9  # of the weakest character, for a line to be taken as if it were typed
TESSERACT_CONFIDENCE = 0.6  # of the weakest word

NAME_GAP = 6.0
NAME_MISFIT = 1.0
NAME_MISFIT_PER_LETTER = 0.75
RECOGNISED_MISFIT_PER_LETTER = 2.2  # beyond this the best name is not even offered
PRINT_MAY_OUTVOTE = 2.0  # how much better another name may fit the letters when set and number agree

NUMBER_GAP = 0.0  # the card's own number must also be the best reading of the digits
SET_GAP = -2.0
AS_WRITTEN_GAP = 7.0  # a print that reads this much better than the card's own is reported as written
RARITY_GAP = 5.0

COUNT_GAP = 2.5  # averaged over the readings of the count
COUNT_RULED_OUT = 5.0  # a sure count still carries any nearer rival, and no fault rests on it alone
COUNT_MISFIT = 4.0
COUNT_DISSENT = 1.5  # how much one reading of a count may prefer another number
# Many people close their 4 so that no reader can tell it from a 9.
ALIKE_BY_HAND = {9: 4}
# The most pen travel that one character takes, in its own heights.
TRAVEL = {"1": 2.8, "4": 2.9, "7": 2.8, "8": 3.9, "x": 2.2}
USUAL_TRAVEL = 3.4


@dataclass(frozen=True)
class NameFit:
    letters: int
    misfit: float
    gap: float
    outvoted: float = 0

    @property
    def sure(self) -> bool:
        fits = self.misfit <= NAME_MISFIT + NAME_MISFIT_PER_LETTER * self.letters
        return fits and self.gap >= NAME_GAP and self.outvoted <= PRINT_MAY_OUTVOTE and self.letters > 2

    @property
    def recognised(self) -> bool:
        return self.misfit <= RECOGNISED_MISFIT_PER_LETTER * self.letters and self.letters > 2


def count_is_sure(misfit: float, gap: float, dissent: float) -> bool:
    return misfit <= COUNT_MISFIT and gap >= COUNT_GAP and dissent <= COUNT_DISSENT


def is_overwritten(count_key: str, evidence: Evidence) -> bool:
    """One digit on top of another may read clearly as either, but it has the strokes of both."""
    return not evidence.printed and evidence.count_travel > sum(TRAVEL.get(c, USUAL_TRAVEL) for c in count_key)
