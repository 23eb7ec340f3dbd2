"""The collector numbers of a list show how its writer forms each digit. A count that looks like one is that digit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Hamming

from checker.matching.photos.cards import NamedLine
from checker.matching.photos.count_votes import Votes
from checker.matching.photos.slices import evidence_of
from checker.model.calibration import Calibration
from checker.model.evidence import Mark
from checker.model.lattice import ALPHABET

REACH = 0.2  # capital heights by which the recogniser may misplace a character
WIDEST_DIGIT = 1.1  # against its height
LEAD = 0.04  # in likeness, over every mark that is known to be another digit
WORTH_OF_A_LINE = 3.5  # in log odds; no more than two lines count


@dataclass(frozen=True, eq=False)
class KnownDigit:
    digit: int
    look: NDArray[np.float32]  # as in Mark
    line: int  # the index of the line that it stands on


def known_digits(lines: Sequence[NamedLine]) -> list[KnownDigit]:
    """The digits in the collector numbers of the lines whose card is sure."""
    return [
        KnownDigit(digit, mark.look, index)
        for index, named in enumerate(lines)
        if named.matched and named.card.name_sure and named.card.number_written
        for digit, mark in _digits_of_the_number(named)
        if mark.look is not None
    ]


def _digits_of_the_number(named: NamedLine) -> Iterator[tuple[int, Mark]]:
    """Each digit of the card's number that has a mark to itself, with that mark."""
    evidence, number = evidence_of(named.line), named.card.number or ""
    if not number.isdigit() or not evidence.lattices:
        return
    lattice, written = evidence.lattices[0], f"{named.card.set or ''}{number}".lower()
    path = lattice.best_path()[-len(written) - 2 :]
    read = "".join(ALPHABET[character] for _, character in path)
    # A regulation mark may follow, so set and number are aligned wherever near the line's end they fit best.
    starts = range(len(read) - len(written), -1, -1)
    start = min(
        starts, key=lambda offset: Hamming.distance(read[offset : offset + len(written)], written), default=None
    )
    if start is None or Hamming.distance(read[start : start + len(written)], written) > len(written) / 2:
        return
    places = [float(lattice.places[frame]) for frame, _ in path[start + len(written) - len(number) :]][: len(number)]
    marks = [min(evidence.marks, key=lambda mark: abs(mark.middle - place)) for place in places]
    for digit, place, mark in zip(number, places, marks, strict=True):
        is_single = marks.count(mark) == 1 and mark.width < WIDEST_DIGIT * mark.height
        if is_single and mark.start - REACH < place < mark.end + REACH:
            yield int(digit), mark


def with_likeness(votes: Votes, known: Sequence[KnownDigit], limits: Calibration) -> Votes:
    """The votes, with more for the one digit that the mark looks like on other lines, if there is one."""
    if votes.digit is None or votes.digit.look is None or votes.best not in range(1, 10):
        return votes
    likeness = {other: float(votes.digit.look @ other.look) for other in known}
    nearest = max(likeness.values(), default=0)
    alike = [other for other in known if likeness[other] >= min(limits.known_digit, nearest - LEAD)]
    if nearest < limits.known_digit or len({other.digit for other in alike}) > 1:
        return votes
    scores = votes.scores.copy()
    scores[votes.numbers.index(alike[0].digit)] += min(len({other.line for other in alike}), 2) * WORTH_OF_A_LINE
    return replace(votes, scores=scores - max(scores.max() - votes.scores.max(), 0))
