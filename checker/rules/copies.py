"""Rules that limit the copies of a name or of a class of cards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from card_db.names import name_key, number_key
from checker.model import Entry, Finding, Level, RuleId, listed
from checker.rules.base import Case, Rule, has_class
from checker.rules.card_classes import in_class
from checker.rules.near_names import families

Groups = dict[str, list[int]]
_SET_AND_NUMBER = re.compile(r"\s[A-Z0-9-]{2,6}\s\w*\d\S*$")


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
    return _SET_AND_NUMBER.sub("", entry.title)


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


def _is_new(case: Case, at: int) -> bool:
    """Whether a judge has vouched for the entry's card, which the catalogue lacks."""
    card = case.deck.entries[at].card
    return card.sure and (card.needs_update or not card.cards)


def _ruled_prints(case: Case, entries: Iterable[int]) -> set[str]:
    """The sets and numbers that the rulings on these entries give."""
    subjects = (number_key(ruling.subject) for at in entries for ruling in case.deck.entries[at].rulings)
    return {found[0] for subject in subjects if (found := _SET_AND_NUMBER.search(subject))}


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
    """Limits that cards put on themselves. Each class maps to what a message calls it."""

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
