"""What every rule works with."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from typing import ClassVar, Literal, Protocol

from card_db import Card, Catalogue
from card_db.names import name_key
from checker.model import (
    Conditions,
    Deck,
    Entry,
    Finding,
    Game,
    Gaps,
    Inspection,
    Level,
    Meter,
    RuleId,
    Severity,
    listed,
)
from checker.rules.recounts import Recount, recounts

SETTLE_THE_LINES = "Settle the lines that are in doubt first."
RESTS_ON_DOUBTS = "This rests on lines that are in doubt."
LOOK_AT_THE_NEW_CARD = "Look at the card, and see whether it may be played at this event."
BEST_FIRST = (None, Level.NOTE, Level.REVIEW, Level.ILLEGAL)  # None: legal, with nothing to say


@dataclass(frozen=True)
class Standing:
    """Whether a print may be played, and why."""

    level: Level | None = None  # None: legal, with nothing to say
    reason: str = ""  # it follows the card's name in a message
    rule: RuleId = RuleId.NOT_IN_FORMAT
    through: Card | None = None  # the legal print that it counts as or, for review, that it may count as
    needs_update: bool = False

    @property
    def legal(self) -> bool:
        return self.level in (None, Level.NOTE)


class Legality(Protocol):
    """Which prints a format admits on one day. Only a game whose card pool changes has one."""

    @property
    def behind(self) -> str | None:
        """Why the catalogue may lack cards that were out by that day, if it may."""

    @property
    def gaps(self) -> Gaps: ...

    @property
    def release_dates(self) -> Mapping[str, date]:
        """Those that the format's files give, by set code."""

    def explain(self, cards: Sequence[Card]) -> Standing:
        """The standing of the best of these prints, with a reason even if it is legal."""

    def admits_any(self, cards: Sequence[Card]) -> bool:
        """Whether one of these prints is surely legal."""

    def playable(self, cards: Sequence[Card]) -> list[Card]:
        """The legal ones among these prints or, if there are none, those that a judge might allow."""


@dataclass(frozen=True)
class Case:
    """One deck, with all that the rules need to judge it.

    An entry is named by its index in the deck, which is `at` for one and `entries` for several.
    """

    deck: Deck
    game: Game
    catalogue: Catalogue
    conditions: Conditions
    legality: Legality | None = None
    inspection: Inspection = field(default_factory=Inspection)
    more_traits: Callable[[Card], set[str]] = lambda card: set()  # what else marked cards may have in common

    @cached_property
    def cards(self) -> list[Sequence[Card]]:
        """For each entry, the prints that it can fairly mean: those that may be played, if there are any.

        An unrecognised line means none, whatever card is nearest to it.
        """
        return [self._narrowed(entry.card.cards) if self.names[at] else () for at, entry in self.numbered()]

    @cached_property
    def names(self) -> list[str | None]:
        """For each entry, the card's name that stands on its line. None where `Entry.name` is only the nearest."""
        return [entry.name if not self.catalogue or bears_its_name(entry) else None for entry in self.deck.entries]

    def _narrowed(self, cards: Sequence[Card]) -> Sequence[Card]:
        if len(cards) > 1 and self.legality:
            cards = self.legality.playable(cards) or cards
        if len(cards) > 1 and self.conditions.pool:
            owned = {card.fingerprint for entry in self.conditions.pool.entries for card in entry.card.cards}
            cards = [card for card in cards if card.fingerprint in owned] or cards
        return cards

    def numbered(self) -> Iterator[tuple[int, Entry]]:
        return enumerate(self.deck.entries)

    def is_surely(self, at: int, test: Callable[[Card], bool]) -> bool:
        """Whether the entry's name is beyond doubt, and every print that it may be passes the test."""
        card = self.deck.entries[at].card
        known = card.name_sure and card.firm and bool(card.cards)
        return known and all(map(test, self.cards[at] if card.sure else card.cards))

    def may_be(self, at: int, test: Callable[[Card], bool]) -> bool:
        """Whether some print that the entry may be passes the test."""
        return any(map(test, self.cards[at]))

    def copies(self, entries: Iterable[int]) -> int:
        """How many cards these entries hold, as their counts were read."""
        return sum(self.deck.entries[at].count for at in entries)

    @cached_property
    def recounts(self) -> list[Recount]:
        return recounts(self.deck)

    def least_copies(self, entries: Iterable[int]) -> int:
        """How many cards they hold even if every doubtful count was misread."""
        return self.least_sum(dict.fromkeys(entries, 1))

    def least_sum(self, weights: Mapping[int, int]) -> int:
        """The same, where each copy of an entry counts for its weight.

        Even a sure count from a photo may be misread, so each of `recounts` is tried.
        """
        sure = {at: entry.count for at in weights if (entry := self.deck.entries[at]).count_sure}
        changes = Counter[int]()  # by recount
        for at, count in sure.items():
            for number, other in self._recounts_of.get(at, ()):
                changes[number] += (other - count) * weights[at]
        return self.without_overlap({at: weights[at] for at in sure}) + min([0, *changes.values()])

    def without_overlap(self, weights: Mapping[int, int]) -> int:
        """The weighted sum of the entries' counts. A name that several photos show counts only where it weighs most."""
        total, by_photo = 0, dict[str, Counter[int]]()
        for at, weight in weights.items():
            entry = self.deck.entries[at]
            if not entry.may_be_seen_twice:
                total += entry.count * weight
                continue
            weighed = {photo: copies * weight for photo, copies in enumerate(entry.per_photo)}
            by_photo.setdefault(entry.card.face, Counter()).update(weighed)
        return total + sum(max(own.values()) for own in by_photo.values())

    @cached_property
    def _recounts_of(self) -> dict[int, list[tuple[int, int]]]:
        """For each entry, the index of each of the `recounts` that changes it, with its other count."""
        found: dict[int, list[tuple[int, int]]] = {}
        for number, recount in enumerate(self.recounts):
            for at, other in recount.items():
                found.setdefault(at, []).append((number, other))
        return found

    def titles(self, entries: Iterable[int]) -> str:
        """The entries' names, as a sentence lists them. An unrecognised line is quoted."""
        return listed(dict.fromkeys(self.names[at] or self.deck.entries[at].title for at in entries))


