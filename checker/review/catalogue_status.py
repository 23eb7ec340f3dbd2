"""How current a catalogue is."""

from dataclasses import dataclass
from datetime import date

import card_db
from checker.api import Checker
from checker.games import support_for


@dataclass(frozen=True)
class CatalogueStatus:
    game: str
    cards: int
    origin: str
    updated: date | None
    age_days: int | None
    newest_set: str | None
    newest_set_released: date | None
    behind: str | None

    def __str__(self) -> str:
        return f"{self.game}: {self.summary}"

    @property
    def summary(self) -> str:
        if not self.cards:
            return "No card list. Lists are checked without their names until you import one."
        text = f"{self.cards:,} cards ({self.origin})"
        if self.updated:
            text += f", updated on {self.updated} ({self.age_days} days ago)"
        if self.newest_set:
            text += f"; newest set {self.newest_set} of {self.newest_set_released}"
        return text + (f". Behind: {self.behind}." if self.behind else ".")


def catalogue_status(game: str, day: date) -> CatalogueStatus:
    """The size and age of the catalogue of the `game` with this id, as of that `day`."""
    catalogue, support = card_db.load(game), support_for(game)
    newest = catalogue.newest_set
    return CatalogueStatus(
        game,
        len(catalogue),
        catalogue.origin,
        catalogue.updated,
        (day - catalogue.updated).days if catalogue.updated else None,
        f"{newest.name} ({newest.code})" if newest else None,
        newest.released if newest else None,
        Checker(support.main_format, day).catalogue_behind if support.is_downloaded else None,
    )
