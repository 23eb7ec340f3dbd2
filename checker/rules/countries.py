"""The world's countries, so that a misspelt one can be told from one that a format has no rule for."""

from functools import cache
from pathlib import Path

from card_db.names import name_key

_TABLE = Path(__file__).with_suffix(".tsv")  # a country a line: its English name, then its codes and other names


@cache
def country_of_spelling() -> dict[str, str]:
    """The English name for the `name_key` of each code and name."""
    rows = [line.split("\t") for line in _TABLE.read_text(encoding="utf-8").splitlines()]
    spellings = {name_key(spelling): row[0] for row in rows for spelling in row}
    return spellings | {name_key(spelling): row[0] for row in rows for spelling in row[:3]}


def country_called(written: str) -> str | None:
    """The English name of the country with this name or code."""
    key = name_key(written)
    return country_of_spelling().get(key) or country_of_spelling().get(key.removeprefix("the"))
