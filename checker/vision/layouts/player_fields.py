"""The player's details, from what was read in the fields of a sheet."""

import re
from collections.abc import Mapping

from checker.model import Player, birth_year

_DIGITS = str.maketrans("OoIil|ZzSsgqbB", "00111122559968")


def player_from(texts: Mapping[str, str]) -> Player:
    """The player, from the text that was read in the fields `name`, `id` and `birth_year`. Any may be missing."""
    # A date's slashes may read as digits too, so only its last four are used.
    year = birth_year(_digits_in(texts.get("birth_year", ""))[-4:])
    return Player(texts.get("name") or None, _digits_in(texts.get("id", "")) or None, year)


def _digits_in(text: str) -> str:
    """The digits of a field for numbers, in which a letter is a misread digit."""
    return re.sub(r"\D", "", text.translate(_DIGITS))
