"""Join an entry that is written over two rows, where together they match the catalogue better."""

from collections.abc import Sequence
from math import inf

from card_db.names import name_key
from checker.matching.photos import slices
from checker.matching.photos.cards import NamedLine
from checker.matching.photos.rows import COST_OF_A_CARD, Namer, begins_an_entry, worth_of
from checker.matching.photos.slices import evidence_of
from checker.model import Line

NEAREST_ROW, FARTHEST_ROW = 0.4, 1.9  # in heights of a line
COUNT_CHARACTERS = 2  # that are allowed for the count
UNEXPLAINED_SHARE = 0.3  # of the lower row


def with_wrapped_lines_joined(lines: Sequence[NamedLine], name: Namer) -> list[NamedLine]:
    """The lines, where each that is no card is joined to the one above it if that makes one card of them."""
    result = list(lines)
    for lower in filter(_may_be_an_end, lines):
        upper = min(result, key=lambda named: _drop(named.line, lower.line))
        begins = (upper.card.recognised or upper.has_count) and not upper.line.struck
        if begins and lower in result and _drop(upper.line, lower.line) < inf:
            both = name(slices.joined(upper.line, lower.line))
            if _is_one_card(both, upper, lower):
                result[result.index(upper)] = both
                result.remove(lower)
    return result


def _may_be_an_end(named: NamedLine) -> bool:
    evidence = evidence_of(named.line)
    is_whole = named.card.name_sure and named.matched and not named.card.remarks  # one word may pass for a short name
    if is_whole or named.line.struck or evidence.count_column:
        return False
    return bool(evidence.lattices and evidence.marks) and not begins_an_entry(named.line.text, evidence.marks)


def _drop(upper: Line, lower: Line) -> float:
    """How far the lower line begins under the upper, in the upper's heights; infinite unless it is the next row."""
    above, below = evidence_of(upper), evidence_of(lower)
    if not above.marks or above.in_margin or below.in_margin or not upper.box:
        return inf
    origin, right = complex(*upper.box[0]), complex(*upper.box[1]) - complex(*upper.box[0])
    height = abs(complex(*upper.box[3]) - origin)
    start = (complex(*lower.box[0]) - origin) / right * abs(right) / height
    return start.imag if NEAREST_ROW < start.imag < FARTHEST_ROW and -1 < start.real < abs(right) / height else inf


def _is_one_card(both: NamedLine, upper: NamedLine, lower: NamedLine) -> bool:
    """Whether the joined line is a better card than the upper alone, and needs nearly all of both rows."""
    unexplained = len(name_key(both.line.text)) - len(both.matched) - COUNT_CHARACTERS
    lower_letters = len(name_key(lower.line.text))
    if not both.matched or unexplained >= UNEXPLAINED_SHARE * lower_letters:
        return False
    if upper.card.name_sure:
        # The lower row must fit by itself, since a long name's slack would pass any short row off as its print.
        added = (both.fit.misfit if both.fit else 0) - (upper.fit.misfit if upper.fit else 0)
        fits = added <= evidence_of(lower.line).calibration.uncounted_misfit * lower_letters
        return both.card.sure and fits and len(both.matched) > len(upper.matched)
    return both.card.sure or worth_of(both) > worth_of(upper) + COST_OF_A_CARD
