"""A format's own limits for single cards and for classes, lower or higher than its general one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf
from weakref import WeakKeyDictionary

from card_db import Card, Catalogue
from card_db.names import name_key
from checker.model import Finding, RuleId
from checker.rules.base import Case, Rule
from checker.rules.card_classes import by_name_alone, class_name, in_class
from checker.rules.copies import CopyLimit
from checker.rules.groups import by_name, fault, once_each, title_of
from checker.rules.named_cards import named_card

# Unlike `lru_cache`, it lets an uploaded card list go once no checker uses it.
_NAMED: WeakKeyDictionary[Catalogue, dict[str, tuple[bool, list[Card]]]] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True)
class CardLimit(Rule):
    """These limits count every part of the deck. Those of `cards` and `each` take the place of `copy-limit`."""

    id = RuleId.CARD_LIMIT
    remedy: str = "Replace the cards that are over the limit."
    cards: dict[str, int] = field(default_factory=dict)
    """For a card, how many copies a deck may have. It wins over `each`. To allow a second ACE SPEC, Radiant or ☆
    card, raise the `total` of its class too."""
    each: dict[str, int] = field(default_factory=dict)
    """For a class, how many copies a deck may have of each card in it."""
    total: dict[str, int] = field(default_factory=dict)
    """For a class, how many of its cards a deck may have in all. It takes the place of that class's `one-per-deck`."""

    def check(self, case: Case) -> Iterator[Finding]:
        yield from self.unknown_classes(case, [*self.each, *self.total])
        groups = by_name(case, (at for at, _ in case.numbered()))
        yield from once_each(item for name, entries in groups.items() for item in self._copies(case, name, entries))
        lacking = by_name_alone(case)
        accepted = [at for at in lacking if case.deck.entries[at].card.sure]
        unseen = {at for at in accepted if case.copies([at]) > min(self.each.values(), default=inf)}
        for name, most in self.total.items():
            is_member = in_class(case.game, name)
            by_its_name = [at for at, card in lacking.items() if is_member(card)]
            members = [at for at, _ in case.numbered() if at in by_its_name or case.may_be(at, is_member)]
            if (found := case.copies(members)) > most:
                firm = [at for at in by_its_name if case.deck.entries[at].card.firm]
                certain = case.least_copies([*firm, *(at for at in members if case.is_surely(at, is_member))]) > most
                allowed = f"A deck may have {most} of the class {class_name(case.game, name)}"
                yield fault(self, case, certain, f"{allowed}; this has {found}: {case.titles(members)}.", members)
            elif case.copies({*members, *accepted}) > most:
                unseen.update(at for at in accepted if at not in members)
        if unseen:
            message = f"This format limits some classes, and the catalogue lacks {case.titles(sorted(unseen))}."
            yield self.doubt(message, "See whether these cards are of a limited class.", sorted(unseen))

    def limits(self, case: Case, name: str, at: int) -> set[int | None]:
        """The limit of each print that the entry may be while it counts as `name`. None is the general limit."""
        if not case.catalogue:
            return {next((most for own, most in self.cards.items() if name_key(own) == name), None)}
        return {self._limit(case, card) for card in case.cards[at] if case.game.counted_as(card) == name} or {None}

    def _limit(self, case: Case, card: Card) -> int | None:
        """The card's own limit or, failing that, the lowest of its classes."""
        own = [most for written, most in self.cards.items() if _covers(case, written, card)]
        return min(own or [most for name, most in self.each.items() if in_class(case.game, name)(card)], default=None)

    def _copies(self, case: Case, name: str, entries: list[int]) -> Iterator[Finding]:
        limits = {at: self.limits(case, name, at) for at in entries}
        for most in sorted({most for own in limits.values() for most in own if most is not None}):

            def is_limited(card: Card, most: int = most) -> bool:
                return case.game.counted_as(card) == name and self._limit(case, card) == most

            limited = [at for at in entries if most in limits[at]]
            if case.copies(limited) > most:
                sure = [at for at in limited if not case.catalogue or case.is_surely(at, is_limited)]
                message = f"{title_of(case, name, limited)} is limited to {most}; the deck has {case.copies(limited)}."
                yield fault(self, case, case.least_copies(sure) > most, message, limited)


def _covers(case: Case, written: str, card: Card) -> bool:
    """Whether a limit for the card that is so `written` holds for this print. One for a print holds for reprints."""
    has_print, cards = _named(written, case.catalogue)
    if has_print:
        return any(own.name == card.name and case.game.identity_of(own) == case.game.identity_of(card) for own in cards)
    return any(own.deck_name == card.deck_name for own in cards)


def _named(written: str, catalogue: Catalogue) -> tuple[bool, list[Card]]:
    """Whether it gives a print, and the prints that it names."""
    known = _NAMED.setdefault(catalogue, {})
    if written not in known:
        card = named_card(written, catalogue)
        known[written] = bool(card.prints), card.cards(catalogue)
    return known[written]


@dataclass(frozen=True, kw_only=True)
class GeneralLimit(CopyLimit):
    """The copy limit in a format where some cards have one of their `own`."""

    own: CardLimit

    def holds_for(self, case: Case, name: str, entries: list[int]) -> bool:
        return any(None in self.own.limits(case, name, at) for at in entries)

    def _too_many(self, case: Case, name: str, entries: list[int]) -> Finding:
        finding = super()._too_many(case, name, entries)
        limits = [most for at in entries for most in self.own.limits(case, name, at) if most is not None]
        if max(limits, default=0) < case.copies(entries):
            return finding
        message = f"{finding.message} Some cards of this name may have {max(limits)}."
        return replace(self.doubt(message, "See which of the copies have the higher limit."), entries=finding.entries)
