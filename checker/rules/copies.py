"""Rules that limit the copies of a name or of a class of cards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from rapidfuzz.distance import OSA

from card_db import Catalogue
from card_db.names import name_key
from checker.model import Finding, Game, Level, RuleId, listed
from checker.rules.base import Case, Rule, has_class

Groups = dict[str, list[int]]


def by_name(case: Case, entries: Iterable[int]) -> Groups:
    """The entries, grouped under each name that they may count as."""
    groups = defaultdict(list)
    for at in entries:
        entry = case.deck.entries[at]
        names = {card.deck_name for card in case.cards[at]} or {name_key(entry.name or "")}
        for name in sorted(filter(None, names)):
            groups[name].append(at)
    return groups


def surely_named(case: Case, entries: Iterable[int], name: str) -> list[int]:
    """Those of the entries that count as `name` beyond doubt."""
    return [at for at in entries if not case.catalogue or case.is_surely(at, lambda card: card.deck_name == name)]


@dataclass(frozen=True, kw_only=True)
class CopyLimit(Rule):
    """A deck may hold at most `max` cards of one name."""

    id = RuleId.COPY_LIMIT
    max: int
    exempt: tuple[str, ...] = ()  # classes of cards with no limit
    zones: tuple[str, ...] = ()  # where the limit holds; everywhere if empty
    review_with: tuple[str, ...] = ()  # zones that may count too, which the judge decides

    def check(self, case: Case) -> Iterator[Finding]:
        zones = (*self.zones, *self.review_with, None)
        limited = [
            at
            for at, entry in case.numbered()
            if (not self.zones or entry.zone in zones) and not case.may_be(at, has_class(*self.exempt))
        ]
        groups = by_name(case, limited)
        for name, entries in groups.items():
            if case.copies(entries) > self.max:
                yield self._too_many(case, name, entries)
        if not case.catalogue:
            yield from self._near_names(case, groups)

    def _too_many(self, case: Case, name: str, entries: list[int]) -> Finding:
        title = name if case.catalogue else case.deck.entries[entries[0]].name
        inside = [at for at in entries if case.deck.entries[at].zone not in self.review_with]
        if case.copies(inside) <= self.max:
            zones = listed(dict.fromkeys(case.game.zone_name(case.deck.entries[at].zone) for at in entries))
            message = f"{case.copies(entries)} copies of {title} in {zones}; at most {self.max} may be played."
            return self.finding(Level.REVIEW, message, entries)
        placed = [at for at in inside if not self.zones or case.deck.entries[at].zone]
        certain = case.least_copies(surely_named(case, placed, name)) > self.max
        return self.breach(certain, f"{case.copies(inside)} copies of {title}; at most {self.max} allowed.", inside)

    def _near_names(self, case: Case, groups: Groups) -> Iterator[Finding]:
        """With no catalogue, two near spellings may be one card. Asks about those that would then be too many."""
        related = {key: {key} for key in groups}
        for one, other in combinations(groups, 2):
            slips = 1 + (min(len(one), len(other)) >= 12)
            if OSA.distance(one, other, score_cutoff=slips) <= slips:
                family = related[one] | related[other]
                related |= dict.fromkeys(family, family)
        for keys in sorted({tuple(sorted(family)) for family in related.values() if len(family) > 1}):
            entries = sorted(at for key in keys for at in groups[key])
            if case.copies(entries) > self.max:
                copies = f"{case.copies(entries)} copies; at most {self.max} allowed"
                yield self.finding(Level.REVIEW, f"If {case.titles(entries)} are one card, it has {copies}.", entries)

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
        for key, zones in (("zones", self.zones), ("review_with", self.review_with)):
            yield from ((key, f"the game has no zone {zone!r}") for zone in zones if zone not in game.zones)


@dataclass(frozen=True, kw_only=True)
class OnePerDeck(Rule):
    """Limits that cards put on themselves. Each class maps to what a message calls it."""

    id = RuleId.ONE_PER_DECK
    classes: dict[str, str] = field(default_factory=dict)  # one card of the whole class
    by_name: dict[str, str] = field(default_factory=dict)  # one card of each name in the class

    def check(self, case: Case) -> Iterator[Finding]:
        for name, label in self.classes.items():
            yield from self._check(case, name, self._members(case, name), label)
        for name, label in self.by_name.items():
            for title, entries in by_name(case, self._members(case, name)).items():
                yield from self._check(case, name, entries, f"{label} named {title}")

    @staticmethod
    def _members(case: Case, name: str) -> list[int]:
        return [at for at, _ in case.numbered() if case.may_be(at, has_class(name))]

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

    def check(self, case: Case) -> Iterator[Finding]:
        for group in self.groups:
            keys = set(map(name_key, group))
            found = {at: entry for at, entry in case.numbered() if name_key(entry.name or "") in keys}
            if len({name_key(entry.name or "") for entry in found.values()}) > 1:
                sure = {
                    entry.name
                    for entry in found.values()
                    if entry.card.name_sure and entry.card.firm and entry.count_sure
                }
                message = f"The deck has {case.titles(found)}; it may have only one of {listed(group)}."
                yield self.breach(len(sure) > 1, message, found)
