"""Rules that limit the copies of a name or of a class of cards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from card_db.names import name_key, number_key
from checker.model import Finding, RuleId, listed
from checker.rules.base import Case, Rule, has_class
from checker.rules.card_classes import in_class
from checker.rules.groups import SET_AND_NUMBER, Groups, by_name, fault, once_each, surely_named, title_of
from checker.rules.near_names import families


def _is_new(case: Case, at: int) -> bool:
    """Whether a judge has vouched for the entry's card, which the catalogue lacks."""
    card = case.deck.entries[at].card
    return card.sure and (card.needs_update or not card.cards)


def _ruled_prints(case: Case, entries: Iterable[int]) -> set[str]:
    """The sets and numbers that the rulings on these entries give."""
    subjects = (number_key(ruling.subject) for at in entries for ruling in case.deck.entries[at].rulings)
    return {found[0] for subject in subjects if (found := SET_AND_NUMBER.search(subject))}


@dataclass(frozen=True, kw_only=True)
class CopyLimit(Rule):
    """A deck may hold at most `max` cards of one name, or of one number if the game counts so."""

    id = RuleId.COPY_LIMIT
    max: int
    """How many copies of one card a deck may have."""
    exempt: tuple[str, ...] = ()
    """Cards of these classes have no limit."""
    zones: tuple[str, ...] = ()
    """The zones whose cards are counted. If it is empty, all are."""
    review_with: tuple[str, ...] = ()
    """If the limit is broken only with the cards of these zones added, the verdict is review."""

    def check(self, case: Case) -> Iterator[Finding]:
        zones = (*self.zones, *self.review_with, None)
        is_exempt = in_class(case.game, *self.exempt)
        limited = [
            at
            for at, entry in case.numbered()
            if not self.zones or entry.zone in zones
            # A line that is only near an exempt card is asked about already.
            if not any(map(is_exempt, case.cards[at] or entry.card.cards))
        ]
        groups = by_name(case, limited)
        over = [(name, own) for name, own in groups.items() if case.copies(own) > self.max]
        found = [self._too_many(case, name, own) for name, own in over if self.holds_for(case, name, own)]
        yield from once_each(found) if case.game.copies_by == "number" else found
        if not case.catalogue:
            yield from self._near_names(case, groups)
        elif any(entry.rulings for entry in case.deck.entries):
            # No judge may have looked at this list, in which one new card may stand under two ruled spellings.
            new = {key: own for key, own in groups.items() if any(_is_new(case, at) for at in own)}
            yield from self._near_names(case, new)

    def holds_for(self, case: Case, name: str, entries: list[int]) -> bool:
        """Whether this limit, and no other in its place, is the one for these copies of a card."""
        return True

    def _too_many(self, case: Case, name: str, entries: list[int]) -> Finding:
        title = title_of(case, name, entries)
        inside = [at for at in entries if case.deck.entries[at].zone not in self.review_with]
        if case.copies(inside) <= self.max:
            zones = listed(dict.fromkeys(case.game.zone_name(case.deck.entries[at].zone) for at in entries))
            message = f"{case.copies(entries)} copies of {title} in {zones}; at most {self.max} may be played."
            return self.doubt(message, "The rules do not say whether these all count; the judge decides.", entries)
        placed = [at for at in inside if not self.zones or case.deck.entries[at].zone]
        certain = case.least_copies(surely_named(case, placed, name)) > self.max
        message = f"{case.copies(inside)} copies of {title}; at most {self.max} allowed."
        if self.exempt and not case.catalogue:
            message += f" The limit does not hold if it is {listed(self.exempt, 'or')}."
            return self.doubt(message, "Look the card up.", inside)
        return fault(self, case, certain, message, inside)

    def _near_names(self, case: Case, groups: Groups) -> Iterator[Finding]:
        """Outside a catalogue, two near spellings may be one card. Asks about those that would then be too many."""
        titles = {key: case.titles(entries[:1]) for key, entries in groups.items()}
        prints = {key: _ruled_prints(case, entries) for key, entries in groups.items()}
        for keys in families(titles, prints):
            entries = sorted(at for key in keys for at in groups[key])
            if case.copies(entries) > self.max:
                copies = f"{case.copies(entries)} copies; at most {self.max} allowed"
                message = f"If {case.titles(entries)} are one card, it has {copies}."
                yield self.doubt(message, "Ask the player whether they are one card.", entries)


@dataclass(frozen=True, kw_only=True)
class OnePerDeck(Rule):
    """Some cards say in their own text that a deck may have only one of them."""

    id = RuleId.ONE_PER_DECK
    classes: dict[str, str] = field(default_factory=dict)
    """A deck may have one card from each of these classes. Each has what a message calls it."""
    by_name: dict[str, str] = field(default_factory=dict)
    """A deck may have one copy of each card in these classes. Each has what a message calls it."""

    def check(self, case: Case) -> Iterator[Finding]:
        yield from self.unknown_classes(case, [*self.classes, *self.by_name])
        for name, label in self.classes.items():
            yield from self._check(case, name, self._members(case, name), label)
        for name, label in self.by_name.items():
            for title, entries in by_name(case, self._members(case, name)).items():
                yield from self._check(case, name, entries, f"{label} named {title}")

    @staticmethod
    def _members(case: Case, name: str) -> list[int]:
        is_member = has_class(name)
        return [at for at, _ in case.numbered() if case.may_be(at, is_member)]

    def _check(self, case: Case, name: str, entries: Sequence[int], label: str) -> Iterator[Finding]:
        if case.copies(entries) > 1:
            certain = case.least_copies(at for at in entries if case.is_surely(at, has_class(name))) > 1
            message = f"A deck may have 1 {label}; this has {case.copies(entries)}: {case.titles(entries)}."
            yield self.breach(certain, message, entries)


@dataclass(frozen=True, kw_only=True)
class ExclusiveNames(Rule):
    """A deck may hold only one of the names in each group."""

    id = RuleId.EXCLUSIVE_NAMES
    groups: tuple[tuple[str, ...], ...]
    """Groups of card names that exclude each other."""

    def check(self, case: Case) -> Iterator[Finding]:
        names = [name_key(name or "") for name in case.names]
        for group in self.groups:
            keys = set(map(name_key, group))
            found = {at: entry for at, entry in case.numbered() if names[at] in keys}
            if len({names[at] for at in found}) > 1:
                sure = {
                    names[at]
                    for at, entry in found.items()
                    if entry.card.name_sure and entry.card.firm and entry.count_sure
                }
                message = f"The deck has {case.titles(found)}; it may have only one of {listed(group)}."
                yield self.breach(len(sure) > 1, message, found)
