"""What the event and the player add to a list."""

from dataclasses import dataclass
from datetime import date

from checker.model.deck import Deck
from checker.model.rulings import EventRuling


@dataclass(frozen=True)
class Protector:
    """What some or all of the cards are kept in."""

    kind: str
    grader: str | None = None  # of slabs
    count: int | None = None  # None if the player did not say


@dataclass(frozen=True)
class Conditions:
    """The options of a `Checker`, as the rules get them."""

    date: date
    protectors: tuple[Protector, ...] = ()
    pool: Deck | None = None  # the cards that the player opened, in a Limited format
    zone: str | None = None  # the event's rating zone, which is a part of the world and not of a deck
    country: str | None = None
    tier: str | None = None
    home_zone: str | None = None
    home_country: str | None = None
    languages: tuple[str, ...] = ()  # of the deck's cards, as codes
    rulings: tuple[EventRuling, ...] = ()  # that hold for every list of the event
