"""An entry may take two rows. The catalogue is the evidence."""

from collections.abc import Sequence
from math import inf

from card_db.names import name_key
from checker.matching.photos import slices
from checker.matching.photos.cards import Named
from checker.matching.photos.rows import COST_OF_A_CARD, Namer, begins_an_entry, worth_of
from checker.matching.photos.slices import evidence_of
from checker.model import Line

NEAREST_ROW, FARTHEST_ROW = 0.4, 1.9  # in heights of a line
COUNT_CHARACTERS = 2
UNEXPLAINED_SHARE = 0.3  # of the lower row


def with_wrapped_lines_joined(items: Sequence[Named], name: Namer) -> list[Named]:
    """A line that is no card may be the end of the one above it."""
    result = list(items)
    for lower in filter(_may_be_an_end, items):
        upper = min(result, key=lambda item: _drop(item.line, lower.line))
        begins = (upper.card.recognised or upper.has_count) and not upper.line.struck
        if begins and lower in result and _drop(upper.line, lower.line) < inf:
            both = name(slices.joined(upper.line, lower.line))
            if _is_one_card(both, upper, lower):
                result[result.index(upper)] = both
                result.remove(lower)
    return result


def _may_be_an_end(item: Named) -> bool:
    own = evidence_of(item.line)
    if (item.card.name_sure and item.matched) or item.line.struck or own.count_column:
        return False
    return bool(own.lattices and own.marks) and not begins_an_entry(item.line.text, own.marks)


def _drop(upper: Line, lower: Line) -> float:
    """How far the lower line begins under the upper one; infinite unless it could be the next row."""
    own, other = evidence_of(upper), evidence_of(lower)
    if not own.marks or own.in_margin or other.in_margin or not upper.box:
        return inf
    origin, right = complex(*upper.box[0]), complex(*upper.box[1]) - complex(*upper.box[0])
    height = abs(complex(*upper.box[3]) - origin)
    start = (complex(*lower.box[0]) - origin) / right * abs(right) / height
    return start.imag if NEAREST_ROW < start.imag < FARTHEST_ROW and -1 < start.real < abs(right) / height else inf


def _is_one_card(both: Named, upper: Named, lower: Named) -> bool:
    """Nearly all of both rows must be needed to spell the card."""
    unexplained = len(name_key(both.line.text)) - len(both.matched) - COUNT_CHARACTERS
    lower_letters = len(name_key(lower.line.text))
    if not both.matched or unexplained >= UNEXPLAINED_SHARE * lower_letters:
        return False
    if upper.card.name_sure:
        # A long name has slack enough to pass any short row off as its set and number.
        added = (both.fit.misfit if both.fit else 0) - (upper.fit.misfit if upper.fit else 0)
        fits = added <= evidence_of(lower.line).calibration.uncounted_misfit * lower_letters
        return both.card.sure and fits and len(both.matched) > len(upper.matched)
    return both.card.sure or worth_of(both) > worth_of(upper) + COST_OF_A_CARD
