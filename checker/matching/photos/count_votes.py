"""Weigh each number that a photographed line's count could be, by the line's reading and by the digit model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from checker.matching.photos.slices import box_of, evidence_of, first_scored
from checker.model import Line
from checker.model.evidence import ALTERED, NO_DIGIT, Box, Evidence, Mark
from checker.model.lattice import Floats, Scorer, first_letter

USUAL_COUNTS = range(21)
MAX_COUNT_READ = 60
STRAY_CHARACTER = 0.003  # the probability of a speck or a bullet that reads as a character
MAX_LEAD_MARKS = 5  # of the marks before the name, only this many are weighed
WIDEST_IN_A_NUMBER, LOWEST_DIGIT = 0.8, 0.7  # a gap and a height, in capital heights
TWO_DIGITS_WIDE = (0.55, 0.8)  # a mark's width against its height, from hardly to easily two digits
IN_A_COUNT_CELL = 4.0  # the log odds that a mark there is a count
# The recogniser takes a continental 1 for 7, T or A, and a closed 4 for 9, however clearly they are written.
BY_HAND = {(read, "1"): 0.3 for read in "7taj"} | {(read, "4"): 0.3 for read in "9yu"} | {("4", "1"): 0.05}
MISREAD = 0.02  # how often the recogniser reads a handwritten count as something else altogether


@dataclass(frozen=True, eq=False)
class Votes:
    """The evidence for each number that one line's count could be."""

    numbers: Sequence[int | None]  # None stands for no count
    scores: Floats  # the log likelihood of each
    marks: Sequence[Mark] = ()  # all that stand before the name
    digit: Mark | None = None  # the mark of the likeliest number's first digit
    altered: float = 0  # the probability that this mark is written over

    @property
    def best(self) -> int | None:
        return self.numbers[int(self.scores.argmax())]

    @property
    def box(self) -> Box:
        return box_of(self.marks or ([self.digit] if self.digit else []))


def _spellings(number: int | None) -> list[str]:
    return [""] if number is None else [str(number), f"{number}x", f"x{number}"]


def _numbers(evidence: Evidence) -> list[int | None]:
    """The numbers to weigh: None, the usual counts, and higher ones if the line seems to begin with one."""
    keys = [lattice.best_key() for lattice in evidence.lattices]
    high = any(re.match(r"x?[2-6zs][\dosz]", key) for key in keys)
    read = {int(digits[0]) for key in keys if (digits := re.match(r"\d{2,3}", key))}
    return [None, *sorted({*(range(MAX_COUNT_READ + 1) if high else USUAL_COUNTS), *read})]


def after_any_count(scorer: Scorer, evidence: Evidence) -> Floats:
    """The scorer's state after whatever count the line may begin with, from which the name is scored."""
    keys = [key for number in _numbers(evidence) for key in _spellings(number)]
    counted = scorer.skip(scorer.extend(scorer.start(), keys).max(axis=1, keepdims=True), STRAY_CHARACTER)
    # What stands in a count's place is no part of the name, whatever it reads as.
    reach = _count_reach(evidence)
    for state, lattice, kept in zip(counted, evidence.lattices, scorer.kept, strict=True):
        frames = int((lattice.places[kept] < reach).sum())
        state[0, frames] = max(state[0, frames], 0.2)
    return scorer.skip(counted, STRAY_CHARACTER)


def _count_reach(evidence: Evidence) -> float:
    """The end of the count's cell, or of a first word that is as short as a count and looks like a digit."""
    if evidence.count_column is not None:
        return evidence.count_column
    first = first_scored(evidence.marks)
    if first is None or first.digits is None or first.digits[1:NO_DIGIT].max() < -0.2:
        return -inf
    after = next((mark for mark in evidence.marks if mark.start > first.start and mark.gap > 0.3), None)
    return after.start - 0.15 if after and after.start - after.gap - first.start < 1.5 else -inf


def count_votes(line: Line, name: str) -> Votes:
    """Weigh the line's possible counts. `name` is the key of what follows the count; empty if nothing does."""
    evidence = evidence_of(line)
    if evidence.count_column == 0:
        return Votes([None], np.zeros(1))
    numbers, scorer = _numbers(evidence), Scorer(evidence.lattices, None if evidence.printed else BY_HAND)
    marks = _lead_marks(evidence, _name_place(scorer, evidence, name))
    by_line = _line_votes(scorer, numbers, name)
    by_line = by_line if evidence.printed else np.logaddexp(by_line, np.log(MISREAD))
    by_marks, digits = zip(*(_mark_vote(number, marks, evidence) for number in numbers), strict=True)
    if not name:  # a trailing count, which is known to be there
        is_joined_to_x = len(marks) < 2 and line.text[:1] in "xX×*"
        by_marks = (-inf, *(0 if is_joined_to_x else vote for vote in by_marks[1:]))
        digits = (None,) * len(digits) if is_joined_to_x else digits
    scores = by_line + np.array(by_marks) - np.array([_prior_cost(number) for number in numbers])
    if evidence.count_column and any(mark.height > LOWEST_DIGIT for mark in marks):
        scores[0] -= IN_A_COUNT_CELL
    digit = digits[int(scores.argmax())]
    altered = float(np.exp(digit.digits[ALTERED])) if digit and digit.digits is not None else 0
    return Votes(numbers, scores, marks, digit, altered)


