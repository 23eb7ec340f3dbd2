"""Gather a deck's entries under the card that each counts as, for the rules that limit or ban cards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from card_db.names import name_key
from checker.model import Entry, Finding, Level
from checker.rules.base import Case, Rule

Groups = dict[str, list[int]]
SET_AND_NUMBER = re.compile(r"\s[A-Z0-9-]{2,6}\s\w*\d\S*$")


def by_name(case: Case, entries: Iterable[int]) -> Groups:
    """The entries, grouped under each name that they may count as. An unrecognised line goes by its own words."""
    groups = defaultdict(list)
    for at in entries:
        entry = case.deck.entries[at]
        # A judge may accept a card that the catalogue lacks, and its copies must still be counted.
        written = case.names[at] or (own_words(entry) if entry.count_sure else "")
        names = set(map(case.game.counted_as, case.cards[at])) or {name_key(written)}
        for name in sorted(filter(None, names)):
            groups[name].append(at)
    return groups


def own_words(entry: Entry) -> str:
    """What an unrecognised line calls its card, without a set and number."""
    return SET_AND_NUMBER.sub("", entry.title)


def surely_named(case: Case, entries: Iterable[int], name: str) -> list[int]:
    """Those of the entries that count as `name` beyond doubt."""
    by_print: dict[str, list[int]] = defaultdict(list)  # a name that may be short is sure only of its own print
    for at in entries:
        card = case.deck.entries[at].card
        is_new = card.needs_update and card.name_sure and card.firm and not card.cards
        if not case.catalogue or is_new or case.is_surely(at, lambda own: case.game.counted_as(own) == name):
            by_print[(card.print_label if card.set else str(at)) if card.may_be_short else ""].append(at)
    return max(by_print.values(), key=case.copies, default=[])


def title_of(case: Case, name: str, entries: Sequence[int]) -> str:
    """What a message calls the card that these entries may count as."""
    card = next((card for card in case.cards[entries[0]] if case.game.counted_as(card) == name), None)
    if card is None:
        return case.titles(entries if case.catalogue else entries[:1])
    return name if name == card.deck_name else f"{card.name} ({name})"


def lacking_numbers(case: Case, entries: Iterable[int]) -> list[int]:
    """Those of the entries that give only a name, in a game where it stands for several numbers."""
    if case.game.copies_by != "number":
        return []
    return [at for at in entries if len(set(map(case.game.counted_as, case.cards[at]))) > 1]


def fault(rule: Rule, case: Case, certain: bool, message: str, entries: Sequence[int]) -> Finding:
    """`Rule.breach`, which asks for a card's number where that would settle it."""
    if certain or not (lacking := lacking_numbers(case, entries)):
        return rule.breach(certain, message, entries)
    message = f"{message} That depends on which {case.titles(lacking)} is meant."
    return rule.doubt(message, "Add the card number to the list.", entries)


def once_each(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, with the doubts that share a line as one. A bare name counts under each of its numbers."""
    kept: list[Finding] = []
    for item in findings:
        doubts = (at for at, other in enumerate(kept) if Level.REVIEW is item.level is other.level)
        same = next((at for at in doubts if not set(item.entries).isdisjoint(kept[at].entries)), None)
        if same is None:
            kept.append(item)
        else:
            kept[same] = replace(kept[same], entries=tuple(sorted({*kept[same].entries, *item.entries})))
    return kept
