"""Rules about the values that cards have in one column of their card list, such as a colour or a faction."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from card_db import Card
from card_db.card_lists import values_of
from card_db.names import name_key
from checker.model import Finding, RuleId, listed, plural
from checker.rules.base import Case, Rule
from checker.rules.card_classes import in_class
from checker.rules.groups import fault

_LOOK = "Look at the cards, or import a card list that has them."


def _keys(card: Card, attribute: str) -> frozenset[str]:
    return frozenset(map(name_key, values_of(card, attribute)))


def _spelt(case: Case, entries: list[int], attribute: str) -> list[str]:
    """The values of all that these entries may be, each once."""
    values = (value for at in entries for card in case.cards[at] for value in values_of(card, attribute))
    return list({name_key(value): value for value in values}.values())


def _is_firm(case: Case, at: int) -> bool:
    """Whether the line is surely in the deck, as one of `case.cards`."""
    return case.deck.entries[at].card.sure and case.is_surely(at, lambda _: True) and case.least_copies([at]) > 0


def _unlisted(rule: Rule, case: Case, attribute: str) -> Iterator[Finding]:
    """A doubt for the cards that pass though no card list has them."""
    if entries := [at for at, entry in case.numbered() if entry.card.sure and not case.cards[at]]:
        cards = case.titles(entries) if case.catalogue else "any card"
        yield rule.doubt(f"There is no card list to give the {attribute} of {cards}.", _LOOK, entries)


@dataclass(frozen=True, kw_only=True)
class ValueLimit(Rule):
    """A deck may have at most `max` different values of each attribute. Every value of a card counts."""

    id = RuleId.VALUE_LIMIT
    remedy: str = "Replace cards until the deck is within the limit."
    max: dict[str, int]
    """For each column of the card list, how many different values a deck may have."""
    exempt: tuple[str, ...] = ()
    """Cards of these classes do not count."""

    def check(self, case: Case) -> Iterator[Finding]:
        if self.max:
            yield from _unlisted(self, case, listed(self.max))
        for attribute, most in self.max.items():
            yield from self._check(case, attribute, most)

    def _check(self, case: Case, attribute: str, most: int) -> Iterator[Finding]:
        is_exempt = in_class(case.game, *self.exempt)
        choices = {
            at: {frozenset() if is_exempt(card) else _keys(card, attribute) for card in case.cards[at]}
            for at, entry in case.numbered()
            if entry.card.sure
        }
        choices = {at: own for at, own in choices.items() if any(own)}
        shared = {at: frozenset.intersection(*own) for at, own in choices.items()}
        known = frozenset().union(*shared.values())
        # A line that fits several cards adds the values of only one of them.
        more = sum(max(len(values - known) for values in own) for own in choices.values())
        values = _spelt(case, list(choices), attribute)
        if min(len(values), len(known) + more) > most:
            firm = frozenset().union(*(own for at, own in shared.items() if _is_firm(case, at)))
            message = f"The cards have {len(values)} values of {attribute} ({listed(values)}); at most {most} allowed."
            copies = {
                key: case.copies(at for at, own in choices.items() if any(key in values for values in own))
                for key in map(name_key, values)
            }
            usual = set(sorted(copies, key=lambda key: -copies[key])[:most])
            odd = [at for at, own in choices.items() if any(values - usual for values in own)]
            yield fault(self, case, len(firm) > most, message, odd)


@dataclass(frozen=True, kw_only=True)
class MatchLeader(Rule):
    """Each card must share a value of the `attribute` with the leader. A card with no value always passes."""

    id = RuleId.MATCH_LEADER
    remedy: str = "Replace the card with one that matches the leader."
    zone: str
    """The id of the zone where the leader stands."""
    attribute: str
    """The column of the card list that must match, such as Colour."""
    needs: Literal["any", "all"] = "any"
    """Whether any of a card's values must be the leader's, or all of them."""

    def check(self, case: Case) -> Iterator[Finding]:
        yield from _unlisted(self, case, self.attribute)
        leaders = [at for at, entry in case.numbered() if entry.zone == self.zone]
        # A leader that is missing or unknown has a finding of its own.
        if not leaders or not all(case.deck.entries[at].card.sure and case.cards[at] for at in leaders):
            return
        choices = [[_keys(card, self.attribute) for card in case.cards[at]] for at in leaders]
        least = frozenset().union(*(frozenset.intersection(*own) for own in choices))
        most = frozenset().union(*(values for own in choices for values in own))
        # A card that has no zone yet may be a second leader.
        is_settled = all(_is_firm(case, at) for at in leaders) and not any(
            entry.zone is None and case.may_be(at, lambda card: self.zone in case.game.zones_for(card.kind))
            for at, entry in case.numbered()
        )
        sure, unsure = list[int](), list[int]()
        for at, entry in case.numbered():
            if at not in leaders and entry.card.sure and case.may_be(at, lambda card: not self._fits(card, least)):
                never_fits = _is_firm(case, at) and not case.may_be(at, lambda card: self._fits(card, most))
                (sure if never_fits and is_settled else unsure).append(at)
        for at in sure:
            yield self.breach(True, self._message(case, [at], leaders), [at])
        if unsure:  # one question, since a leader that is in doubt puts them all in doubt
            if least != most:
                message = f"The {self.attribute} of {plural(case.copies(unsure), 'card')} is not the leader's."
                yield fault(self, case, False, message, leaders)
            else:
                entries = sorted([*unsure, *([] if is_settled else leaders)])
                yield fault(self, case, False, self._message(case, unsure, leaders), entries)

    def _fits(self, card: Card, leaders: frozenset[str]) -> bool:
        own = _keys(card, self.attribute)
        return own <= leaders or (self.needs == "any" and not own.isdisjoint(leaders))

    def _message(self, case: Case, entries: list[int], leaders: list[int]) -> str:
        found, allowed = ("/".join(_spelt(case, own, self.attribute)) or "none" for own in (entries, leaders))
        return (
            f"The {self.attribute} of {case.titles(entries)} is {found}; "
            f"that of the leader, {case.titles(leaders)}, is {allowed}."
        )