def _prior_cost(number: int | None) -> float:
    """The log odds against an unusual count: enough to decide a tie, and too little to make a count sure."""
    if number is None or 1 <= number <= 4:
        return 0
    if number == 0 or number > 20:
        return 3
    return 1 if number < 10 else 1.5


def _line_votes(scorer: Scorer, numbers: Sequence[int | None], name: str) -> Floats:
    """The log likelihood of each number before the name, by the recogniser."""
    keys = [key for number in numbers for key in _spellings(number)]
    starts = np.cumsum([0, *(len(_spellings(number)) for number in numbers)])[:-1]
    start = scorer.skip(scorer.start(), STRAY_CHARACTER)
    # The last text is anything at all, which the numbers are measured against.
    before = np.concatenate([scorer.skip(scorer.extend(start, keys), STRAY_CHARACTER), scorer.skip(start, 1)], axis=1)
    named = scorer.extend(before, [name[:12]] * (len(keys) + 1))
    scores = scorer.scores(scorer.skip(named, 0.3) if name else named)
    return np.asarray(np.maximum.reduceat(scores[:-1], starts) - scores[-1])


def _name_place(scorer: Scorer, evidence: Evidence, name: str) -> float:
    """About where the middle of the name's first letter is."""
    if not name:
        return inf
    places = []
    for lattice, frames, kept in zip(evidence.lattices, scorer.frames, scorer.kept, strict=True):
        scored = lattice.places[kept]
        if len(scored):
            places.append(float(scored[first_letter(frames[: len(scored)], name[:8])]))
    return min(places, default=-inf)


def _lead_marks(evidence: Evidence, name_place: float) -> list[Mark]:
    """The marks in the count's cell, or else those before the name."""
    marks = [mark for mark in evidence.marks if mark.digits is not None]
    if evidence.count_column:
        return [mark for mark in marks if mark.start < evidence.count_column][:MAX_LEAD_MARKS]
    return [mark for mark in marks if mark.end < name_place - 0.2 or mark.start < name_place - 1.2][:MAX_LEAD_MARKS]


def _mark_vote(number: int | None, marks: Sequence[Mark], evidence: Evidence) -> tuple[float, Mark | None]:
    """How well the marks before the name spell the number, and which of them is its first digit."""
    if not marks:
        first = first_scored(evidence.marks)  # a count may touch its name, and be a part of its first mark
        if number is None or first is None:
            return 0, None
        return _score_as(first, int(str(number)[0])) - 1.5 * len(str(number)), first
    tallest = max(mark.height for mark in marks)
    # A stroke close behind another, or much lower than it, may be a part of the same digit.
    is_part = [
        mark.height < 0.65 * tallest or (index and mark.gap < 0.1 and not _is_whole_digit(mark))
        for index, mark in enumerate(marks)
    ]
    skip_scores = [
        max(_score_as(mark, NO_DIGIT), -1.5 if part else -5) for mark, part in zip(marks, is_part, strict=True)
    ]
    if number is None:
        after = next((mark.gap for mark in evidence.marks if mark.start > marks[-1].start), 0)
        return (max(sum(_score_as(mark, NO_DIGIT) for mark in marks), -9 if after > 0.25 else -3), None)
    digits, options = [int(digit) for digit in str(number)], []
    for index, mark in enumerate(marks):
        spelling = marks[index : index + len(digits)]
        rest = sum(skip_scores[:index]) + sum(skip_scores[index + len(digits) :])
        missing = len(digits) - len(spelling) + sum(later.gap > WIDEST_IN_A_NUMBER for later in spelling[1:])
        options.append((sum(map(_score_as, spelling, digits)) + rest - 8 * missing, mark))
        if len(digits) > 1:  # the digit model sees only the first of two digits that touch
            too_narrow = float(np.interp(mark.width / mark.height, TWO_DIGITS_WIDE, (8, 1.5)))
            options.append((_score_as(mark, digits[0]) - too_narrow + sum(skip_scores) - skip_scores[index], mark))
    return max(options, key=lambda option: option[0])


def _is_whole_digit(mark: Mark) -> bool:
    """Whether the mark is surely a digit by itself. A 1 does not count, since it may be the last stroke of a 4."""
    return max(_score_as(mark, digit) for digit in range(10) if digit != 1) > -0.05


def _score_as(mark: Mark, kind: int) -> float:
    """The digit model's log probability that the mark is of this class."""
    assert mark.digits is not None
    return float(mark.digits[kind])
