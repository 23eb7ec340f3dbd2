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
LOWEST = -12.0  # the floor on a mark's log odds, so that one mark cannot rule a digit out for its whole shape
FOR_EACH_MORE, MOST_SUSPICION = 2.0, 9.0  # log odds against 7 or 9: for each further line with it, and in all
MOST_AGAINST_NO_COUNT = 3.0  # log odds
# The rival that a handwritten digit always has: a continental 1 is like a 7 or a 4, and a closed 4 like a 9.
ALIKE_BY_HAND = {7: 1, 9: 4, 4: 1}
OFTEN_MISTAKEN = (7, 9)


@dataclass(frozen=True)
class CountReading:
    """What one line's count was read as."""

    number: int | None  # None if the line has none
    others: tuple[int, ...]  # what else it could be, the likeliest first
    fit: CountFit
    shape: int  # the index of the first line whose count has this shape
    box: Box


def read_together(votes: Sequence[Votes], limits: Calibration, printed: bool) -> list[CountReading]:
    """Each line's count, where counts of one shape vote together. `printed` says that the page is not handwritten."""
    counts: dict[int, CountReading] = {}
    # Few lists have many sevens or nines. That decides what is offered first, and makes nothing sure.
    lines_with = Counter(line_votes.best for line_votes in votes)
    suspicion = {digit: 0 if printed else FOR_EACH_MORE * max(lines_with[digit] - 1, 0) for digit in OFTEN_MISTAKEN}
    for members in _shapes(votes, limits):
        alike = [votes[index] for index in members]
        for index in members:
            # Blur makes small printed digits look alike, so a printed count that is clear is read on its own.
            is_plain = printed and np.diff(np.sort(votes[index].scores)[-2:]).sum() > limits.count_lone_gap
            number, rivals, fit = _read(votes[index], [votes[index]] if is_plain else alike, suspicion, limits)
            fit = replace(fit, often_mistaken=not printed and number in OFTEN_MISTAKEN)
            if not printed and number in ALIKE_BY_HAND:
                rivals.append(ALIKE_BY_HAND[number])
            others = tuple(dict.fromkeys(filter(None, rivals)))[:MAX_RIVALS]
            counts[index] = CountReading(number, others, fit, members[0], votes[index].box)
    return [counts[index] for index in range(len(votes))]


def _by_digit(votes: Votes) -> Floats:
    """The scores of 1 to 9, against the best of them."""
    scores = np.array([votes.scores[votes.numbers.index(digit)] for digit in DIGITS])
    return np.asarray(np.maximum(scores - scores.max(), LOWEST))


def _shapes(votes: Sequence[Votes], limits: Calibration) -> list[list[int]]:
    """The lines' indices, grouped by how their counts look. Groups merge while they are alike enough on average."""
    looks = {
        index: line.digit.look
        for index, line in enumerate(votes)
        if line.digit and line.digit.look is not None and line.best in DIGITS
    }
    groups = [[index] for index in looks]
    while len(groups) > 1:
        means = np.array([np.mean([looks[index] for index in group], axis=0) for group in groups])
        likeness = np.triu(means @ means.T, 1)
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        if likeness[one, other] < limits.same_shape:
            break
        groups[one] = sorted(groups[one] + groups.pop(other))
    return groups + [[index] for index in range(len(votes)) if index not in looks]


def _read(
    votes: Votes, shape: Sequence[Votes], suspicion: dict[int, float], limits: Calibration
) -> tuple[int | None, list[int | None], CountFit]:
    """The number, its near rivals, and how well it fits. `shape` holds these votes too."""
    by_mark, together = votes.scores, _with_the_shape(votes, shape)
    against = np.array([min(suspicion.get(number or 0, 0), MOST_SUSPICION) for number in votes.numbers])
    # The mark may be in the wrong group, so the shape cannot choose a number that the mark itself rules out.
    is_ruled_out = by_mark - against < (by_mark - against).max() - limits.count_ruled_out
    best, *rivals = np.lexsort((against - together, is_ruled_out))
    # If all marks of the shape look written over, that is just how this writer forms the digit.
    usual = float(np.median([other.altered for other in shape])) if len(shape) > 2 else 0
    fit = CountFit(
        misfit=float(-by_mark[best]),
        own_gap=float(by_mark[best] - by_mark[rivals].max(initial=-np.inf)),
        shape_gap=float(together[best] - together[rivals].max(initial=-np.inf)),
        altered=votes.altered - usual,
        alone=len(shape) == 1,
    )
    leads = np.minimum(together[best] - together, by_mark[best] - by_mark)
    return votes.numbers[best], [votes.numbers[index] for index in rivals if leads[index] < limits.count_ruled_out], fit


def _with_the_shape(votes: Votes, shape: Sequence[Votes]) -> Floats:
    """The scores, mixed so that the shape counts twice as much as the mark in which digit it is."""
    scores = votes.scores.copy()
    if len(shape) > 1:
        places = [votes.numbers.index(digit) for digit in DIGITS]
        mixed = (scores[places] + 2 * np.mean([_by_digit(other) for other in shape], axis=0)) / 3
        scores[places] = mixed - mixed.max() + scores[places].max()
        scores[0] -= min(len(shape) - 1, MOST_AGAINST_NO_COUNT)  # a mark that recurs before names is no slip of the pen
    return scores
