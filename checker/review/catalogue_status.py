"""How current a catalogue is, and what to do about it."""

from dataclasses import dataclass
from datetime import date

import card_db
from card_db import adding
from card_db.card_lists import Paths
from checker.api import Checker, as_date
from checker.games import support_for
from checker.model import plural


@dataclass(frozen=True)
class CatalogueStatus:
    """The size and age of a game's catalogue. `behind` says what it lacks, and `warning` that it is damaged."""

    game: str
    cards: int
    origin: str
    updated: date | None
    age_days: int | None
    newest_set: str | None
    newest_set_released: date | None
    behind: str | None
    added: int = 0  # cards, on top of it
    warning: str | None = None

    def __str__(self) -> str:
        return f"{self.game}: {self.summary}"

    @property
    def summary(self) -> str:
        """The status in words."""
        if not self.cards:
            return "No card list. Lists are checked without their names until you import one."
        text = f"{self.cards:,} cards ({self.origin})"
        if self.updated:
            text += f", updated on {self.updated} ({self.age_days} days ago)"
        if self.added:
            text += f"; {plural(self.added, 'card')} added by hand"
        if self.newest_set:
            text += f"; newest set {self.newest_set} of {self.newest_set_released}"
        return text + (f". Behind: {self.behind}." if self.behind else ".")


def catalogue_status(game: str, day: date | str | None = None) -> CatalogueStatus:
    """The size and age of the catalogue of the `game` with this id, as of that `day`; by default today."""
    catalogue, support, day = card_db.load(game), support_for(game), as_date(day)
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
        len(card_db.added_cards(game)),
        catalogue.warning,
    )


def update_advice(checker: Checker) -> str | None:
    """Why the checker needs the current cards, in a sentence or two. None if its catalogue is not behind."""
    behind, catalogue = checker.catalogue_behind, checker.catalogue
    if not (behind and checker.support.is_downloaded):
        return None
    if catalogue.updated == date.today():
        return f"Today's update was not enough: {behind}. Try again in a few days, or add those cards from a CSV."
    return f"The card catalogue is behind: {behind}. Until it is updated, new and rotated cards go to review."


def add_cards(paths: Paths, game: str) -> int:
    """Add the cards of these CSV files on top of the `game`'s catalogue, and return how many they are.

    They outlast an update, until `card_db.remove_added_cards` takes them off. Raises `card_db.CatalogueError`.
    """
    main_format = support_for(game).main_format
    legality = Checker(main_format).legality if main_format else None
    return len(adding.add_cards(paths, game, legality.release_dates if legality else {}))
