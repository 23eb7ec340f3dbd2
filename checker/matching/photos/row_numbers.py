"""Row numbers on a photographed list whose lines have counts as well."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf

from card_db.names import name_key
from checker.matching.photos import slices
from checker.matching.photos.slices import evidence_of
from checker.model import Line
from checker.model.lattice import Scorer

FEWEST_ROWS = 3
NUMBERED_SHARE = 0.5  # of the lines that begin with a digit
WORST_FIT = 3.0  # the largest misfit at which a row number is cut off
LONGEST = 3.4  # capital heights that a row number may take up
_TWO_NUMBERS = re.compile(r"\W*\d{1,2}(?:[.,):]\s*|\s+)[xX×]?[\dlI]{1,2}(?![\d/]|[a-wyz]|(?<=[lI])[A-WYZ])")


def without_row_numbers(lines: Sequence[Line]) -> list[Line]:
    """The lines with row numbers cut off, if most begin with two numbers and the first ones rise in turn."""
    doubled = [line for line in lines if _TWO_NUMBERS.match(line.text)]
    firsts = [int(digits[0]) for line in doubled if (digits := re.search(r"\d+", line.text))]
    rising = sum(1 <= after - before <= 3 for before, after in pairwise(firsts))
    with_digits = sum(name_key(line.text)[:1].isdigit() for line in lines)
    if len(doubled) < max(FEWEST_ROWS, NUMBERED_SHARE * with_digits) or rising < 0.6 * (len(firsts) - 1):
        return list(lines)
    result, last = [], 0
    for line in lines:
        cut, last = _cut(line, last)
        result.append(cut)
    return result


def _cut(line: Line, last: int) -> tuple[Line, int]:
    """The line without its row number, and that number. `last` is the one before; a section may begin again at 1."""
    evidence = evidence_of(line)
    if not evidence.lattices or not evidence.marks:
        return line, last
    numbers, options = [last + 1, last + 2, 1, last], []
    if _TWO_NUMBERS.match(line.text) and (read := re.search(r"\d+", line.text)):
        numbers.append(int(read[0]))
    for place, _, width in slices.gaps(line):
        if place - evidence.marks[0].start < LONGEST:
            scores = Scorer(evidence_of(slices.between(line, -inf, place)).lattices).score(list(map(str, numbers)))
            options += [(score + 4 * min(width, 0.7) - rank, place, numbers[rank]) for rank, score in enumerate(scores)]
    merit, place, number = max(options, default=(-inf, 0, 0))
    if merit > -WORST_FIT:
        return slices.with_evidence(slices.without(line, [(-inf, place)]), count_column=None), number
    if re.match(r"\W*\S?\d", line.text):
        return slices.with_evidence(line, count_unclear="It may be the row's number."), last + 1
    return line, last
