"""Lines from a picture. A count that is not seen may be one that was not read, so none is assumed."""

import re

from checker.matching import non_cards
from checker.matching.accounting import Ledger
from checker.matching.concerns import Place
from checker.matching.line_parsing import Parsed
from checker.matching.placing import doubts
from checker.matching.placing.outline import Outline
from checker.matching.sorting import Section
from checker.model import NO_CARD, RuleId

LONGER_THAN_CHANCE = 7  # letters


def place(item: Parsed, section: Section, at_top: bool, outline: Outline, ledger: Ledger) -> Parsed | None:
    """The item with any doubt about its count, or None if it went to the ledger. `at_top`: no card came yet."""
    card = item.card
    is_written_as_a_card = card.number_written or card.rarity_written or outline.names.looks_like_a_card(item.line.text)
    if item.count is None and not is_written_as_a_card:
        if _is_a_title(item, section, at_top, outline):
            return doubts.set_aside(item, ledger, Place.TITLE if at_top else Place.ALONE)
        is_near_a_short_name = not card.name_sure and len(card.name or "") <= LONGER_THAN_CHANCE
        if not card.recognised or (outline.is_counted and not item.count_doubt and (at_top or is_near_a_short_name)):
            ledger.unread(item.line)
            return None
    return doubts.in_doubt(item, _count_doubt(item, at_top, outline))


def _count_doubt(item: Parsed, at_top: bool, outline: Outline) -> str | None:
    card, names = item.card, outline.names
    if item.count is None:
        return doubts.NO_COUNT if outline.game.counted else None if card.name_sure or card.rarity_written else NO_CARD
    if card.name_sure:
        return None
    if item.count > doubts.LARGEST_DECK:
        return "That number may not be a count."
    if doubts.SECOND_COUNT.search(item.text):
        return doubts.RUN_TOGETHER
    if at_top and non_cards.is_title(names.vocabulary.scan(item.line.text)):
        return "It may be a title."
    is_named = card.recognised or any(
        doubts.has_remark(card, rule) for rule in (RuleId.AMBIGUOUS_CARD, RuleId.NAME_NUMBER_MISMATCH)
    )
    return None if is_named else NO_CARD


def _is_a_title(item: Parsed, section: Section, at_top: bool, outline: Outline) -> bool:
    parts = outline.names.vocabulary.scan(item.line.text)
    is_chat = non_cards.is_chat(parts) and not re.search(r"\d", item.line.text)
    if item.is_known:  # a deck is often named after a card in it
        is_above_the_headings = section is outline.sections[0] and len(outline.sections) > 1
        is_alone = is_above_the_headings and all(own.count is None for own in section.cards)
        return is_alone and outline.is_counted and not outline.game.headings_decide
    if not outline.names.catalogue and section.line:
        return is_chat and item is not section.cards[0]
    return not item.count_doubt and (is_chat or (at_top and non_cards.is_title(parts)))
