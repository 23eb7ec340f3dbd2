"""Match the names in an organiser's rules to the cards, classes, sets, zones and rarities that there are.

A name that matched nothing would turn its rule off without a word.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from rapidfuzz.distance import OSA

from card_db import Catalogue
from card_db.card_lists import attributes_of, values_of
from card_db.names import name_key
from checker.model import RuleId, listed
from checker.model.languages import LANGUAGES, language_code
from checker.rules import Format, Rule
from checker.rules.allowed_prints import Allowed
from checker.rules.attributes import MatchLeader
from checker.rules.countries import country_called
from checker.rules.languages import Place
from checker.rules.named_cards import NamedCard, is_print, named_card
from checker.rules.suggestions import by_key, did_you_mean, set_codes

MOST_LISTED = 15  # of the choices, in a message
Match = Callable[[Any], Any]  # gives a name as the rules need it spelt, or raises `_NoMatch`
Named = TypeVar("Named", bound=NamedCard)
_FROM_TO = re.compile(r"(?i)\s+(?:to|through|[-–])\s+")
_IF_NEW = "If it is new, update the catalogue to get the current cards."


class _NoMatch(Exception):
    """Says what is wrong with a name."""


def with_matched_names(own: Format, inherited: Format | None, catalogue: Catalogue) -> Format:
    """The format with its names spelt as the game and the catalogue do, and the faults of the rest in `unmatched`.

    What the built-in format that it extends already says is left alone, since the catalogue may lack new cards.
    """
    matcher = _Matcher(own, catalogue, inherited.rules if inherited else ())
    rules = tuple(map(matcher.matched, own.rules))
    return replace(own, rules=rules, unmatched=tuple(matcher.problems))


class _Matcher:
    def __init__(self, own: Format, catalogue: Catalogue, inherited: tuple[Rule, ...]) -> None:
        self.game, self.catalogue = own.game, catalogue
        self.rules = {rule.id: rule for rule in own.rules}
        self.inherited = {rule.id: rule for rule in inherited}
        self.problems: list[str] = []

    def matches_for(self, rule: RuleId) -> Mapping[str, Match]:
        """For each key of the rule that holds names, in a list or as the keys of a table, what they must be."""
        matches: dict[RuleId, Mapping[str, Match]] = {
            RuleId.DECK_SIZE: {"zones": self.zone},
            RuleId.COPY_LIMIT: {"exempt": self.any_class, "zones": self.zone, "review_with": self.zone},
            RuleId.CARD_LIMIT: {"cards": self.limited_card, "each": self.any_class, "total": self.any_class},
            RuleId.ALLOWED: {"cards": self.named, "also": self.named, "always": self.any_class},
            RuleId.FROM_SET: {"sets": self.listed_set, "free_classes": self.card_class, "free_zones": self.zone},
            RuleId.VALUE_LIMIT: {"max": self.attribute, "exempt": self.any_class},
            RuleId.RARITY_POINTS: {"points": self.rarity, "review": self.rarity, "only_default_rarity": self.card},
            RuleId.NOT_IN_FORMAT: {"always": self.card_class, "sets": self.dated_set, "sets_without_marks": self.set},
            RuleId.BANNED: {"cards": self.named, "lift": self.banned_card, "classes": self.any_class},
            RuleId.ONE_PER_DECK: {"classes": self.card_class, "by_name": self.card_class},
            RuleId.FAMILY_LIMIT: {"classes": self.family},
            RuleId.EXCLUSIVE_NAMES: {"groups": lambda group: tuple(map(self.card, group))},
            RuleId.PRINT_NEEDED: {"kinds": self.kind},
            RuleId.NOT_IN_POOL: {"free_classes": self.card_class, "free_zones": self.zone},
            RuleId.LANGUAGE: {"zones": self.rating_zone, "countries": self.country}
            | dict.fromkeys(["tiers", "free_tiers", "home_country_tiers"], self.tier),
        }
        return matches.get(rule, {})

    def matched(self, rule: Rule) -> Rule:
        inherited, path = self.inherited.get(rule.id), f"rules.{rule.id}"
        own: Rule = self.with_names(rule, inherited, path, self.matches_for(rule.id))
        changes: dict[str, Any] = {}
        if reprints := getattr(rule, "reprints", None):
            prints: dict[str, Match] = {"same": self.print, "different": self.print}
            given = getattr(inherited, "reprints", None)
            changes["reprints"] = self.with_names(reprints, given, f"{path}.reprints", prints)
        if isinstance(own, Allowed):
            groups = (self.one(_FROM_TO.split(written), self.sets, f"{path}.sets") for written in own.sets)
            changes["sets"] = tuple(dict.fromkeys(code for codes in groups for code in codes))
        if isinstance(own, MatchLeader):
            changes["zone"] = self.one(own.zone, self.zone, f"{path}.zone")
            changes["attribute"] = self.one(own.attribute, self.attribute, f"{path}.attribute")
        if rule.id == RuleId.LANGUAGE:
            for key in ("zones", "countries"):
                places: dict[str, Place] = getattr(own, key)
                changes[key] = {
                    name: self.with_names(place, None, f"{path}.{key}.{name}", {"languages": _language})
                    for name, place in places.items()
                }
        return replace(own, **changes)

    def with_names(self, record: Any, inherited: object, path: str, matches: Mapping[str, Match]) -> Any:
        """The `record` with the names under each key of `matches` matched, but for those that it `inherited`."""
        changes: dict[str, Any] = {}
        for key, match in matches.items():
            written = getattr(record, key)
            is_table, names = isinstance(written, dict), []
            for name in written:
                place = f"{path}.{key}.{name}" if is_table else f"{path}.{key}"
                names.append(name if name in getattr(inherited, key, ()) else self.one(name, match, place))
            changes[key] = dict(zip(names, written.values(), strict=True)) if is_table else tuple(names)
        return replace(record, **changes)

    def one(self, written: Any, match: Match, place: str) -> Any:
        """The name as it is matched. One that matches nothing stays as it is, and its problem is kept."""
        try:
            return match(written)
        except _NoMatch as problem:
            self.problems.append(" ".join(f"{place}: {problem}".split()))
            return written

    def zone(self, written: str) -> str:
        return _one_of(written, self.game.zone_of_heading | by_key(self.game.zones), "the game has no zone")

    def rarity(self, written: str) -> str:
        # Another spelling will not do: points for Gold would hold for every Spectacular.
        return _one_of(written, by_key(self.game.rarities), "the game has no rarity")

    def card_class(self, written: str) -> str:
        return _one_of(written, self.classes, "no card has the class") if self.catalogue else written

    def any_class(self, written: str) -> str:
        """A class of the catalogue or of the game, or an attribute with one of its values."""
        spellings = {text: key for key, own in self.game.classes.items() for text in (key, own.name)}
        fitting = list(dict.fromkeys(key for text, key in spellings.items() if name_key(text) == name_key(written)))
        if written not in spellings and len(fitting) > 1:
            raise _NoMatch(f"{written!r} fits several classes. Write {listed(fitting, 'or')}.")
        name = spellings.get(written) or next(iter(fitting), written)
        if not self.catalogue or (name in self.game.classes and self.game.classes[name].endings):
            return name
        if ":" in name and name_key(name) not in self.classes:
            heading, value = map(str.strip, name.split(":", 1))
            heading = self.attribute(heading)
            values = by_key(sorted({own for card in self.catalogue for own in values_of(card, heading)}))
            return f"{heading}: {_one_of(value, values, f'no card has the {heading}')}"
        offered = {name_key(text): key for text, key in spellings.items() if self.game.classes[key].endings}
        # ex and EX have one key, and both are to be listed.
        by_ending = [key for key, own in self.game.classes.items() if own.endings]
        return _one_of(name, offered | self.classes, "no card has the class", by_ending)

    def attribute(self, written: str) -> str:
        if self.catalogue and not any(values_of(card, written) for card in self.catalogue):
            known = by_key(attributes_of(self.catalogue))
            raise _NoMatch(f"the card list has no column {written!r}. {_choices(written, known)}")
        return written

    @cached_property
    def classes(self) -> dict[str, str]:
        return by_key(sorted({name for card in self.catalogue for name in card.classes}))

    def kind(self, written: str) -> str:
        kinds = by_key(sorted({card.kind for card in self.catalogue} - {""}))
        return _one_of(written, kinds, "no card has the type") if self.catalogue else written

    def family(self, written: str) -> str:
        word = vars(self.rules[RuleId.FAMILY_LIMIT])["classes"][written].word
        if self.catalogue and not any(name_key(word) in name_key(name) for name in self.catalogue.records):
            raise _NoMatch(f"no card has {word!r} in its name. {did_you_mean(word, by_key(self.catalogue.records))}")
        return self.card_class(written)

    def card(self, written: str) -> str:
        names = self.catalogue.lookup(written)
        if not self.catalogue or (len(names) > 1 and name_key(written) in map(name_key, names)):
            return written  # only letter case tells Mew ex from Mew-EX, and the rules look at that themselves
        if len(names) == 1:
            return names[0]
        if names:
            raise _NoMatch(f"{written!r} fits several cards. Write {listed(names, 'or')}.")
        offer = did_you_mean(written, self.card_names)
        raise _NoMatch(f"the catalogue has no card {written!r}. {offer} {_IF_NEW}")

    @cached_property
    def card_names(self) -> dict[str, str]:
        return by_key(self.catalogue.records)

    def plain_name(self, written: str) -> str:
        """The card's own name if `written` is another for exactly one card."""
        names = self.catalogue.lookup(written)
        return names[0] if len(names) == 1 else written

    def named(self, card: Named) -> Named:
        """A card on a list. It covers every card that its name fits, unless it gives a print."""
        if not self.catalogue:
            return card
        if not card.prints:
            meant = self.numbered.get(name_key(card.name)) or named_card(card.name, self.catalogue)
            card = replace(card, name=meant.name, prints=meant.prints)
        card = replace(card, name=card.name if self.catalogue.lookup(card.name)[1:] else self.card(card.name))
        return replace(card, prints=tuple(self.print_of(card, own) for own in card.prints))

    @cached_property
    def numbered(self) -> dict[str, NamedCard]:
        """The card for each number, in a game that counts by them."""
        cards = self.catalogue if self.game.copies_by == "number" else ()
        return {name_key(own.full_number): NamedCard(own.name, (own.full_number,)) for own in cards if own.number}

    def print_of(self, card: NamedCard, written: str) -> str:
        if replace(card, prints=(written,)).cards(self.catalogue):
            return written
        cards = replace(card, prints=()).cards(self.catalogue)
        prints = by_key(own.full_number if self.numbered else own.print_code for own in cards)
        try:
            return _one_of(written, prints, f"the catalogue has no {card.name}")
        except _NoMatch as problem:
            raise _NoMatch(f"{problem} {_IF_NEW}") from None

    def limited_card(self, written: str) -> str:
        card = self.named(NamedCard(written))
        if self.numbered and len(numbers := sorted({own.full_number for own in card.cards(self.catalogue)})) > 1:
            raise _NoMatch(f"{written!r} fits several cards. Write {listed(numbers, 'or')}.")
        return " ".join([card.name, *card.prints])

    def banned_card(self, written: str) -> str:
        banned = by_key(self.plain_name(ban.name) for ban in vars(self.rules[RuleId.BANNED])["cards"])
        names = [written, *self.catalogue.lookup(written)]
        if name := next((name for name in names if name_key(name) in banned), None):
            return name
        raise _NoMatch(f"{written!r} is not banned. {_choices(written, banned)}")

    def print(self, written: str) -> str:
        code, _, number = written.strip().rpartition(" ")
        if not self.catalogue:
            return written
        if not code:
            if spaced := by_key(card.print_code for card in self.catalogue).get(name_key(written)):
                return spaced
            raise _NoMatch(f"{written!r} is not a set and a number, such as 'TRR 83'.")
        sets = [item.code for item in self.catalogue.sets_called(code)] or [self.set(code)]
        if not any(is_print(card, written, self.catalogue) for own in sets for card in self.catalogue.at(own, number)):
            raise _NoMatch(f"the catalogue has no card {number} in the set {code}.")
        return written

    def set(self, written: str) -> str:
        """A set's code. It may be one that the format dates before the catalogue has it."""
        if code := self.known_set(written) or by_key(self.dates).get(name_key(written)):
            return code
        raise self.no_set(written)

    def sets(self, ends: list[str]) -> list[str]:
        """The codes for one set, or for a range such as "BS to FO". A range leaves out the promos."""
        if len(ends) != 2 or not self.catalogue or self.known_set(" ".join(ends)):
            return [self.listed_set(" ".join(ends))]
        first, last = (self.catalogue.sets[self.listed_set(end)] for end in ends)
        if not first.released or not last.released:
            raise _NoMatch(f"the catalogue has no dates for the sets from {first.code} to {last.code}. List each.")
        sets = sorted(self.catalogue.sets.values(), key=lambda own: own.released or date.max)
        inside = [own for own in sets if first.released <= (own.released or date.max) <= last.released]
        if not inside:
            raise _NoMatch(f"{first.code} came out after {last.code}. Write the older set first.")
        return [own.code for own in inside if not own.promo or own in (first, last)]

    def listed_set(self, written: str) -> str:
        if not self.catalogue:
            return written
        if code := self.known_set(written):
            return code
        offer = did_you_mean(written, set_codes(self.catalogue))
        raise _NoMatch(f"the catalogue has no set {written!r}. {offer} {_IF_NEW}")

    def dated_set(self, written: str) -> str:
        """A set's code. One that the catalogue lacks must be dated later than all that it has."""
        newest, dates = self.catalogue.newest_set, self.dates[written]
        if code := self.known_set(written):
            return code
        if not newest or (dates.released or dates.legal or date.min) > (newest.released or date.min):
            return written.upper()
        raise self.no_set(written)

    @property
    def dates(self) -> dict[str, Any]:
        return dict(vars(self.rules[RuleId.NOT_IN_FORMAT])["sets"])

    def known_set(self, written: str) -> str | None:
        codes = [item.code for item in self.catalogue.sets_called(written)]
        if len(codes) > 1 and name_key(written) not in by_key(codes):
            raise _NoMatch(f"{written!r} fits several sets. Write {listed(codes, 'or')}.")
        return by_key(codes).get(name_key(written)) or next(iter(codes), None)

    def no_set(self, written: str) -> _NoMatch:
        codes = set_codes(self.catalogue)
        advice = "A new set needs an entry under `sets`, dated after the catalogue's newest."
        return _NoMatch(f"the catalogue has no set {written!r}. {did_you_mean(written, codes)} {advice}")

    def rating_zone(self, written: str) -> str:
        return _new_name(written, self.places("zones"))

    def country(self, written: str) -> str:
        inherited = self.places("countries")
        if name := country_called(written):
            return inherited.get(name_key(name), written)
        return _new_name(written, inherited)  # it may be a region

    def places(self, key: str) -> dict[str, str]:
        """The inherited zones or countries, under the keys of all their spellings."""
        places: dict[str, Place] = getattr(self.inherited.get(RuleId.LANGUAGE), key, {})
        return {name_key(text): name for name, place in places.items() for text in (name, *place.aliases)}

    def tier(self, written: str) -> str:
        return _new_name(written, by_key(getattr(self.inherited.get(RuleId.LANGUAGE), "all_tiers", ())))


def _one_of(written: str, names: Mapping[str, str], complaint: str, first: Sequence[str] = ()) -> str:
    if name_key(written) not in names:
        raise _NoMatch(f"{complaint} {written!r}. {_choices(written, names, first)}")
    return names[name_key(written)]


def _choices(written: str, names: Mapping[str, str], first: Sequence[str] = ()) -> str:
    every = list(dict.fromkeys([*first, *names.values()]))
    some = ", ".join(every[:MOST_LISTED]) + (" and more" if every[MOST_LISTED:] else "")
    return did_you_mean(written, names) or (f"Choose from: {some}." if every else "There are none.")


def _new_name(written: str, inherited: Mapping[str, str]) -> str:
    """A name that a format may bring in itself, unless it is one letter off one that it inherits."""
    key = name_key(written)
    if key not in inherited and any(len(known) > 3 and OSA.distance(key, known) == 1 for known in inherited):
        raise _NoMatch(f"{written!r} is nearly a name that the format has already. {did_you_mean(written, inherited)}")
    return inherited.get(key, written)


def _language(written: str) -> str:
    return language_code(written) or _one_of(written, by_key(LANGUAGES.values()), "there is no card language")
