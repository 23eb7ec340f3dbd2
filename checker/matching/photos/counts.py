"""Read the count of a photographed line, from the line and from its own crop."""

import re
from dataclasses import dataclass

import numpy as np

from checker.lattice import Floats, Scorer
from checker.matching import sureness
from checker.model import Evidence

USUAL_COUNTS = range(21)
MAX_COUNT_READ = 60
STRAY_CHARACTER = 0.003  # the probability of a speck or a bullet that reads as a character
# With no count, the crop holds the name's first word. This is how badly a number must fit it to say so.
NO_NUMBER_IN_CROP = -6.0
# In a near tie the small count is offered first. A near tie is never sure, so this cannot decide a verdict.
SMALL_COUNTS = range(1, 5)
SMALL_COUNT_LEAD = 2.0


@dataclass(frozen=True)
class SeenCount:
    number: int | None  # None if the line has none
    sure: bool
    others: tuple[int, ...] = ()  # what else it could be, however unlikely; the likeliest first


def _spellings(number: int | None) -> list[str]:
    return [""] if number is None else [str(number), f"{number}x", f"x{number}"]


def _numbers(evidence: Evidence) -> list[int | None]:
    """The usual counts, and higher ones if the line seems to begin with one."""
    high = any(re.match(r"x?[2-6zs][\dosz]", lattice.best_key()) for lattice in evidence.lattices)
    return [None, *(range(MAX_COUNT_READ + 1) if high else USUAL_COUNTS)]


def after_any_count(scorer: Scorer, start: Floats, evidence: Evidence) -> Floats:
    keys = [key for number in _numbers(evidence) for key in _spellings(number)]
    return scorer.skip(scorer.extend(start, keys).max(axis=1, keepdims=True), STRAY_CHARACTER)


def read_count(scorer: Scorer, start: Floats, rest: str, evidence: Evidence, own_crop: bool = True) -> SeenCount:
    """`rest` is the key of what follows the count."""
    if evidence.count_missing:
        return SeenCount(None, sure=True)
    numbers = _numbers(evidence)
    keys = [key for number in numbers for key in _spellings(number)]
    starts = np.cumsum([0, *(len(_spellings(number)) for number in numbers)])[:-1]
    # The last text is anything at all, which the numbers are measured against.
    before = np.concatenate([scorer.extend(start, keys), scorer.skip(start, 1)], axis=1)
    in_line = scorer.scores(scorer.skip(scorer.extend(before, [rest[:12]] * (len(keys) + 1)), 0.3))
    votes = [np.maximum.reduceat(in_line[:-1], starts) - in_line[-1]]
    for pattern, lattice in evidence.count_readings if own_crop else ():
        vote = np.maximum.reduceat(Scorer([lattice]).score([pattern.format(key) for key in keys]), starts)
        vote[0] = max(vote[0], NO_NUMBER_IN_CROP)
        votes.append(vote)
    total = np.mean(votes, axis=0)
    best, *others = np.argsort(-total, kind="stable")
    gaps = total[best] - total[others]
    number, near = numbers[best], [numbers[at] for at in np.array(others)[gaps < sureness.COUNT_RULED_OUT]]
    sure = votes[0][best] >= votes[0][1:].max() and sureness.count_is_sure(
        misfit=float(-max(vote[best] for vote in votes)),
        gap=float(gaps[0]),
        dissent=float(max(vote[1:].max() - vote[best] for vote in votes)),
    )
    if number in sureness.ALIKE_BY_HAND:
        alike = sureness.ALIKE_BY_HAND[number]
        sure = sure and evidence.printed and evidence.confidence >= sureness.FLAWLESS
        number, near = (alike, [number, *near]) if alike in near and not sure else (number, [alike, *near])
    elif number and number not in SMALL_COUNTS and gaps[0] < SMALL_COUNT_LEAD and near[0] in SMALL_COUNTS:
        number, near, sure = near[0], [number, *near], False
    return SeenCount(number, bool(sure), tuple(dict.fromkeys(n for n in near if n and n != number))[:3])
