"""Learn a writer's repeated misreadings from the lines that matched well, to help with those that did not."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from checker.matching.photos.cards import NamedLine
from checker.matching.photos.slices import evidence_of
from checker.model.lattice import INDEX, LookAlikes

FEWEST_LINES = 2
FULL_HABIT = 0.25  # a character that is misread this often is as likely to be meant as the one that was read


class Habits:
    """The misread characters of one page, by the line that showed them."""

    def __init__(self, lines: Sequence[NamedLine]) -> None:
        self.taught = {named: _slips(named) for named in lines if _teaches(named)}

    def apart_from(self, line: NamedLine) -> LookAlikes:
        """The look-alikes that the other lines show. A line may not vouch for itself."""
        others = {named: slips for named, slips in self.taught.items() if named is not line}
        slips = Counter(slip for line_slips in others.values() for slip in line_slips)
        chances = Counter(character for named in others for character in set(named.matched))
        return {
            slip: min(lines / chances[slip[1]] / FULL_HABIT, 1)
            for slip, lines in slips.items()
            if lines >= FEWEST_LINES
        }


def _teaches(named: NamedLine) -> bool:
    limits = evidence_of(named.line).calibration
    return bool(named.matched) and (named.fit is None or named.fit.gap >= limits.name_gap)


def _slips(named: NamedLine) -> set[tuple[str, str]]:
    """Each pair of a character that was read and the one that was meant."""
    slips = set()
    for lattice in evidence_of(named.line).lattices:
        read = lattice.best_key()
        for step in Levenshtein.opcodes(read, named.matched):
            if step.tag == "replace" and step.dest_start > 0:  # the first may be the count's
                slips |= set(zip(read[step.src_start : step.src_end], named.matched[step.dest_start :], strict=False))
    return {slip for slip in slips if slip[1] in INDEX}
