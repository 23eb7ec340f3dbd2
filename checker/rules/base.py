"""What every rule works with."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from card_db import Card, Catalogue
from checker.model import Deck, Entry, Finding, Level, Meter, Severity
from checker.model.game import Game
from checker.model.inspection import Inspection
from checker.rules.recounts import Recount, recounts

if TYPE_CHECKING:
    from checker.games.pokemon.legality import Legality
    from checker.rules.protectors import Protector


@dataclass(frozen=True)
class Conditions:
    """What the event and the player add to the list."""

    date: date
    protectors: "tuple[Protector, ...]" = ()
    pool: Deck | None = None
    zone: str | None = None
    country: str | None = None
    tier: str | None = None
    home_zone: str | None = None
    home_country: str | None = None
    languages: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    """One deck before the rules."""

    deck: Deck
    game: Game
    catalogue: Catalogue
    conditions: Conditions
    legality: "Legality | None" = None
    inspection: Inspection = field(default_factory=Inspection)

    @cached_property
    def cards(self) -> list[Sequence[Card]]:
        """For each entry, the prints that it can fairly mean: those that may be played, if any may."""
        return [self._narrowed(entry.card.cards) for entry in self.deck.entries]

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
        """Whether the entry passes the test whichever print it is."""
        card = self.deck.entries[at].card
        known = card.name_sure and card.firm and bool(card.cards)
        return known and all(map(test, self.cards[at] if card.sure else card.cards))

    def may_be(self, at: int, test: Callable[[Card], bool]) -> bool:
        return any(map(test, self.cards[at]))

    def copies(self, entries: Iterable[int]) -> int:
        return sum(self.deck.entries[at].count for at in entries)

    @cached_property
    def recounts(self) -> list[Recount]:
        return recounts(self.deck)

    def least_copies(self, entries: Iterable[int]) -> int:
        """How many there are at least, however the doubtful counts turn out."""
        return self.least_sum(dict.fromkeys(entries, 1))

    def least_sum(self, weights: Mapping[int, int]) -> int:
        """The same, where each copy of an entry has this weight. Any one shape may be misread, however sure."""
        sure = {at: entry.count for at in weights if (entry := self.deck.entries[at]).count_sure}
        return min(sum(own.get(at, count) * weights[at] for at, count in sure.items()) for own in [{}, *self.recounts])

    def titles(self, entries: Iterable[int]) -> str:
        return listed(dict.fromkeys(self.deck.entries[at].name or "?" for at in entries))


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A rule's fields are the keys of its table in a format file."""

    id: ClassVar[str]
    section: str = ""
    remedy: str = ""
    severity: Severity | None = None

    def check(self, case: Case) -> Iterable[Finding]:
        raise NotImplementedError

    def meters(self, case: Case) -> Iterable[Meter]:
        return ()

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterable[tuple[str, str]]:
        """The keys whose values cannot be meant, each with what is wrong."""
        return ()

    def finding(self, level: Level, message: str, entries: Iterable[int] = (), rule: str = "") -> Finding:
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
        """Illegal if it holds however the doubts turn out, else for review."""
        if certain:
            return self.finding(Level.ILLEGAL, message, entries)
        return self.finding(Level.REVIEW, f"{message} This rests on lines that are in doubt.", entries)


def has_class(*classes: str) -> Callable[[Card], bool]:
    return lambda card: any(name in card.classes for name in classes)


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
