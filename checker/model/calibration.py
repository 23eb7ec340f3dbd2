"""How well a reading must fit the ink to be sure. Each OCR engine has its own values, in vision/engines/thresholds.

Gaps and misfits are differences in log likelihood: a character that the recogniser surely disagrees on costs about 9.
A misfit is how much worse a text fits than the recogniser's own string, and a gap is its lead over the runner-up.
A sure reading needs both a small misfit and a wide gap, since a gap alone accepts cards that the catalogue lacks.
"""

from dataclasses import dataclass
from math import inf

SHORTEST_NAME = 3  # letters; any scrawl fits a shorter one
LETTERS_WITH_NO_SLACK = 2  # so that a short name must be read almost exactly


@dataclass(frozen=True)
class NameFit:
    """How well the best catalogue name fits a line."""

    letters: int  # of the name, and of the print or rarity that was matched after it
    misfit: float
    gap: float  # to the next name
    outvoted: float = 0  # how much better another name fits the letters, where set and number decided


@dataclass(frozen=True)
class CountFit:
    """How well the best number fits a line's count. A shape is a group of counts on the page that look alike."""

    misfit: float  # of this mark
    own_gap: float  # to the next count, on this mark alone
    shape_gap: float  # the same over the marks of its shape
    altered: float = 0  # the probability that it is written over
    alone: bool = False  # no other count looks like it
    often_mistaken: bool = False  # a handwritten 7 or 9, which is how some people write a 1 or a 4


@dataclass(frozen=True)
class Calibration:
    """One engine's thresholds. An engine without character probabilities sets only the first five."""

    clean_confidence: float  # a line whose weakest character reaches this is taken as if it were typed
    struck_share: float  # of a line that must be crossed out for it not to count
    struck_probability: float  # from the strike model: above this, ink is crossed out
    may_be_struck_probability: float  # above this, it may be
    crossed_part_probability: float  # above this, a single count or word is crossed out
    print_confidence: float = inf  # replaces clean_confidence on a printed page of a game with no catalogue
    name_gap: float = inf  # this and the next two bound the NameFit of a sure name
    name_misfit: float = 0  # for each letter
    name_outvoted: float = 0
    firm_name_gap: float = inf  # a sure name must meet these two as well before a fault may rest on it
    firm_name_misfit: float = 0
    recognised_misfit: float = 0  # for each letter; beyond this the line is not taken to show a card's name
    uncounted_misfit: float = 0  # the same for a line that lacks the count that its game needs
    number_gap: float = inf  # by which the card's own number must beat all others
    set_gap: float = inf  # the same for its set
    as_written_gap: float = inf  # a print that reads this much better than the card's own is reported as written
    rarity_gap: float = inf  # and for a rarity
    count_misfit: float = 0  # this and the next five bound the CountFit of a sure count
    count_own_gap: float = inf
    count_shape_gap: float = inf
    count_lone_gap: float = inf  # replaces count_shape_gap for a count that is like no other
    count_mistakable_gap: float = inf  # and for one that is often mistaken
    count_altered: float = 0
    count_ruled_out: float = inf  # a rival number that trails by less is kept as an alternative
    same_shape: float = inf  # the likeness at which two marks are one shape
    known_digit: float = inf  # the likeness at which a digit of a collector number speaks for a count

    def name_doubts(self, fit: NameFit) -> list[str]:
        """Why the name is not sure; nothing if it is."""
        allowed = self.name_misfit * (fit.letters - LETTERS_WITH_NO_SLACK)
        return _failed(
            (fit.letters < SHORTEST_NAME, "the name is too short to tell"),
            (fit.misfit > allowed, f"the name's misfit is {fit.misfit:.1f}, over {allowed:.1f}"),
            (fit.gap < self.name_gap, f"the name leads by {fit.gap:.1f}, under {self.name_gap:g}"),
            (fit.outvoted > self.name_outvoted, "another name fits the letters better than the one of this print"),
        )

    def count_doubts(self, fit: CountFit) -> list[str]:
        """Why the count is not sure; nothing if it is."""
        needed = self.count_lone_gap if fit.alone else self.count_shape_gap
        needed = self.count_mistakable_gap if fit.often_mistaken else needed
        return _failed(
            (fit.misfit > self.count_misfit, f"the count's misfit is {fit.misfit:.1f}, over {self.count_misfit:g}"),
            (fit.own_gap < self.count_own_gap, f"the count leads by {fit.own_gap:.1f}, under {self.count_own_gap:g}"),
            (fit.shape_gap < needed, f"the count's shape leads by {fit.shape_gap:.1f}, under {needed:g}"),
            (fit.altered > self.count_altered, f"the count is written over, with probability {fit.altered:.2f}"),
        )

    def is_firm(self, fit: NameFit) -> bool:
        """Whether the name fits so well that a deck may be called illegal on it."""
        return fit.misfit <= self.firm_name_misfit * fit.letters and fit.gap >= self.firm_name_gap

    def is_recognised(self, fit: NameFit, has_count: bool, needs_count: bool) -> bool:
        """Whether the line shows a card's name, if not surely which. `needs_count`: the game's lines have counts."""
        if has_count:
            allowed = self.recognised_misfit * fit.letters
        else:
            per_letter = self.uncounted_misfit if needs_count else self.recognised_misfit
            allowed = 1 + per_letter * (fit.letters - SHORTEST_NAME)
        return fit.letters >= SHORTEST_NAME and fit.misfit <= allowed


def _failed(*tests: tuple[bool, str]) -> list[str]:
    return [reason for failed, reason in tests if failed]
