"""Compare the counts of a picture with each other. Those that look alike are one shape, and are read together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from checker.calibration import Calibration, CountFit
from checker.evidence import Box
from checker.lattice import Floats
from checker.matching.photos.counts import Votes
from checker.matching.photos.slices import box_of

DIGITS = range(1, 10)
LOWEST = -12.0  # no one mark may rule a digit out for its whole shape
# What these may be in any hand: a continental 1 is like a 7 or a 4, and a closed 4 like a 9.
ALIKE_BY_HAND = {7: 1, 9: 4, 4: 1}


@dataclass(frozen=True)
class SeenCount:
    number: int | None  # None if the line has none
    others: tuple[int, ...]  # what else it could be, the likeliest first
    fit: CountFit
    shape: int  # the place of the first line that has it
    box: Box


def read_together(votes: Sequence[Votes], limits: Calibration, printed: bool) -> list[SeenCount]:
    seen: dict[int, SeenCount] = {}
    for members in _shapes(votes, limits):
        pooled = np.mean([_by_digit(votes[at]) for at in members], axis=0) if len(members) > 1 else None
        seen |= {at: _read(votes[at], pooled, len(members), members[0], limits, printed) for at in members}
    return [seen[at] for at in range(len(votes))]


def _by_digit(votes: Votes) -> Floats:
    scores = np.array([votes.scores[votes.numbers.index(digit)] for digit in DIGITS])
    return np.asarray(np.maximum(scores - scores.max(), LOWEST))


def _shapes(votes: Sequence[Votes], limits: Calibration) -> list[list[int]]:
    """The most alike groups are joined first, for as long as they are alike enough on average."""
    looks = {
        at: own.digit.look
        for at, own in enumerate(votes)
        if own.digit and own.digit.look is not None and own.best in DIGITS
    }
    groups = [[at] for at in looks]
    while len(groups) > 1:
        means = np.array([np.mean([looks[at] for at in group], axis=0) for group in groups])
        likeness = np.triu(means @ means.T, 1)
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        if likeness[one, other] < limits.same_shape:
            break
        groups[one] = sorted(groups[one] + groups.pop(other))
    return groups + [[at] for at in range(len(votes)) if at not in looks]


def _read(votes: Votes, pooled: Floats | None, size: int, shape: int, limits: Calibration, printed: bool) -> SeenCount:
    own = votes.scores
    together = own.copy()
    if pooled is not None:
        places = [votes.numbers.index(digit) for digit in DIGITS]
        together[places] = own[places].max() + (own[places] - own[places].max() + 2 * (pooled - pooled.max())) / 3
        together[places] += own[places].max() - together[places].max()
    best, *rivals = np.argsort(-together, kind="stable")
    number = votes.numbers[best]
    fit = CountFit(
        misfit=float(-own[best]),
        own_gap=float(own[best] - own[rivals].max(initial=-np.inf)),
        shape_gap=float(together[best] - together[rivals].max(initial=-np.inf)),
        altered=votes.altered,
    )
    near = [
        votes.numbers[at]
        for at in rivals
        if min(together[best] - together[at], own[best] - own[at]) < limits.count_ruled_out
    ]
    if not printed and number in ALIKE_BY_HAND:
        near.append(ALIKE_BY_HAND[number])
    return SeenCount(
        number,
        tuple(dict.fromkeys(filter(None, near)))[:3],
        fit,
        shape,
        box_of(votes.marks or ([votes.digit] if votes.digit else [])),
    )
