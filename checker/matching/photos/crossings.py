"""What a correction in ink does to its line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from checker.matching.photos import slices
from checker.matching.photos.cards import NamedLine
from checker.matching.photos.slices import evidence_of
from checker.model import Line
from checker.model.evidence import Crossing, Evidence, Mark

# In capital heights.
SHORTEST_STRUCK = 2.5
COUNTS_REACH = 5.0  # from the start of the line: an old count and a new one
LONGEST_COUNT = 2.8
SHORTEST_IN_A_NAME = 1.5  # this much crossed out after the count puts the line in doubt
WORD_GAP = 0.3

WIDEST_DIGIT = 1.3  # against its height
MARKS_OF_A_COUNT = 3
CLEAR_DIGIT, LIKE_A_DIGIT = -0.05, -2.0  # log probabilities
MAY_BE_STRUCK_SHARE = 0.6  # of the line's ink


def corrected(named: NamedLine, name: Callable[[Line], NamedLine]) -> NamedLine:
    """The line with its crossings-out applied. `name` finds the card again if the line changes."""
    line = _corrected(named.line)
    if line is named.line:
        return named
    evidence, changed = evidence_of(named.line), name(line)
    is_faint = not _covered(evidence, evidence.calibration.crossed_part_probability) and not evidence_of(line).doubt
    # Keep a faint crossing's ink if the name cannot be read without it.
    return named if is_faint and named.card.sure and not changed.card.sure else changed


def _corrected(line: Line) -> Line:
    """The line struck out, or without a count that is crossed out, or in doubt, or as it was."""
    evidence = evidence_of(line)
    limits = evidence.calibration
    if not evidence.crossings or not evidence.marks:
        return line
    written = sum(mark.width for mark in evidence.marks)
    if _covered(evidence, limits.struck_probability) > max(limits.struck_share * written, SHORTEST_STRUCK):
        return replace(line, struck=True)
    if _covered(evidence, limits.may_be_struck_probability) > MAY_BE_STRUCK_SHARE * written:
        return _in_doubt(line)
    first = next((part for part in evidence.crossings if part.probability > limits.may_be_struck_probability), None)
    after_the_count = -inf
    if first and first.end - evidence.marks[0].start < COUNTS_REACH and first.end - first.start < LONGEST_COUNT:
        line = _without_old_count(line, first, first.probability > limits.crossed_part_probability)
        after_the_count = first.end
    rest = evidence_of(slices.without(line, [(-inf, after_the_count)]))
    return _in_doubt(line) if _covered(rest, limits.crossed_part_probability) > SHORTEST_IN_A_NAME else line


def _in_doubt(line: Line) -> Line:
    return slices.with_evidence(line, doubt=evidence_of(line).doubt or "may be struck out")


def _without_old_count(line: Line, crossing: Crossing, is_clear: bool) -> Line:
    """The line without a crossed-out count that another replaces. `is_clear`: the crossing is beyond doubt."""
    marks, cell_end = evidence_of(line).marks, evidence_of(line).count_column or inf
    under = [mark for mark in marks if crossing.start < mark.middle < crossing.end]
    before = [mark for mark in marks if mark.digits is not None and mark.end < crossing.end and mark not in under]
    if not under or under[0].start > cell_end:
        return line
    end = min(under[-1].end, crossing.end + 0.3) + 0.05
    after = next((mark for mark in marks if mark.start > end - 0.05), None)
    if len(before) > MARKS_OF_A_COUNT or (before and not _is_a_word_of_its_own(under[0], after)):
        return _in_doubt(line) if is_clear and end - under[0].start > SHORTEST_IN_A_NAME else line
    if before:
        line = slices.without(line, [(under[0].start - 0.1, end)])
    elif after and after.start < cell_end and _is_a_lone_digit(after, marks):
        line = slices.without(line, [(-inf, end)])
    elif not is_clear and under[0].is_digit(CLEAR_DIGIT):
        return line  # with no other count beside it, this is an x or a flourish
    return line if is_clear and before else slices.with_evidence(line, count_unclear="A count here may be crossed out.")


def _is_a_word_of_its_own(first: Mark, after: Mark | None) -> bool:
    """Whether a short crossed stretch has a gap after it. The untidy start of a name runs on into the rest."""
    return after is not None and after.gap > WORD_GAP / 2 and after.start - first.start < LONGEST_COUNT + 1


def _is_a_lone_digit(mark: Mark, marks: Sequence[Mark]) -> bool:
    """Whether the mark is a digit with a gap soon after it, and not a name's first letter that looks like one."""
    following = [other for other in marks if mark.start < other.start < mark.start + LONGEST_COUNT][:2]
    is_narrow = mark.width < WIDEST_DIGIT * mark.height
    return mark.is_digit(LIKE_A_DIGIT) and is_narrow and any(other.gap > WORD_GAP for other in following)


def _covered(evidence: Evidence, least_probability: float) -> float:
    """The length of the ink that is crossed out with more than this probability, in capital heights."""
    crossings = [part for part in evidence.crossings if part.probability > least_probability]
    return sum(max(min(m.end, c.end) - max(m.start, c.start), 0) for m in evidence.marks for c in crossings)
