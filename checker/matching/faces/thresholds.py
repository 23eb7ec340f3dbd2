"""When a reading of a card's face is sure. checker.model.calibration explains gaps and misfits.

All were set for PP-OCRv6, on photos like those under "Photos of cards" and "Photos of whole decks" in docs/figures.md.
"""

from checker.model.calibration import LETTERS_WITH_NO_SLACK, SHORTEST_NAME, NameFit

CLEAN_CONFIDENCE = 0.9  # of the weakest character
NAME_GAP, NAME_MISFIT_PER_LETTER = 6.0, 0.8
FIRM_NAME_GAP, FIRM_MISFIT_PER_LETTER = 12.0, 0.35
TITLE_MISFIT_PER_LETTER = 1.5  # beyond this a line of print is not taken for a card's name
CLOSE_MISFIT_PER_LETTER = 1.0  # within this one more sign makes a name sure; beyond it, two are needed
TITLE_CONFIDENCE, LONG_TITLE = 0.8, 7  # a title under both needs more signs: a blur fits any short name
HEADING_CONFIDENCE = 0.62  # the least at which an HP beside a name vouches for it
CARD_NAME_GAP = 3.0  # the lead of the best name, with all signs weighed
PRINT_GAP = 2.5  # the lead of the best print, with all signs weighed
FOOTER_MISFIT = 8.0  # of number and set size, where the name is read too
LONE_FOOTER_MISFIT = 4.5  # the same where it is not
FOOTER_CARD_PIXELS = 330  # on a narrower card the foot cannot be read


class TitleFit(NameFit):
    """A NameFit, judged by the thresholds for print on a card."""

    @property
    def sure(self) -> bool:
        fits = self.misfit <= NAME_MISFIT_PER_LETTER * (self.letters - LETTERS_WITH_NO_SLACK)
        return fits and self.gap >= NAME_GAP and self.letters >= SHORTEST_NAME

    @property
    def firm(self) -> bool:
        return self.misfit <= FIRM_MISFIT_PER_LETTER * self.letters and self.gap >= FIRM_NAME_GAP

    @property
    def close(self) -> bool:
        return self.misfit <= CLOSE_MISFIT_PER_LETTER * self.letters

    @property
    def on_a_card(self) -> bool:
        """Whether the line is near enough to a name to be taken for a card's title at all."""
        return self.misfit <= TITLE_MISFIT_PER_LETTER * self.letters
