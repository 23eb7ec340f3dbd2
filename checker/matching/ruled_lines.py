"""Lay an event's rulings on short names and new cards over the lines that are in doubt.

A ruled entry keeps the one that was read, so that a ruling is never stored as part of a list.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from card_db.names import name_key, number_key
from checker.matching import line_parsing, phrases
from checker.matching.card_names import CardNames
from checker.matching.placing.named import MOST_COPIES
from checker.model import NO_CARD, Deck, Entry, EventRuling, Identity, Level, RuleId, RulingKind

_LACKED = {RuleId.UNKNOWN_CARD, RuleId.STALE_CATALOGUE}


def words_key(words: str) -> str:
    """The same for each way to write the words, whatever their case, accents, punctuation and leading zeros."""
    return "|".join(number_key(part) if part.isdecimal() else name_key(part) for part in re.split(r"(\d+)", words))


def short_name(entry: Entry, names: CardNames) -> str | None:
    """The words of a line that only a judge can give a meaning. A card's own name is never such a one."""
    card = entry.card
    if not _doubts(card) or not _doubts(card) <= {*_LACKED, RuleId.AMBIGUOUS_CARD} or (card.cards and card.recognised):
        return None
    words = _words(entry, names)
    is_a_name = words and (names.lookup(words) or names.lookup(phrases.read(words, names).text))
    return None if is_a_name else words


def new_card(entry: Entry, names: CardNames) -> str | None:
    """What a line calls a card that the catalogue lacks, with any set and number that is no other card's."""
    card = entry.card
    has_odd_rarity = card.name_sure and bool(names.game.rarities)
    if not _doubts(card) or not _doubts(card) <= _LACKED or has_odd_rarity:
        return None
    words = card.print_label if has_new_print(card) else _words(entry, names)
    return None if not words or _gives_a_known_print(words, names) else words


def has_new_print(card: Identity) -> bool:
    """Whether it is written with a set of which the catalogue lacks cards."""
    return card.needs_update and bool(card.set)


def is_from_a_picture(entry: Entry, deck: Deck) -> bool:
    """Whether its words may be our misreading, and not what a person wrote or entered."""
    return bool(entry.line.box and deck.pictures) and not entry.entered


def with_rulings(deck: Deck, rulings: Sequence[EventRuling], names: CardNames, decided: Collection[int]) -> Deck:
    """The deck as the rulings have it. The `decided` entries stay the cards that a judge found them to be."""
    meanings = {words_key(own.subject): own for own in rulings if own.kind is RulingKind.MEANING}
    new_cards = {words_key(own.subject): own for own in rulings if own.kind is RulingKind.NEW_CARD}
    entries = list(deck.entries)
    for at, read in enumerate(deck.entries):
        if read.card.sure:
            continue
        entry = read
        if meanings and at not in decided and (ruling := meanings.get(words_key(short_name(entry, names) or ""))):
            entry = _with_meaning(deck, at, ruling, names)
        if new_cards and (ruling := new_cards.get(words_key(new_card(entry, names) or ""))):
            # With one spelling for all its lines, its copies are counted together.
            spelling = entry.entered if at in decided else ruling.subject
            entry = replace(entry, entered=spelling, rulings=(*entry.rulings, ruling))
        entries[at] = read if entry == read else replace(entry, unruled=read)
    return replace(deck, entries=tuple(entries))


def _with_meaning(deck: Deck, at: int, ruling: EventRuling, names: CardNames) -> Entry:
    entry, meant = deck.entries[at], names.identify(ruling.meaning)
    read, game = entry.card, names.game
    if not (meant.sure or has_new_print(meant)):  # today's catalogue has lost the card
        return entry
    notes = tuple(remark for remark in read.remarks if remark.level is Level.NOTE)
    card = replace(meant, rarity=read.rarity, rarity_written=read.rarity_written, language=read.language)
    if is_from_a_picture(entry, deck):
        return replace(entry, card=replace(read, candidates=tuple(dict.fromkeys([card.label, *read.candidates]))))
    # A set and a number that only the ruling gives are still missing from the list.
    has_number = _gives_a_known_print(ruling.subject, names) or names.looks_like_a_card(ruling.subject)
    card = replace(card, remarks=(*meant.remarks, *notes), number_written=meant.number_written and has_number)
    by_type = game.zone_of(card.cards)
    ruled = replace(
        entry,
        card=card,
        zone=(entry.zone or by_type) if game.headings_decide else (by_type or entry.zone),
        count_doubt=None if entry.count_doubt == NO_CARD else entry.count_doubt,
        rulings=(ruling,),
    )
    if entry.corrected:
        return ruled
    # As with any nickname, no fault rests on a line that may be a title or an address, or on a heading's rarity.
    text, has_count = line_parsing.without_count(entry.line, names)
    if entry.count > MOST_COPIES or (not has_count and at in (0, len(deck.entries) - 1)):
        return replace(ruled, card=card.unconfirmed, other_counts=(*entry.other_counts, 0))
    return ruled if phrases.read(text, names).card.rarity == read.rarity else replace(ruled, card=card.unconfirmed)


def _gives_a_known_print(words: str, names: CardNames) -> bool:
    return names.gives_a_known_print(words) or names.gives_a_known_print(phrases.read(words, names).text)


def _doubts(card: Identity) -> set[RuleId]:
    return {remark.rule for remark in card.remarks if remark.level is not Level.NOTE}


def _words(entry: Entry, names: CardNames) -> str | None:
    """All that the line says but its count and its rarity. None if it lacks a count, since it may then be no card."""
    text, has_count = line_parsing.without_count(entry.line, names)
    if names.game.counted and not (has_count or entry.corrected):
        return None
    words = " ".join(names.without_rarity(entry.entered or text).split())
    return words if any(map(str.isalpha, words)) else None
