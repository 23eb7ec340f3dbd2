"""Classes as a format file names them: the catalogue's, the game's own, and an attribute's value ("Rarity: Rare")."""

from collections.abc import Callable

from card_db import Card
from card_db.card_lists import values_of
from card_db.names import name_key
from checker.model import Game
from checker.rules.base import Case, has_class


def in_class(game: Game, *classes: str) -> Callable[[Card], bool]:
    """A test of whether a card is in one of these classes."""
    is_tagged = has_class(*classes)
    endings = tuple(ending for name in classes if name in game.classes for ending in game.classes[name].endings)
    values = [name.split(":", 1) for name in classes if ":" in name]
    if not endings and not values:
        return is_tagged
    return lambda card: (
        is_tagged(card)
        or card.name.endswith(endings)
        or any(name_key(value) in map(name_key, values_of(card, attribute)) for attribute, value in values)
    )


def class_name(game: Game, name: str) -> str:
    """What a message calls the class."""
    return game.classes[name].name if name in game.classes else name


def by_name_alone(case: Case) -> dict[int, Card]:
    """For each entry whose name is sure and which the catalogue lacks, a card with only that name.

    A class that goes by the end of a name can be told from it. Any other has to be asked about, if a judge has accepted
    the line, or the card would pass unseen.
    """
    lacking = ((at, entry.card) for at, entry in case.numbered() if case.catalogue and not entry.card.cards)
    return {at: Card(card.name) for at, card in lacking if card.name and card.name_sure}
