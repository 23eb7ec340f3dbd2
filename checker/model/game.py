"""How a game's lists are written, as its format file says."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal

from card_db import Card
from card_db.names import name_key
from checker.model.dated import in_force


@dataclass(frozen=True)
class Zone:
    """A part of the deck, which a list marks with a heading."""

    name: str
    """What messages and lists call this part of the deck."""
    headings: tuple[str, ...] = ()
    """Other headings that players write for it."""
    kinds: tuple[str, ...] = ()
    """The card types that belong here, as the catalogue calls them."""
    main: bool = False
    """Whether a heading such as "Deck" means this zone."""
    spare: bool = False
    """Whether it is a side deck. A card's type alone never puts it here."""
    after_blank_line: bool = False
    """Whether a blank line may stand for this side deck's heading."""


@dataclass(frozen=True)
class CardClass:
    """What people call a class of cards. With `endings`, it is the cards whose names end so, letter for letter."""

    name: str
    """What messages and the house rules form call the class."""
    endings: tuple[str, ...] = ()
    """A card whose name ends with one of these, letter for letter, is in the class."""


@dataclass(frozen=True)
class Game:
    """The `[game]` table of a format file."""

    id: str
    """The game's short name, in lower-case letters, digits and hyphens. It chooses the stored catalogue."""
    name: str = ""
    """The name that people see. If it is empty, the id is shown."""
    cards: str = ""
    """A card list beside the format file, which is used in place of a stored catalogue."""
    counted: bool = True
    """Whether the lines of a list usually begin with a count."""
    zones: dict[str, Zone] = field(default_factory=dict)
    """The parts of a deck, each under an id of your choice."""
    headings_decide: bool = True
    """Whether a card is in the zone of its heading. If not, its type gives its zone wherever it is written."""
    rarities: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The game's rarities, each with its other spellings."""
    default_rarity: str = ""
    """The rarity of a card whose line gives none."""
    nicknames: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a card's name, what players call it. A card that the catalogue lacks is passed over."""
    subtitles: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a card's name, the words that may be printed after it and are no part of it."""
    harmless: tuple[str, ...] = ()
    """Words that may stand beside a card and change nothing, such as "Series 2"."""
    example: str = "4 Card Name"
    """The line that the app and messages show as an example."""
    divisions: dict[str, int] = field(default_factory=dict)
    """The age divisions, each with its highest age. A player's age is the season's year less their year of birth."""
    season_starts: int | dict[date, int] = 1
    """The month in which a season begins, or the month that holds from each date on."""
    copies_by: Literal["name", "number"] = "name"
    """What makes two prints copies of one card."""
    classes: dict[str, CardClass] = field(default_factory=dict)
    """The classes of cards that house rules can name, each under an id of your choice."""

    def counted_as(self, card: Card) -> str:
        """The name or number under which the print's copies are counted."""
        return (self.copies_by == "number" and card.full_number) or card.deck_name

    def identity_of(self, card: Card) -> str:
        """The same for prints that look like one card. In some games, one name covers different cards."""
        return card.fingerprint or self.counted_as(card)

    def division(self, birth_year: int | None, day: date) -> str | None:
        """The age division of a player born in that year, at an event on that day."""
        if birth_year is None:
            return None
        month = self.season_starts if isinstance(self.season_starts, int) else in_force(self.season_starts, day)
        season = day.year + (1 < (month or 1) <= day.month)  # it is named after the year that it ends in
        fitting = [name for name, oldest in self.divisions.items() if season - birth_year <= oldest]
        return min(fitting, key=self.divisions.__getitem__, default=None)

    @property
    def example_card(self) -> str:
        """The `example` line without its count."""
        return self.example.lstrip("0123456789 ")

    @cached_property
    def zone_of_heading(self) -> dict[str, str]:
        return {name_key(text): key for key, zone in self.zones.items() for text in (key, zone.name, *zone.headings)}

    @cached_property
    def rarity_of_spelling(self) -> dict[str, str]:
        return {name_key(text): rarity for rarity, others in self.rarities.items() for text in (rarity, *others)}

    @cached_property
    def spare_zone(self) -> str | None:
        """The key of the side deck, if the game has one."""
        return next((key for key, zone in self.zones.items() if zone.spare), None)

    @cached_property
    def main_zone(self) -> str | None:
        return next((key for key, zone in self.zones.items() if zone.main), None)

    def zone_name(self, zone: str | None) -> str:
        """What a heading or a message calls the zone with this key."""
        return self.zones[zone].name if zone else "Other" if self.zones else "Deck"

    def zone_of(self, cards: Iterable[Card]) -> str | None:
        """The zone that these prints go in when no heading says, if their type settles it."""
        kinds = {card.kind for card in cards}
        zones = {zone for kind in kinds for zone in self.zones_for(kind) if not self.zones[zone].spare}
        return zones.pop() if len(zones) == 1 else None

    def zones_for(self, kind: str) -> list[str]:
        """The zones for this card type. The longest known type in it wins: a starbase structure is no starbase."""
        key = kind if kind in self._zones_of_kind else name_key(kind).removesuffix("s")
        if key not in self._zones_of_kind:
            key = max((known for known in self._zones_of_kind if known in key), key=len, default="")
        return self._zones_of_kind.get(key, [])

    @cached_property
    def _zones_of_kind(self) -> dict[str, list[str]]:
        zones: dict[str, list[str]] = {}
        for key, zone in self.zones.items():
            for kind in zone.kinds:
                zones.setdefault(name_key(kind).removesuffix("s"), []).append(key)
        return zones
