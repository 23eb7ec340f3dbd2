"""A catalogue with an organiser's own cards on top. Where it has a print itself, its facts win."""

from collections import ChainMap, Counter
from dataclasses import replace
from datetime import date

from card_db.catalogue import ENGLISH, Catalogue, Record, to_records
from card_db.model import Card, CardSet
from card_db.names import name_key


def with_added(catalogue: Catalogue, added: Catalogue) -> Catalogue:
    """The `catalogue` with those of the `added` cards that it lacks. They also supply a mark that it lacks."""
    prints: dict[str, list[Card]] = {}
    new: list[Card] = []
    for card in added:
        known = same_print(card, catalogue)
        if known is None:
            new.append(card)
            prints.setdefault(card.name, list(catalogue.prints(card.name))).append(card)
        elif card.mark and not known.mark and name_key(known.name) == name_key(card.name):
            own = prints.setdefault(known.name, list(catalogue.prints(known.name)))
            own[own.index(known)] = replace(known, mark=card.mark)
    if not prints:
        return catalogue
    changed = to_records(card for own in prints.values() for card in own)
    records: ChainMap[str, list[Record]] = ChainMap(changed, catalogue.records)  # type: ignore[arg-type]
    english = {**added.aliases.get(ENGLISH, {}), **catalogue.aliases.get(ENGLISH, {})}
    english = {spelling: names for spelling, names in english.items() if all(name in records for name in names)}
    aliases = {**catalogue.aliases, ENGLISH: english}
    origin = f"{catalogue.origin}, with added cards"
    whole = Catalogue(catalogue.game, records, _sets(catalogue, added, new), aliases, catalogue.updated, origin)
    whole.warning = catalogue.warning
    return whole


def joined(before: Catalogue, new: Catalogue) -> Catalogue:
    """Both lots of added cards. A `new` print replaces the one at its number."""
    cards = [*(card for card in before if not same_print(card, new)), *new]
    names = {card.name for card in cards}
    english = {**before.aliases.get(ENGLISH, {}), **new.aliases.get(ENGLISH, {})}
    aliases = {ENGLISH: {spelling: own for spelling, own in english.items() if names.issuperset(own)}}
    return Catalogue(new.game, to_records(cards), (before.sets | new.sets).values(), aliases, date.today(), "added")


def same_print(card: Card, catalogue: Catalogue) -> Card | None:
    """The catalogue's card at this one's set and number or, if it has no number, with its name and set."""
    if card.number and card.set:
        there = catalogue.at(card.set, card.number) if card.set in catalogue.sets else []
        return next((own for own in there if own.name == card.name), there[0] if there else None)
    return next((own for own in catalogue.prints(card.name) if own.print_code == card.print_code), None)


def _sets(catalogue: Catalogue, added: Catalogue, new: list[Card]) -> list[CardSet]:
    """A set stays incomplete, and the catalogue behind, until as many cards are added as its size says."""
    counts, sets = Counter(card.set for card in new if card.number.isdecimal()), dict(catalogue.sets)
    for code, own in added.sets.items():
        size = max((card.set_size for card in added if card.set == code), default=0)
        known = sets.get(code, own)
        sets[code] = replace(known, complete=known.complete or 0 < size <= counts[code])
    return list(sets.values())
