"""Typed lines in a game with a catalogue."""

import re
from dataclasses import replace

from checker.matching import non_cards
from checker.matching.accounting import Ledger
from checker.matching.concerns import Place, takes_back
from checker.matching.headings import MAIN
from checker.matching.line_parsing import Parsed
from checker.matching.parts import LARGEST_COUNT, Kind, holds
from checker.matching.placing import doubts
from checker.matching.placing.doubts import MAY_BE_A_CARD, NO_COUNT, has_remark, in_doubt, set_aside
from checker.matching.placing.outline import Outline
from checker.model import NO_CARD, RuleId, Sureness

NEAR_A_NAME = 75  # a fuzz ratio
MOST_COPIES = 9  # that a misspelt name is believed to have
GIVEN_NAME = 6  # letters
SENTENCE = 4  # words
_SLIP_FOR_A_COUNT = re.compile(r"(?i)(for|too?|[@£$%]) ")  # a count that was dictated, or typed with Shift


def place(at: int, item: Parsed, outline: Outline, ledger: Ledger) -> Parsed | None:
    """The item with any doubt about its count, or None if it went to the ledger."""
    if not item.is_known:
        return _unknown(at, item, outline, ledger)
    if item.count is not None:
        return _counted(at, item, outline, ledger)
    if outline.is_counted:
        return _uncounted(at, item, outline, ledger)
    if outline.game.counted and not outline.game.headings_decide and not outline.repeats_lines:
        return in_doubt(item, NO_COUNT)
    if outline.placed[at][1].heading.rarity and item.card.name in outline.names_without_rarity:
        return set_aside(item, ledger, why="It may give the rarity of a card above it, or be one more card.")
    is_odd = bool(item.asides or item.card.remarks) or len(outline.blocks[item.block]) == 1
    if at in (0, len(outline.items) - 1) and is_odd and not item.card.rarity_written and outline.is_named_again(item):
        return set_aside(item, ledger, why="It may be a title, or one more card.")
    # A misspelt name at either end may be a person's: "Gary Vee" is one slip from Gary Bee.
    return doubts.weak(item) if at in (0, len(outline.items) - 1) and item.card.remarks else item


def _counted(at: int, item: Parsed, outline: Outline, ledger: Ledger) -> Parsed | None:
    """A card with a count. One that is short, misspelt or translated may be a card's name only by chance."""
    card = item.card
    if card.number_written:
        return item
    if item.may_be_row_number and outline.counts_may_be_points:
        return in_doubt(replace(item, other_counts=(1,)), "That number may be its Rarity Points.")
    if outline.is_broken_down(at):
        return in_doubt(item, "It may be the sum of the lines below it.")
    if not outline.is_inside(at) and outline.may_be_the_player(item):
        return set_aside(item, ledger, why="It may be a card, or the player's name and age.")
    if (item.count or 0) > MOST_COPIES and card.remarks:  # "48 Old Road" is near Old Rod
        return doubts.weak(item)
    if card.sureness is Sureness.LIKELY:
        return replace(item, card=replace(card, sureness=Sureness.FIRM)) if outline.is_inside(at) else doubts.weak(item)
    is_a_given_name = item.text.isalpha() and len(item.text) <= GIVEN_NAME and item.text != card.name
    if is_a_given_name and outline.is_translated(item) and outline.translated_lines == 1:  # Léo is Bill in French
        return doubts.weak(replace(item, card=outline.names.accepted_typo(card, item.text)))
    return item


