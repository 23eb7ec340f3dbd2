"""Fields that several forms have."""

from checker import Player, UsageError
from checker.sheets import PAPERS
from checker.ui.browser.forms import Field, Values

PAPER = Field("paper", "Paper", "choice", next(iter(PAPERS)), {own: own.title() for own in PAPERS}, live=True)
FIRST_YEAR, LAST_YEAR = 1900, 2100


def of_player(player: Player) -> list[Field]:
    return [
        Field("name", "Name", value=player.name),
        Field("id", "Player ID", value=player.id, narrow=True),
        Field("year", "Year of birth", "number", player.birth_year, narrow=True),
    ]


def player_in(values: Values) -> Player:
    year = values.number("year")
    if year is not None and not FIRST_YEAR <= year <= LAST_YEAR:
        raise UsageError("Give the year of birth in four digits.")
    return Player(values["name"], values["id"] or None, year)
