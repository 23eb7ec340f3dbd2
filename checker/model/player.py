"""Who a list belongs to."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

_NO_YEAR = 4  # what a date without one gets; it is a leap year, for 29 February


@dataclass(frozen=True)
class Player:
    """A player's details, as far as a list, a form or a roster gives them."""

    name: str | None = None
    id: str | None = None
    birth_year: int | None = None
    division: str | None = None
    format: str | None = None  # as ticked or written on the list

    def over(self, other: "Player") -> "Player":
        """These details, with the gaps filled from the other's."""
        return Player(**vars(other) | {key: value for key, value in vars(self).items() if value})

    def with_detail(self, detail: str, written: str) -> "Player":
        """These details, with one more from a list. What is known already stays."""
        given: dict[str, Any] = {detail: birth_year(written) if detail == "birth_year" else written or None}
        return self.over(Player(**given))

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.id)))


def birth_year(text: str, this_year: int | None = None) -> int | None:
    """The year in a date of birth, however it is written. A year of two digits is the latest up to `this_year`."""
    if in_full := re.search(r"(?<!\d)(19|20)\d\d(?!\d)", text):  # whatever language the rest is in
        return int(in_full[0])
    from dateutil import parser

    this_year = this_year or date.today().year
    try:
        year = parser.parse(text, default=datetime(_NO_YEAR, 1, 1), fuzzy=True, ignoretz=True).year
    except (ValueError, OverflowError):
        return None
    if year > _NO_YEAR and str(year) not in text:
        year = this_year - (this_year - year) % 100
    return year if 1900 <= year < 2100 else None
