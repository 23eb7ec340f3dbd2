"""Typed lines in a game with no catalogue. Any words may be a name, so place and shape are all there is to go by."""

import re
from dataclasses import replace

from checker.matching import non_cards
from checker.matching.accounting import Ledger
from checker.matching.concerns import Place
from checker.matching.line_parsing import Parsed
from checker.matching.parts import LARGEST_COUNT, Kind, are_all, holds
from checker.matching.placing import doubts, sections
from checker.matching.placing.doubts import MAY_BE_A_CARD, NO_COUNT, in_doubt, set_aside
from checker.matching.placing.outline import Outline

HABIT = 3  # lines that are written one way; "Seven Sisters" may be a name until others are counted in words too
_NO_CARDS_LINE = "It may not be a card's line."


def place(at: int, item: Parsed, outline: Outline, ledger: Ledger) -> Parsed | None:
    """The item with any doubt about its count, or None if it went to the ledger."""
    if re.search(r"(?i)\sor\s|\+", item.text) or are_all(outline.names.vocabulary.scan(item.text), Kind.DOUBT):
        item = in_doubt(item, "It may not give one card.")
    if item.count is None:
        return _uncounted(at, item, outline, ledger)
    if item.line.count is not None and item.line.zone:  # a row of a table or a deck file is no stray sentence
        return item
    if item.count > LARGEST_COUNT and at in (0, len(outline.items) - 1):
        return set_aside(item, ledger, why=MAY_BE_A_CARD)
    others = [own.count or 1 for own in outline.placed[at][1].cards[:-1]] if at == len(outline.items) - 1 else []
    is_a_house_number = len(others) >= HABIT and item.count > 2 * max(others)
    is_a_label = bool(re.search(r":\s*\d+$", item.line.text)) and outline.counts_lead  # "Income: 6"
    if outline.is_a_sentence(item) or _is_in_a_footer(at, outline) or is_a_house_number or is_a_label:
        return in_doubt(item, _NO_CARDS_LINE)
    if doubts.SECOND_COUNT.search(item.text):
        return in_doubt(item, doubts.RUN_TOGETHER)
    if item.is_counted_in_words and outline.lines_counted_in_words < HABIT and not outline.placed[at][1].heading.each:
        return replace(item, count_doubt="Its first word may be part of the name.", other_counts=(1,))
    return item


def _is_in_a_footer(at: int, outline: Outline) -> bool:
    """Whether it is in the last block of a counted list, which is under no heading and begins with no count."""
    item, section = outline.placed[at]
    block = outline.blocks[item.block]
    is_last = block[-1] is outline.items[-1] and item.block != section.cards[0].block
    if len(block) - outline.uncounted_in[item.block] > len(outline.items) / 2:  # it is the body of the list
        return False
    return is_last and outline.is_counted and bool(section.heading.zone) and block[0].count is None


def _uncounted(at: int, item: Parsed, outline: Outline, ledger: Ledger) -> Parsed | None:
    section, block = outline.placed[at][1], outline.blocks[item.block]
    parts, is_a_label = outline.names.vocabulary.scan(item.text), item.line.text.rstrip().endswith(":")
    is_headed = bool(section.heading.zone or item.line.zone or item.zone)
    is_chat = holds(parts, Kind.GREETING) or (non_cards.is_chat(parts) and outline.is_a_sentence(item))
    if is_a_label or (is_chat and not (is_headed and item is section.cards[0])):
        return set_aside(item, ledger, Place.OVER_CARDS if outline.first < at < outline.last else Place.ALONE)
    may_be_a_title = outline.is_counted or len(outline.sections) > 1 or non_cards.is_title(parts)
    if at < outline.first and not is_headed and may_be_a_title:
        return set_aside(item, ledger, Place.TITLE, MAY_BE_A_CARD if sections.zones_without_heading(outline) else None)
    if _is_in_a_footer(at, outline) and at > outline.last:
        is_after_a_greeting = item.block > outline.items[outline.last].block + 1
        return set_aside(item, ledger, why=None if is_after_a_greeting else MAY_BE_A_CARD)
    if outline.is_a_sentence(item):
        return in_doubt(item, _NO_CARDS_LINE)
    least, _ = outline.names.zone_sizes.get(section.heading.zone or "", (0, 0))
    if len(section.cards) == 1 < least <= len(item.text.split()):  # the zone's names, with no commas
        return in_doubt(item, "It may be several cards.")
    if not (outline.game.counted and section.has_counts):
        return doubts.weak(item) if item is outline.items[-1] else item
    # A heading that we do not know is mostly one word or holds a type, and begins its block.
    uncounted = outline.uncounted_in[item.block]
    is_like_a_card = " " in item.text and not holds(parts, Kind.ZONE, Kind.GROUP, Kind.CARDS, Kind.TITLE)
    is_among_cards = (at < outline.last or uncounted > 1) and (item is not block[0] or uncounted >= HABIT)
    return doubts.weak(doubts.with_one_assumed(item)) if is_like_a_card and is_among_cards else in_doubt(item, NO_COUNT)
