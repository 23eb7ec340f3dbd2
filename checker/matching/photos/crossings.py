"""What a correction in ink does to its line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from checker.matching.photos import slices
from checker.matching.photos.cards import Named
from checker.matching.photos.slices import evidence_of
from checker.model import Line
from checker.model.evidence import NO_DIGIT, Crossing, Evidence, Mark

# In capital heights.
SHORTEST_STRUCK = 2.5
COUNTS_REACH = 5.0  # from the start of the line: an old count and a new one
LONGEST_COUNT = 2.8
SHORTEST_IN_A_NAME = 1.5
WORD_GAP = 0.3
WIDEST_DIGIT = 1.3  # against its height
MARKS_OF_A_COUNT = 3
CLEAR_DIGIT, LIKE_A_DIGIT = -0.05, -2.0  # log probabilities
MAY_BE_STRUCK_SHARE = 0.6


def corrected(item: Named, name: Callable[[Line], Named]) -> Named:
    line = _corrected(item.line)
    if line is item.line:
        return item
    evidence, changed = evidence_of(item.line), name(line)
    is_faint = not _covered(evidence, evidence.calibration.crossed_part_probability) and not evidence_of(line).doubt
    # What looked a little like a crossed-out count is needed to spell the name.
    return item if is_faint and item.card.sure and not changed.card.sure else changed


def _corrected(line: Line) -> Line:
    """The line struck out, or without a count that is crossed out, or in doubt, or as it was."""
    evidence = evidence_of(line)
    limits = evidence.calibration
    if not evidence.crossings or not evidence.marks:
        return line
    written = sum(mark.end - mark.start for mark in evidence.marks)
    if _covered(evidence, limits.struck_probability) > max(limits.struck_share * written, SHORTEST_STRUCK):
        return replace(line, struck=True)
    if _covered(evidence, limits.may_be_struck_probability) > MAY_BE_STRUCK_SHARE * written:
        return _in_doubt(line)
    first = next((item for item in evidence.crossings if item.probability > limits.may_be_struck_probability), None)
    after_the_count = -inf
    if first and first.end - evidence.marks[0].start < COUNTS_REACH and first.end - first.start < LONGEST_COUNT:
        line = _without_old_count(line, first, first.probability > limits.crossed_part_probability)
        after_the_count = first.end
    rest = evidence_of(slices.without(line, [(-inf, after_the_count)]))
    return _in_doubt(line) if _covered(rest, limits.crossed_part_probability) > SHORTEST_IN_A_NAME else line


def _in_doubt(line: Line) -> Line:
    return slices.with_evidence(line, doubt=evidence_of(line).doubt or "may be struck out")


def _without_old_count(line: Line, crossing: Crossing, is_clear: bool) -> Line:
    marks, cell_end = evidence_of(line).marks, evidence_of(line).count_column or inf
    under = [mark for mark in marks if crossing.start < (mark.start + mark.end) / 2 < crossing.end]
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
    elif not is_clear and _is_a_digit(under[0]):
        return line  # with no other count beside it, this is an x or a flourish
    return line if is_clear and before else slices.with_evidence(line, count_unclear="A count here may be crossed out.")


def _is_a_word_of_its_own(first: Mark, after: Mark | None) -> bool:
    """The untidy start of a name runs on into the rest of it."""
    return after is not None and after.gap > WORD_GAP / 2 and after.start - first.start < LONGEST_COUNT + 1


def _is_a_digit(mark: Mark) -> bool:
    return mark.digits is not None and bool(mark.digits[1:NO_DIGIT].max() > CLEAR_DIGIT)


def _is_a_lone_digit(mark: Mark, marks: Sequence[Mark]) -> bool:
    """A name may begin with a letter like a digit, but no gap follows that."""
    following = [other for other in marks if mark.start < other.start < mark.start + LONGEST_COUNT][:2]
    is_numeral = mark.digits is not None and mark.digits[1:NO_DIGIT].max() > LIKE_A_DIGIT
    is_narrow = mark.end - mark.start < WIDEST_DIGIT * mark.height
    return bool(is_numeral and is_narrow) and any(other.gap > WORD_GAP for other in following)


def _covered(evidence: Evidence, least_probability: float) -> float:
    """The length of the ink that is crossed out."""
    crossings = [item for item in evidence.crossings if item.probability > least_probability]
    return sum(max(min(m.end, c.end) - max(m.start, c.start), 0) for m in evidence.marks for c in crossings)
