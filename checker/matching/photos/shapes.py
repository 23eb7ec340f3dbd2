"""Compare the counts of a picture with each other. Those that look alike are one shape, and are read together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from checker.matching.photos.count_votes import Votes
from checker.model.calibration import Calibration, CountFit
from checker.model.evidence import Box
from checker.model.lattice import Floats

DIGITS = range(1, 10)
MAX_RIVALS = 3
LOWEST = -12.0  # no one mark may rule a digit out for its whole shape
FOR_EACH_MORE, MOST_SUSPICION = 2.0, 9.0  # log odds
MOST_AGAINST_NO_COUNT = 3.0
# What these may be in any hand: a continental 1 is like a 7 or a 4, and a closed 4 like a 9.
ALIKE_BY_HAND = {7: 1, 9: 4, 4: 1}
OFTEN_MISTAKEN = (7, 9)


@dataclass(frozen=True)
class SeenCount:
    number: int | None  # None if the line has none
    others: tuple[int, ...]  # what else it could be, the likeliest first
    fit: CountFit
    shape: int  # the place of the first line that has it
    box: Box


def read_together(votes: Sequence[Votes], limits: Calibration, printed: bool) -> list[SeenCount]:
    seen: dict[int, SeenCount] = {}
    # Few lists have many sevens or nines. That decides what is offered first, and makes nothing sure.
    lines_with = Counter(own.best for own in votes)
    suspicion = {digit: 0 if printed else FOR_EACH_MORE * max(lines_with[digit] - 1, 0) for digit in OFTEN_MISTAKEN}
    for members in _shapes(votes, limits):
        alike = [votes[at] for at in members]
        for at in members:
            # Blur makes small printed digits look alike, but print has no habits of its own to misread.
            is_plain = printed and np.diff(np.sort(votes[at].scores)[-2:]).sum() > limits.count_lone_gap
            number, rivals, fit = _read(votes[at], [votes[at]] if is_plain else alike, suspicion, limits)
            fit = replace(fit, often_mistaken=not printed and number in OFTEN_MISTAKEN)
            if not printed and number in ALIKE_BY_HAND:
                rivals.append(ALIKE_BY_HAND[number])
            others = tuple(dict.fromkeys(filter(None, rivals)))[:MAX_RIVALS]
            seen[at] = SeenCount(number, others, fit, members[0], votes[at].box)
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


def _read(
    votes: Votes, shape: Sequence[Votes], suspicion: dict[int, float], limits: Calibration
) -> tuple[int | None, list[int | None], CountFit]:
    """The number, its near rivals, and how well it fits. `shape` holds these votes too."""
    own, together = votes.scores, _with_the_shape(votes, shape)
    against = np.array([min(suspicion.get(number or 0, 0), MOST_SUSPICION) for number in votes.numbers])
    # A mark may only seem to be of its shape, so the shape cannot choose what the mark rules out.
    is_ruled_out = own - against < (own - against).max() - limits.count_ruled_out
    best, *rivals = np.lexsort((against - together, is_ruled_out))
    # What several marks have in common is the writer's way, and no correction.
    usual = float(np.median([other.altered for other in shape])) if len(shape) > 2 else 0
    fit = CountFit(
        misfit=float(-own[best]),
        own_gap=float(own[best] - own[rivals].max(initial=-np.inf)),
        shape_gap=float(together[best] - together[rivals].max(initial=-np.inf)),
        altered=votes.altered - usual,
        alone=len(shape) == 1,
    )
    leads = np.minimum(together[best] - together, own[best] - own)
    return votes.numbers[best], [votes.numbers[at] for at in rivals if leads[at] < limits.count_ruled_out], fit


def _with_the_shape(votes: Votes, shape: Sequence[Votes]) -> Floats:
    """The scores, where the shape has twice the say of the mark on which digit it is."""
    scores = votes.scores.copy()
    if len(shape) > 1:
        places = [votes.numbers.index(digit) for digit in DIGITS]
        mixed = (scores[places] + 2 * np.mean([_by_digit(other) for other in shape], axis=0)) / 3
        scores[places] = mixed - mixed.max() + scores[places].max()
        scores[0] -= min(len(shape) - 1, MOST_AGAINST_NO_COUNT)  # a mark that recurs before names is no slip of the pen
    return scores
