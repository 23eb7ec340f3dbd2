"""What a new print takes from the older prints of its card."""

from dataclasses import replace
from datetime import date

from card_db.catalogue import Catalogue
from card_db.model import Card
from card_db.names import name_key
from card_db.pokemon import fingerprints


def namesakes(name: str, catalogue: Catalogue) -> list[Card]:
    """The catalogue's prints of this name, however it is spelt. Pokémon ex are not Pokémon-EX."""
    names = catalogue.english_index.get(name_key(name), ())
    return [card for own in names if own.endswith("ex") == name.endswith("ex") for card in catalogue.prints(own)]


def with_known_facts(card: Card, released: date, catalogue: Catalogue) -> Card:
    """The print with the catalogue's spelling of its name, and the deck-rule classes of its older prints."""
    older = namesakes(card.name, catalogue)
    if older and name_key(older[-1].name) == name_key(card.name):
        card = fingerprints.completed(replace(card, name=older[-1].name))
    twins = [known for known in older if known.fingerprint == card.fingerprint and not known.original]
    if twins and (catalogue.sets[twins[-1].set].released or date.min) <= released:
        card = replace(card, classes=tuple(sorted({*card.classes, *twins[-1].classes})))
    return card
