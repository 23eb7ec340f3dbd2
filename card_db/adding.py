"""Add cards from a CSV on top of a catalogue, as in the week that a set comes out. They outlast an update."""

from collections.abc import Mapping
from datetime import date

from card_db import store
from card_db.card_lists import Paths, as_paths, read_card_lists
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError
from card_db.names import name_key
from card_db.overlay import same_print


def add_cards(paths: Paths, game: str = "pokemon", released: Mapping[str, date] | None = None) -> Catalogue:
    """Add the cards of these files to the game's catalogue, and return them. A print that was added before is replaced.

    `released` dates, by their codes, the new sets that the files give no date for.
    """
    catalogue, before = store.without_added(game), store.added_cards(game)
    if not catalogue:
        raise CatalogueError(f"There is no {game} catalogue to add to. Import the game's whole card list instead.")
    if game == "pokemon":
        from card_db.pokemon.card_lists import read_new_cards

        new = read_new_cards(as_paths(paths), catalogue, before.sets, released or {})
    else:
        new = read_card_lists(game, as_paths(paths))
    for card in new:
        if (known := same_print(card, catalogue)) and name_key(known.name) != name_key(card.name):
            raise CatalogueError(f"{card.print_code} is {known.name}, not {card.name}. Nothing was added.")
    store.keep_added(game, new)
    return new


def remove_added_cards(game: str) -> None:
    """Take off all the cards that were added to the game."""
    try:
        store.added_path(game).unlink()
    except FileNotFoundError as error:
        raise CatalogueError(f"No {game} cards have been added.") from error
    except OSError as error:
        raise CatalogueError(f"Could not remove {store.added_path(game)}: {error.strerror}.") from error
