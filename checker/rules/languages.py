"""The languages that cards may be in, by rating zone and country."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from card_db import Catalogue
from card_db.names import name_key
from checker.errors import UsageError
from checker.model import Conditions, Finding, Game, Level, RuleId, listed
from checker.model.languages import LANGUAGES
from checker.rules.base import Case, Rule


@dataclass(frozen=True)
class Place:
    """A rating zone or a country, with the codes of the languages that it admits."""

    languages: tuple[str, ...]
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Language(Rule):
    """Cards must be in a language that the event's rating zone or country admits."""

    id = RuleId.LANGUAGE
    zones: dict[str, Place]
    countries: dict[str, Place] = field(default_factory=dict)  # languages beyond the zone's
    tiers: tuple[str, ...] = ()  # Championship Series events with no exception
    home_country_tiers: dict[str, date] = field(default_factory=dict)  # each with the day its exception began
    free_tiers: tuple[str, ...] = ()  # events where the organiser decides

    def check(self, case: Case) -> Iterator[Finding]:
        event = case.conditions
        declared: dict[str, list[int]] = defaultdict(list, {code: [] for code in event.languages})
        for at, entry in case.numbered():
            if entry.card.language:
                declared[entry.card.language].append(at)
        for item in case.inspection.scan.cards if case.inspection.scan else ():
            if item.card.sure and item.card.language:
                declared[item.card.language] += [at for at, entry in case.numbered() if entry.name == item.card.name]
        if event.tier in self.free_tiers or not (event.zone or event.country or declared.keys() - {"en"}):
            return
        if not event.zone:
            yield self.finding(Level.NOTE, "No rating zone was given, so card languages were not checked.")
            return
        allowed = self._legal_in(event.zone, event.country)
        exception = self.home_country_tiers.get(event.tier or "", date.max) <= event.date
        if exception:
            allowed |= {"en"} | self._legal_in(event.home_zone, event.home_country)
        names = listed(sorted(LANGUAGES[code] for code in allowed), "or")
        if not declared:
            yield self.finding(Level.NOTE, f"The cards must be in {names}. No card's language was declared.")
        for code in sorted(declared.keys() - allowed):
            message = f"The deck has {LANGUAGES[code]} cards; here they must be in {names}."
            if exception and not event.home_zone:
                message += " They are legal if that language is legal in the player's home country."
            yield self.finding(
                Level.REVIEW if exception and not event.home_zone else Level.ILLEGAL, message, declared[code]
            )

    def check_conditions(self, event: Conditions) -> None:
        for zone in filter(None, (event.zone, event.home_zone)):
            if not _find(self.zones, zone):
                raise UsageError(f"There is no rating zone {zone!r}. Choose from: {', '.join(self.zones)}.")
        if event.tier and event.tier not in self.all_tiers:
            raise UsageError(f"There is no event tier {event.tier!r}. Choose from: {', '.join(self.all_tiers)}.")

    @property
    def all_tiers(self) -> list[str]:
        return [*self.free_tiers, *self.tiers, *self.home_country_tiers]

    def _legal_in(self, zone: str | None, country: str | None) -> set[str]:
        places = filter(None, (_find(self.zones, zone), _find(self.countries, country)))
        return {code for place in places for code in place.languages}

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
        for key, places in (("zones", self.zones), ("countries", self.countries)):
            for name, place in places.items():
                if not set(place.languages) <= LANGUAGES.keys():
                    yield f"{key}.{name}.languages", f"choose from {', '.join(LANGUAGES)}"


def _find(places: dict[str, Place], written: str | None) -> Place | None:
    key = name_key(written or "")
    return next((place for name, place in places.items() if key in map(name_key, (name, *place.aliases))), None)
