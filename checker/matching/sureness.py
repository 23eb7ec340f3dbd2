"""The one place that decides whether a reading from a picture is sure.

Gaps and misfits are differences in log likelihood: a character that the recogniser surely disagrees on costs about 9.
A reading must both fit the ink and beat its runner-up. A gap alone accepts cards that the catalogue lacks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

CLEAN_CONFIDENCE = 0.9  # of the weakest character, for a line to be taken as if it were typed
PRINT_CONFIDENCE = 0.7  # the same on a printed page, for a game with no catalogue to ask
TESSERACT_CONFIDENCE = 0.6  # of the weakest word

NAME_GAP = 6.0
NAME_MISFIT_PER_LETTER = 0.8
LETTERS_WITH_NO_SLACK = 2  # so that a short name must be read almost exactly
# Short of these, a sure name is still not enough to call a deck illegal on.
FIRM_NAME_GAP = 12.0
FIRM_MISFIT_PER_LETTER = 0.35
RECOGNISED_MISFIT_PER_LETTER = 2.2  # beyond this the best name is not even offered
PRINT_MAY_OUTVOTE = 2.0  # how much better another name may fit the letters when set and number agree

NUMBER_GAP = 0.0  # the card's own number must also be the best reading of the digits
SET_GAP = -2.0
AS_WRITTEN_GAP = 7.0  # a print that reads this much better than the card's own is reported as written
RARITY_GAP = 5.0

# For photos of cards.
TITLE_MISFIT_PER_LETTER = 1.5  # beyond this a line of print is not taken for a card's name
CLOSE_MISFIT_PER_LETTER = 1.0  # within this one more sign makes a name sure; beyond it, two are needed
TITLE_CONFIDENCE, LONG_TITLE = 0.8, 7  # a blur fits almost any short name
HEADING_CONFIDENCE = 0.62
CARD_NAME_GAP = 3.0
PRINT_GAP = 2.5
FOOTER_MISFIT = 8.0  # of number and set size, where the name is read too
LONE_FOOTER_MISFIT = 4.5
FOOTER_CARD_PIXELS = 330  # on a narrower card the foot cannot be read

COUNT_GAP = 2.0  # averaged over the readings of the count
COUNT_RULED_OUT = 5.0  # a sure count still carries any nearer rival, and no fault rests on it alone
COUNT_MISFIT = 4.0
COUNT_DISSENT = 2.5  # how much a crop may prefer another number; the line itself may not at all
# Many people close their 4 so that no reader can tell it from a 9.
ALIKE_BY_HAND = {9: 4}
FLAWLESS = 0.99  # the confidence at which such a digit is taken for print
# The most pen travel that one character takes, in its own heights.
TRAVEL = {"1": 2.8, "4": 2.9, "7": 2.8, "8": 3.9, "x": 2.2}
USUAL_TRAVEL = 3.4
MORE_THAN_PEERS = 1.2  # times the travel of the same count elsewhere in the same hand


@dataclass(frozen=True)
class NameFit:
    letters: int
    misfit: float
    gap: float
    outvoted: float = 0

    @property
    def sure(self) -> bool:
        fits = self.misfit <= NAME_MISFIT_PER_LETTER * (self.letters - LETTERS_WITH_NO_SLACK)
        return fits and self.gap >= NAME_GAP and self.outvoted <= PRINT_MAY_OUTVOTE and self.letters > 2

    @property
    def firm(self) -> bool:
        return self.misfit <= FIRM_MISFIT_PER_LETTER * self.letters and self.gap >= FIRM_NAME_GAP

    @property
    def close(self) -> bool:
        return self.misfit <= CLOSE_MISFIT_PER_LETTER * self.letters

    @property
    def on_a_card(self) -> bool:
        return self.misfit <= TITLE_MISFIT_PER_LETTER * self.letters

    @property
    def recognised(self) -> bool:
        return self.misfit <= RECOGNISED_MISFIT_PER_LETTER * self.letters and self.letters > 2


def count_is_sure(misfit: float, gap: float, dissent: float) -> bool:
    return misfit <= COUNT_MISFIT and gap >= COUNT_GAP and dissent <= COUNT_DISSENT


def is_overwritten(count_key: str, travel: float, same: Sequence[float], others: Sequence[float]) -> bool:
    """One digit on top of another may read clearly as either, but it has the strokes of both.

    `same` holds the travel of the same count on other lines, and `others` that of every count of its length.
    """
    if len(same) >= 2:
        return travel > MORE_THAN_PEERS * max(median(same), sorted(same)[-2]) and travel > max(same)
    if len(others) >= 5 and "8" not in count_key and travel > MORE_THAN_PEERS * sorted(others)[-2]:
        return True
    return travel > sum(TRAVEL.get(character, USUAL_TRAVEL) for character in count_key)