def _unknown(at: int, item: Parsed, outline: Outline, ledger: Ledger) -> Parsed | None:
    """A line that matched no card. Its number is no sure count."""
    card, names, is_inside = item.card, outline.names, outline.is_inside(at)
    if card.recognised or has_remark(card, RuleId.NAME_NUMBER_MISMATCH):
        return item if item.count is not None and item.count <= doubts.LARGEST_DECK else in_doubt(item, NO_CARD)
    if card.rarity_written or item.is_offered or names.looks_like_a_card(item.text):
        return in_doubt(item, NO_CARD)
    parts, where = names.vocabulary.scan(item.line.text), Place.TITLE if at < outline.first else Place.ALONE
    if holds(parts, Kind.NAME) and takes_back(item.line.text, names):
        return set_aside(item, ledger, why="It may change the list.")
    is_near = names.speller.is_near_a_name(item.text, NEAR_A_NAME)
    is_like_a_name = is_near or has_remark(card, RuleId.AMBIGUOUS_CARD)
    is_long = len(item.line.text.split()) >= SENTENCE and not is_near and not holds(parts[:1], Kind.NAME)
    is_prose = non_cards.is_chat(parts) or (not is_inside and (non_cards.is_title(parts) or is_long))
    if item.count is not None:
        is_in_line = not outline.is_set_off(item) and (item.may_be_row_number or not is_prose)
        may_be_a_card = is_like_a_name or is_in_line or item.line.count is not None
        is_an_entry = is_inside or (may_be_a_card and item.count <= LARGEST_COUNT)  # a larger one is a year or the like
        return in_doubt(item, NO_CARD) if is_an_entry else set_aside(item, ledger, where)
    is_a_label = item.line.text.rstrip().endswith(":")
    may_give_a_rarity = is_a_label and bool(names.game.rarities) and not is_prose and at + 1 == outline.first
    is_like_a_heading = is_a_label or outline.begins_a_block(at)
    if (is_like_a_heading and outline.first < at < outline.last) or may_give_a_rarity:
        where = Place.OVER_CARDS
    if is_prose or is_a_label:
        return set_aside(item, ledger, where)
    if not outline.is_counted:
        return set_aside(item, ledger, where) if outline.is_set_off(item) and not is_near else in_doubt(item, NO_CARD)
    if is_inside:  # a heading of the player's own begins its block
        is_harmless = outline.begins_a_block(at) and not (is_like_a_name or outline.omits_ones or item.line.fields)
    else:
        is_harmless = outline.is_set_off(item) or (at < outline.first and not (is_like_a_name and outline.omits_ones))
    return set_aside(item, ledger, where, None if is_harmless else MAY_BE_A_CARD)


def _uncounted(at: int, item: Parsed, outline: Outline, ledger: Ledger) -> Parsed | None:
    """A card with no count among counted ones. That is one copy, but outside the list it may be a title."""
    section, is_inside = outline.placed[at][1], outline.is_inside(at)
    zone = section.heading.zone
    if item.line.fields and not (outline.omits_ones and outline.lines_without_count > 1):
        return set_aside(item, ledger, why=NO_COUNT)  # an empty cell may mean none
    if item.count_doubt:
        return replace(item, card=item.card.unconfirmed)
    if holds(outline.names.vocabulary.scan(item.line.text)[:1], Kind.CHANGE) and item.asides:  # "swap Dawn for Iono"
        return set_aside(item, ledger, why="It may change the list.")
    if item.line.text.rstrip().endswith(":") or (at < outline.first and outline.is_set_off(item) and not zone):
        return set_aside(item, ledger, Place.TITLE)
    has_a_time = any(re.search(r"\d:\d\d", aside.text) for aside in item.asides)
    if item.card.sureness is Sureness.LIKELY or has_a_time:
        return set_aside(item, ledger, why=MAY_BE_A_CARD)
    if _SLIP_FOR_A_COUNT.match(item.line.text):
        return in_doubt(item, "It may begin with a slip for its count.")
    if item.card.remarks and not item.card.number_written and re.search(r"\s\d\d?$", item.text):
        return in_doubt(item, "Its last number may be its count.")
    is_under_a_heading = (zone not in (None, MAIN) or bool(section.heading.rarity)) and item.block == section.cards[
        0
    ].block
    follows_the_habit = outline.omits_ones and not outline.is_set_off(item) and at > outline.last
    if not is_inside and (outline.is_named_again(item) or not (is_under_a_heading or follows_the_habit)):
        return set_aside(item, ledger, why="It may be a card with no count, a title or the player's name.")
    if outline.game.headings_decide and zone and not section.has_counts:  # single cards, such as a starbase
        return item
    # Any word may be one slip from some name, and a lone one beside other writing may be who sent the list.
    is_at_a_gap = outline.begins_a_block(at) or outline.blocks[item.block][-1] is item
    may_be_a_sender = is_at_a_gap and item.text.isalpha() and outline.lines_without_count == 1
    is_beyond_doubt = is_inside and not item.card.remarks and not may_be_a_sender
    item = doubts.with_one_assumed(item) if outline.game.counted else item
    return item if is_beyond_doubt else doubts.weak(item)
