"""Card catalogues: built in, downloaded or imported."""

from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError
from card_db.model import Card, CardSet
from card_db.store import export_catalogue, games, home, import_catalogue, load, stamp

__all__ = [
    "Card",
    "CardSet",
    "Catalogue",
    "CatalogueError",
    "export_catalogue",
    "games",
    "home",
    "import_catalogue",
    "load",
    "stamp",
]
