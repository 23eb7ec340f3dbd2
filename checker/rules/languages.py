"""The languages that cards may be in, by rating zone and country."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from card_db.names import name_key
from checker.errors import UsageError
from checker.model import Conditions, Finding, Level, RuleId, listed
from checker.model.languages import LANGUAGES
from checker.rules.base import Case, Rule
from checker.rules.countries import country_called, country_of_spelling
from checker.rules.suggestions import by_key, did_you_mean


@dataclass(frozen=True)
class Place:
    """A rating zone or a country, with the codes of the languages that it admits."""

    languages: tuple[str, ...]
    """The card languages that it admits, as codes such as "fr" or as names."""
    aliases: tuple[str, ...] = ()
    """Its other names."""


@dataclass(frozen=True, kw_only=True)
class Language(Rule):
    """Cards must be in a language that the event's rating zone or country admits."""

    id = RuleId.LANGUAGE
    zones: dict[str, Place]
    """The rating zones, each under its name."""
    countries: dict[str, Place] = field(default_factory=dict)
    """The countries that admit more languages than their zone."""
    tiers: tuple[str, ...] = ()
    """The kinds of event where the rule holds with no exception."""
    home_country_tiers: dict[str, date] = field(default_factory=dict)
    """The kinds of event where English and the languages of a player's home country are admitted too, each from its
    date on."""
    free_tiers: tuple[str, ...] = ()
    """The kinds of event where languages are not checked."""

    def check(self, case: Case) -> Iterator[Finding]:
        event = case.conditions
        declared = _declared(case)
        is_free = name_key(event.tier or "") in by_key(self.free_tiers)
        if is_free or not (event.zone or event.country or declared.keys() - {"en"}):
            return
        if not event.zone:
            yield self.finding(Level.NOTE, "No rating zone was given, so card languages were not checked.")
            return
        allowed = self._legal_in(event.zone, event.country)
        began = {name_key(tier): day for tier, day in self.home_country_tiers.items()}
        exception = began.get(name_key(event.tier or ""), date.max) <= event.date
        if exception:
            allowed |= {"en"} | self._legal_in(event.home_zone, event.home_country)
        names = listed(sorted(LANGUAGES[code] for code in allowed), "or")
        if not declared:
            yield self.finding(Level.NOTE, f"The cards must be in {names}. No card's language was declared.")
        for code in sorted(declared.keys() - allowed):
            message = f"The deck has {LANGUAGES[code]} cards; here they must be in {names}."
            if exception and not event.home_zone:
                message += " They are legal if that language is legal in the player's home country."
                yield self.doubt(message, "Ask where the player is from.", declared[code])
            elif event.country and not self._is_a_country(event.country):
                message += f" The event's country, {event.country!r}, is unknown, and may admit that language."
                yield self.doubt(message, "Look the country up in the rules.", declared[code])
            else:
                yield self.breach(_is_surely_in(code, case), message, declared[code])

    def check_conditions(self, event: Conditions) -> None:
        for zone in filter(None, (event.zone, event.home_zone)):
            if not _find(self.zones, zone):
                raise UsageError(f"There is no rating zone {zone!r}. Choose from: {', '.join(self.zones)}.")
        if event.tier and name_key(event.tier) not in by_key(self.all_tiers):
            raise UsageError(f"There is no event tier {event.tier!r}. Choose from: {', '.join(self.all_tiers)}.")
        for country in filter(None, (event.country, event.home_country)):
            if not self._is_a_country(country):
                offer = did_you_mean(country, country_of_spelling() | by_key(self.countries))
                raise UsageError(f"There is no country {country!r}. {offer or 'Give its English name or ISO code.'}")

    @property
    def all_tiers(self) -> list[str]:
        return [*self.free_tiers, *self.tiers, *self.home_country_tiers]

    def _is_a_country(self, written: str) -> bool:
        return bool(_find(self.countries, written) or country_called(written))

    def _legal_in(self, zone: str | None, country: str | None) -> set[str]:
        places = filter(None, (_find(self.zones, zone), self._country(country) if country else None))
        return {code for place in places for code in place.languages}

    def _country(self, written: str) -> Place | None:
        """The entry for a country, by any of its names or codes."""
        if place := _find(self.countries, written):
            return place
        english = country_called(written)
        return next((own for name, own in self.countries.items() if english and country_called(name) == english), None)


def _declared(case: Case) -> dict[str, list[int]]:
    """The languages that the options, the list or the scanned cards give, each with its entries."""
    declared: dict[str, list[int]] = defaultdict(list, {code: [] for code in case.conditions.languages})
    for at, entry in case.numbered():
        if entry.card.language:
            declared[entry.card.language].append(at)
    for item in case.inspection.scan.cards if case.inspection.scan else ():
        if item.card.sure and item.card.language:
            declared[item.card.language] += [at for at, name in enumerate(case.names) if name == item.card.name]
    return declared


def _is_surely_in(code: str, case: Case) -> bool:
    """Whether a card in this language is beyond doubt. A line that names no card may be a remark."""
    scanned = [item.card for item in case.inspection.scan.cards if item.card.sure] if case.inspection.scan else []
    cards = [*scanned, *(entry.card for entry in case.deck.entries if entry.count)]
    return code in case.conditions.languages or any(c.language == code and c.name_sure and c.firm for c in cards)


def _find(places: dict[str, Place], written: str | None) -> Place | None:
    key = name_key(written or "")
    return next((place for name, place in places.items() if key in map(name_key, (name, *place.aliases))), None)
