"""Card catalogues: built in, downloaded or imported."""

from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError, GameNeeded, Refused
from card_db.model import Card, CardSet
from card_db.overwriting import refusal_to_replace
from card_db.store import can_undo, export_catalogue, games, home, import_catalogue, load, stamp, undo

__all__ = [
    "Card",
    "CardSet",
    "Catalogue",
    "CatalogueError",
    "GameNeeded",
    "Refused",
    "can_undo",
    "export_catalogue",
    "games",
    "home",
    "import_catalogue",
    "load",
    "refusal_to_replace",
    "stamp",
    "undo",
]
