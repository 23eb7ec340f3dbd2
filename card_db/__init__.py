"""Card catalogues: built in, downloaded or imported. `checker.add_cards` lays new cards on top of one."""

from card_db.adding import remove_added_cards
from card_db.carrying import export_catalogue, import_catalogue
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError, GameNeeded, Refused
from card_db.model import Card, CardSet
from card_db.overwriting import refusal_to_replace
from card_db.replacing import can_undo, undo
from card_db.store import added_cards, games, home, load, stamp

__all__ = [
    "Card",
    "CardSet",
    "Catalogue",
    "CatalogueError",
    "GameNeeded",
    "Refused",
    "added_cards",
    "can_undo",
    "export_catalogue",
    "games",
    "home",
    "import_catalogue",
    "load",
    "refusal_to_replace",
    "remove_added_cards",
    "stamp",
    "undo",
]
