"""A writer's misreadings repeat. The lines that are plain enough teach them, for the lines that are not."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from checker.matching.photos.cards import Named
from checker.matching.photos.slices import evidence_of
from checker.model.lattice import INDEX, LookAlikes

FEWEST_LINES = 2
FULL_HABIT = 0.25  # a character that is misread this often is as likely to be meant as the one that was read


class Habits:
    def __init__(self, lines: Sequence[Named]) -> None:
        self.taught = {item: _slips(item) for item in lines if _teaches(item)}

    def apart_from(self, line: Named) -> LookAlikes:
        """No line may vouch for itself."""
        others = {item: slips for item, slips in self.taught.items() if item is not line}
        slips = Counter(slip for own in others.values() for slip in own)
        chances = Counter(character for item in others for character in set(item.matched))
        return {
            slip: min(lines / chances[slip[1]] / FULL_HABIT, 1)
            for slip, lines in slips.items()
            if lines >= FEWEST_LINES
        }


def _teaches(item: Named) -> bool:
    limits = evidence_of(item.line).calibration
    return bool(item.matched) and (item.fit is None or item.fit.gap >= limits.name_gap)


def _slips(item: Named) -> set[tuple[str, str]]:
    """Each character that was read for another, with that other."""
    slips = set()
    for lattice in evidence_of(item.line).lattices:
        read = lattice.best_key()
        for step in Levenshtein.opcodes(read, item.matched):
            if step.tag == "replace" and step.dest_start > 0:  # the first may be the count's
                slips |= set(zip(read[step.src_start : step.src_end], item.matched[step.dest_start :], strict=False))
    return {slip for slip in slips if slip[1] in INDEX}
