"""Read the count of a photographed line, from the line and from its own crop."""

import re
from dataclasses import dataclass

import numpy as np

from checker.lattice import Floats, Scorer
from checker.matching.sureness import CountFit
from checker.model import Evidence

USUAL_COUNTS = range(21)
# In a near tie the small count is offered first. A near tie is never sure, so this cannot decide a verdict.
SMALL_COUNTS = range(1, 5)
SMALL_COUNT_LEAD = 2.0
MAX_COUNT_READ = 60
STRAY_CHARACTER = 0.003  # the probability of a speck or a bullet that reads as a character


@dataclass(frozen=True)
class SeenCount:
    number: int | None  # None if the line has none
    fit: CountFit
    runner_up: int | None


def spellings(number: int | None) -> list[str]:
    return [""] if number is None else [str(number), f"{number}x", f"x{number}"]


def numbers_for(evidence: Evidence) -> list[int | None]:
    """The usual counts, and any higher one whose digits the line begins with."""
    high = any(re.match(r"x?[2-6zs][\dosz]", lattice.best_key()) for lattice in evidence.lattices)
    return [None, *(range(MAX_COUNT_READ + 1) if high else USUAL_COUNTS)]


def after_any_count(scorer: Scorer, start: Floats, evidence: Evidence) -> Floats:
    keys = [key for number in numbers_for(evidence) for key in spellings(number)]
    return scorer.skip(scorer.extend(start, keys).max(axis=1, keepdims=True), STRAY_CHARACTER)


def read_count(scorer: Scorer, start: Floats, rest: str, evidence: Evidence, own_crop: bool = True) -> SeenCount:
    """`rest` is the key of what follows the count."""
    numbers = [None] if evidence.count_missing else numbers_for(evidence)
    keys = [key for number in numbers for key in spellings(number)]
    starts = np.cumsum([0, *(len(spellings(number)) for number in numbers)])[:-1]
    counted = scorer.extend(start, keys)
    in_line = scorer.scores(scorer.skip(scorer.extend(counted, [rest] * len(keys)), 0.1))
    anything = scorer.scores(scorer.skip(scorer.extend(scorer.skip(start, 1), [rest]), 0.1))[0]
    votes = [np.maximum.reduceat(in_line, starts) - anything]
    if evidence.count_lattice and own_crop and len(numbers) > 1:
        repeats = Evidence.COUNT_REPEATS
        alone = np.maximum.reduceat(Scorer([evidence.count_lattice]).score([key * repeats for key in keys]), starts)
        # With no count, the crop holds the name's first word, and no number fits it.
        alone[0] = max(alone[0], -6.0 * repeats)
        votes.append(alone / repeats)
    total = np.sum(votes, axis=0)
    best, *others = np.argsort(-total)
    fit = CountFit(
        misfit=float(-max(vote[best] for vote in votes)),
        gap=float(total[best] - total[others[0]]) if others else np.inf,
        dissent=float(max(vote[1:].max(initial=-np.inf) - vote[best] for vote in votes)),
    )
    if fit.gap < SMALL_COUNT_LEAD and numbers[best] not in SMALL_COUNTS and numbers[others[0]] in SMALL_COUNTS:
        best, others = others[0], [best]
    return SeenCount(numbers[best], fit, numbers[others[0]] if others else None)
