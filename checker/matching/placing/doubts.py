"""The doubts that a line's place can raise."""

import re
from dataclasses import replace

from checker.matching.accounting import Aside, Ledger
from checker.matching.concerns import Place
from checker.matching.line_parsing import Parsed
from checker.model import Identity, Level, Remark, RuleId

LARGEST_DECK = 60
NO_COUNT = "It has no count."
MAY_BE_A_CARD = "It may be a card."
RUN_TOGETHER = "It may be two lines run together."
SECOND_COUNT = re.compile(r"\s\d{1,2}[x×]?\s+[^\W\d]{3}")


def in_doubt(item: Parsed, why: str | None) -> Parsed:
    """The item with a doubt about its count, unless it has one already."""
    return replace(item, count_doubt=item.count_doubt or why)


def weak(item: Parsed) -> Parsed:
    """The item as one that passes, but that no fault may rest on."""
    return replace(item, card=item.card.unconfirmed, other_counts=(*item.other_counts, 0))


def with_one_assumed(item: Parsed) -> Parsed:
    note = Remark(RuleId.ASSUMED_COUNT, Level.NOTE, "A line with no count was counted as 1.")
    return replace(item, card=replace(item.card, remarks=(*item.card.remarks, note)))


def has_remark(card: Identity, rule: RuleId) -> bool:
    return any(remark.rule == rule for remark in card.remarks)


def set_aside(item: Parsed, ledger: Ledger, place: Place = Place.ALONE, why: str | None = None) -> Parsed | None:
    """Hand the line to the ledger. It gives no entry, so the result is None."""
    ledger.line(item.line, place, why)
    ledger.parts_of(item.line, [Aside(cell.text, place, cell.label) for cell in item.line.spare if not why])
    return None
