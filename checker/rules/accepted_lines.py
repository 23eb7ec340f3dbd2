"""What a deck is taken to hold once a judge has accepted doubts about its lines.

The rules pass over a line that is in doubt. So accepting the doubt has to settle the line, or no rule would see it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from card_db import Card
from card_db.names import name_key
from checker.model import WHICH_SHEET, Entry, Finding, Identity, Level, RuleId, Sureness
from checker.rules.base import Case
from checker.rules.groups import own_words
from checker.rules.lines import Legible

LIKELY_MEANT = 80  # similarity, of 100, from which an unknown name may be a misspelling of its nearest


def settled(
    case: Case, legible: Legible, is_accepted: Callable[[Finding], bool]
) -> tuple[Case, dict[int, list[Identity]]]:
    """The case without the doubts that were accepted, and the other cards that some of its entries may then be."""
    doubts = [finding for finding in legible.check(case) if finding.level is not Level.NOTE]
    deck, others = case.deck, {}
    if any(finding.rule == RuleId.SEVERAL_SHEETS and is_accepted(finding) for finding in doubts):
        deck = replace(deck, other_sheets=())
    entries = list(deck.entries)
    for at, entry in case.numbered():
        own = [finding for finding in doubts if at in finding.entries]
        is_settled = bool(own) and all(map(is_accepted, own))
        is_counted = not deck.other_sheets if entry.count_doubt == WHICH_SHEET else is_settled
        if is_counted and not entry.count_sure:
            entry = replace(entry, count_doubt=None, other_counts=())
        if is_settled and not entry.card.sure:
            card, *others[at] = _readings(case, at)
            entry = replace(entry, card=card)
        entries[at] = entry
    questions = tuple(line for line in deck.questions if not is_accepted(legible.about_question(line)))
    return replace(case, deck=replace(deck, entries=tuple(entries), questions=questions)), others


def with_card(case: Case, at: int, card: Identity) -> Case:
    entries = case.deck.entries
    return replace(
        case, deck=replace(case.deck, entries=(*entries[:at], replace(entries[at], card=card), *entries[at + 1 :]))
    )


def _readings(case: Case, at: int) -> Iterator[Identity]:
    """The cards that an accepted line may be, the likeliest first."""
    entry = case.deck.entries[at]
    card, rules = entry.card, {remark.rule for remark in entry.card.remarks}
    # Its print has been asked about, and is not asked for again.
    named = replace(card, sureness=Sureness.FIRM, number_written=True)
    if card.needs_update and not (card.name_sure and card.firm):
        named = named.unconfirmed  # it may be basic Energy in another language, so no fault may rest on it
    if RuleId.AMBIGUOUS_CARD in rules and (offered := _offered(case, card)):
        yield from (replace(named, name=cards[0].name, cards=tuple(cards)) for cards in offered)
    elif case.names[at] or (card.cards and RuleId.UNKNOWN_CARD not in rules):
        yield named
        if card.needs_update and card.candidates and card.set:  # its name may be a slip for a known one
            name = card.candidates[0].removesuffix(card.print_label.removeprefix(card.name or ""))
            yield replace(named, name=name, cards=case.catalogue.prints(name))
        if not card.set and (in_set := _in_written_set(case, entry)):
            yield replace(named, cards=in_set, set=in_set[0].set)
    else:
        # The judge vouches for a card that the catalogue lacks, so it does not become its nearest name.
        written = own_words(entry).strip("“”")
        yield replace(named, name=written, cards=(), set=None, number=None)
        if card.needs_update and card.candidates:
            card = named = replace(named, name=card.candidates[0], cards=case.catalogue.prints(card.candidates[0]))
        if card.cards and (card.set or _is_like(card, written)):
            yield named


def _offered(case: Case, card: Identity) -> Sequence[Sequence[Card]]:
    """The prints of each name that is offered for a card; of those that may be played, if there are any."""
    names = (label.removesuffix(f" - {card.rarity}") for label in card.candidates)
    offered = [cards for name in names if (cards := case.catalogue.prints(name))]
    return [cards for cards in offered if case.legality and case.legality.playable(cards)] or offered


def _in_written_set(case: Case, entry: Entry) -> tuple[Card, ...]:
    """The card's prints in a set that its line gives. With a mistyped number, it is likely one of these."""
    words = [word for word in re.findall(r"[\w-]+", entry.entered or entry.line.written) if not word.isdigit()]
    spans = {" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(max(end - 5, 0), end)}
    outside = (span for span in spans if name_key(span) not in name_key(entry.name or ""))
    codes = {card_set.code for span in outside for card_set in case.catalogue.sets_called(span)}
    return tuple(card for card in entry.card.cards if card.set in codes)


def _is_like(card: Identity, written: str) -> bool:
    """Whether much the same letters are written as the card's name has, with its rarity or without."""
    return max(fuzz.ratio(name_key(own), name_key(written)) for own in (card.name or "", card.label)) >= LIKELY_MEANT
