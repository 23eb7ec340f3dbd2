"""Run the rules on a deck in which some lines may stand for more than one card."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from checker.model import Entry, Finding, Identity, Level
from checker.rules.accepted_lines import with_card
from checker.rules.base import Case, Rule, spells_its_name
from checker.rules.overlap import however_photos_overlap


def whichever_card(rules: Sequence[Rule], case: Case, other_cards: Mapping[int, Sequence[Identity]]) -> list[Finding]:
    """The findings where some entries may be `other_cards`. What holds for only one of them is a doubt."""
    found = _findings(rules, case)
    for at, cards in other_cards.items():
        entry = case.deck.entries[at]
        for card in cards:
            instead = _findings(rules, with_card(case, at, card))
            faults = {item.rule for item in instead if item.level is Level.ILLEGAL and _rests_on(item, at)}
            found = [
                _if_it_is(item, entry, entry.card)
                if item.level is Level.ILLEGAL and _rests_on(item, at) and item.rule not in faults
                else item
                for item in found
            ]
            asked = {item.rule for item in found if item.level is not Level.NOTE and _rests_on(item, at)}
            new = (item for item in instead if item.level is not Level.NOTE and _rests_on(item, at))
            found += [_if_it_is(item, entry, card) for item in new if item.rule not in asked]
    return found


def _findings(rules: Sequence[Rule], case: Case) -> list[Finding]:
    return however_photos_overlap(
        case, lambda own: [_with_guesses(item, own) for rule in rules for item in rule.check(own)]
    )


def _with_guesses(finding: Finding, case: Case) -> Finding:
    """The finding, saying so where a card that it names is only our best reading of a line."""
    guesses = [
        f" “{entry.line.written}” was taken for {name}."
        for at in finding.entries
        if (name := case.names[at]) and not (entry := case.deck.entries[at]).card.name_sure
        if name in finding.message and not spells_its_name(entry)
    ]
    return replace(finding, message=finding.message + "".join(guesses)) if guesses else finding


def _rests_on(finding: Finding, at: int) -> bool:
    return at in finding.entries or not finding.entries


def _if_it_is(finding: Finding, entry: Entry, card: Identity) -> Finding:
    """The finding as a doubt, which holds if the entry is this card."""
    message = f"{finding.message} This holds if “{entry.line.written}” is {card.print_label}."
    remedy = "Look at the card, and correct the line to it."
    return replace(finding, level=Level.REVIEW, message=message, remedy=remedy, severity=None)
