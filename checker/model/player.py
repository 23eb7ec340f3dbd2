"""Who a list belongs to."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from card_db.names import name_key

_NO_ANSWER = re.compile(
    r"|0+|9{5,}|x+|n[ad]?|no(ne|pe|thing)?|nil|null|tb[acd]|unknown|unsure|pending|new(player)?|later|idk|missing"
    r"|lost|noid"
    r"|(no|none|not)(yet|sure|known|applicable|available)|(i)?(forgot|dont|donot|havent|havenone|need).*|same(asabove)?"
    r"|keine?|nein|unbekannt|aucune?|non|ningun[oa]?|notengo|nessuno|nenhum|nao(tenho)?|geen|brak|なし"
)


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
        if detail == "id":
            given[detail] = player_id(written)
        return self.over(Player(**given))

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.id)))


def is_no_answer(text: str) -> bool:
    """Whether this is what people write to leave a field empty, such as "N/A", "none yet" or "0000"."""
    return len(text) < 60 and bool(_NO_ANSWER.fullmatch(name_key(text)))


def player_id(text: str) -> str | None:
    """The Player ID in a field; None if the field says that there is none."""
    return None if is_no_answer(text) or name_key(text) in ("yes", "y") else text


def birth_year(text: str, this_year: int | None = None) -> int | None:
    """The year in a date of birth. One of two digits needs a whole date, and is the latest up to `this_year`."""
    if in_full := re.search(r"(?<!\d)(19|20)\d\d(?!\d)|^(19|20)\d\d(?=[01]\d[0-3]\d$)", text):
        return int(in_full[0])
    if not (short := re.match(r"\w+[-./ ]+\w+[-./, ]+\d\d(?= |$)", text)):
        return None
    from dateutil import parser

    try:  # it knows only English months, and which month it is does not matter
        year: int = parser.parse(re.sub(r"[^\W\d]{3,}", "Jan", short[0])).year
    except (ValueError, OverflowError):
        return None
    this_year = this_year or date.today().year
    return this_year - (this_year - year) % 100
