"""Photos of cards may overlap, so a card whose name is in two of them may have been counted twice."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from checker.model import Finding, Identity, Level, RuleId, listed
from checker.rules.base import Case

NAMES_SHOWN = 5
_REMEDY = "Confirm that no card is in two photos. If one is, take it out of one photo, or photograph the cards again."


def however_photos_overlap(case: Case, check: Callable[[Case], list[Finding]]) -> list[Finding]:
    """What `check` finds in the deck. A fault that needs its photos to be added up is a doubt."""
    found, entries = check(case), case.deck.entries
    twice = {at: entry.card for at, entry in enumerate(entries) if entry.may_be_seen_twice}
    if not twice:
        return found
    added_up = replace(case.deck, entries=tuple(replace(entry, per_photo=()) for entry in entries))
    weighed, was_asked = [], False
    for finding in check(replace(case, deck=added_up)):
        if finding.level is Level.ILLEGAL and finding not in found:
            weighed.append(unless_seen_twice(finding, [twice[at] for at in finding.entries or twice if at in twice]))
            was_asked = True
        elif finding.rule != RuleId.SEVERAL_LISTS:  # a deck that is shown twice is still one deck
            weighed.append(finding)
    return weighed if was_asked else [*weighed, replace(may_hide_a_gap(twice.values()), entries=tuple(twice))]


def unless_seen_twice(fault: Finding, cards: Iterable[Identity]) -> Finding:
    """The fault as a doubt, since these cards may have been counted twice."""
    message = f"{fault.message} {_may_be_twice(cards)}"
    return replace(fault, level=Level.REVIEW, message=message, remedy=_REMEDY, severity=None)


def may_hide_a_gap(cards: Iterable[Identity]) -> Finding:
    """The doubt for counts that are right only if none of these cards was counted twice."""
    message = f"{_may_be_twice(cards)} The deck would then have fewer cards than were read."
    return Finding(RuleId.PHOTOS_OVERLAP, Level.REVIEW, message, remedy=_REMEDY)


def _may_be_twice(cards: Iterable[Identity]) -> str:
    names = list(dict.fromkeys(card.name for card in cards if card.name))
    shown = [*names[:NAMES_SHOWN], "another card"] if names[NAMES_SHOWN:] else names
    return f"The same {listed(shown, 'or') or 'card'} may be in two photos, and so be counted twice."