@dataclass(frozen=True, kw_only=True)
class Rule:
    """The base of every rule. Its fields are the keys of its table in a format file."""

    id: ClassVar[RuleId]
    section: str = ""
    """The section of the rulebook that a finding cites."""
    remedy: str = ""
    """What a finding tells the judge to do."""
    severity: Severity | None = None
    """Which of the format's `penalties` a fault suggests."""

    def check(self, case: Case) -> Iterable[Finding]:
        """What the rule finds wrong with the deck, or wants a judge to know."""
        raise NotImplementedError

    def meters(self, case: Case) -> Iterable[Meter]:
        """The amounts that the rule limits, to show beside the verdict."""
        return ()

    def legality(self, catalogue: Catalogue, day: date) -> Legality | None:
        """Given by the one rule, if any, that says which prints may be played."""
        return None

    def rarity_points(self) -> Mapping[str, int]:
        """Given by the one rule, if any, that puts a price on rarities."""
        return {}

    def check_conditions(self, event: Conditions) -> None:
        """Raise `UsageError` for an option that means nothing under this rule."""

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterable[tuple[str, str]]:
        """The keys of the rule's table that make no sense for this game and catalogue, each with its problem."""
        return ()

    def finding(
        self, level: Level, message: str, entries: Iterable[int] = (), rule: RuleId | Literal[""] = ""
    ) -> Finding:
        """A finding with the rule's section and remedy. It goes by the rule's own id, unless `rule` gives another."""
        acted_on = level is not Level.NOTE
        return Finding(
            rule or self.id,
            level,
            message,
            tuple(entries),
            self.section or None,
            (self.remedy or None) if acted_on else None,
            self.severity if acted_on else None,
        )

    def breach(self, certain: bool, message: str, entries: Iterable[int] = ()) -> Finding:
        """A fault. It is illegal if `certain`, which means that no misread line could explain it; else for review."""
        if certain:
            return self.finding(Level.ILLEGAL, message, entries)
        return self.doubt(f"{message} {RESTS_ON_DOUBTS}", SETTLE_THE_LINES, entries)

    def doubt(self, message: str, remedy: str, entries: Iterable[int] = (), rule: RuleId | Literal[""] = "") -> Finding:
        """A question for the judge where we cannot tell. The player may have done no wrong, so it has no penalty."""
        return replace(self.finding(Level.REVIEW, message, entries, rule), remedy=remedy, severity=None)

    def unknown_classes(self, case: Case, classes: Collection[str]) -> Iterator[Finding]:
        """A doubt if the rule limits these classes, and there is no catalogue to say which cards have them."""
        if classes and not case.catalogue:
            message = f"There is no card list to say which cards are {listed(classes, 'or')}."
            yield self.doubt(message, "Look at the cards, or import a card list for this game.")


def bears_its_name(entry: Entry) -> bool:
    """Whether the entry's name was read on its line. It was, too, where only the set and number are another card's."""
    return entry.card.recognised or (
        any(remark.rule == RuleId.NAME_NUMBER_MISMATCH for remark in entry.card.remarks) and spells_its_name(entry)
    )


def is_lacked(entry: Entry) -> bool:
    """Whether the catalogue lacks the entry's card. A doubt about such a one stands alone, for a ruling to settle."""
    return entry.card.needs_update or any(remark.rule == RuleId.UNKNOWN_CARD for remark in entry.card.remarks)


def spells_its_name(entry: Entry) -> bool:
    """Whether the entry's name is on its line letter for letter."""
    return name_key(entry.name or "") in name_key(entry.entered or entry.line.written)


_class_key = lru_cache(maxsize=1024)(name_key)


def has_class(*classes: str) -> Callable[[Card], bool]:
    """A test of whether a card has one of these classes, such as "ace-spec", whatever its case and spacing."""
    keys = set(map(_class_key, classes))
    return lambda card: not keys.isdisjoint(map(_class_key, card.classes))
