"""The facts that we hold about cards and sets."""

import re
from dataclasses import dataclass
from datetime import date

_ART = re.compile(r"(?i)_[pr]\d+$")  # card lists number a second art of AB01-016 as AB01-016_p1
_NUMBER_IN_A_SET = re.compile(r"\d+[a-z]?")


@dataclass(frozen=True, slots=True)
class Card:
    """One print of a card. A game fills only the fields that it has."""

    name: str
    set: str = ""
    number: str = ""
    kind: str = ""
    set_size: int = 0  # as printed after the slash
    mark: str = ""  # the regulation mark, such as "H"
    stage: str = ""
    types: tuple[str, ...] = ()
    hp: int = 0
    abilities: tuple[str, ...] = ()
    attacks: tuple[tuple[str, str], ...] = ()  # name and damage
    classes: tuple[str, ...] = ()  # what deck rules refer to, such as "ace-spec"
    stats: tuple[tuple[str, int], ...] = ()  # name and value
    fingerprint: str = ""  # equal for prints that look like the same card in any source
    wordings: tuple[tuple[str, str], ...] = ()  # for each data source, a digest of its costs and effects
    original: str = ""  # set and number of the card that this print is a replica of
    counts_as: str = ""  # the name for copy limits, where it differs from the printed one
    attributes: tuple[tuple[str, str], ...] = ()  # heading and cell, for each other column of a card list

    @property
    def deck_name(self) -> str:
        """The name under which copies are counted."""
        return self.counts_as or self.name

    @property
    def print_code(self) -> str:
        """The set and number, as in "TWM 128"."""
        return f"{self.set} {self.number}".strip()

    @property
    def full_number(self) -> str:
        """The number that tells the card from those of other sets, as in "AB01-016". Every art has the same."""
        number = _ART.sub("", self.number)
        return f"{self.set}-{number}" if self.set and _NUMBER_IN_A_SET.fullmatch(number) else number

    def __str__(self) -> str:
        return f"{self.name} {self.print_code}".strip()


@dataclass(frozen=True, slots=True)
class CardSet:
    """An expansion. `code` is the one that players write, and `aliases` are its other codes and names."""

    code: str
    name: str
    released: date | None = None
    aliases: tuple[str, ...] = ()
    promo: bool = False  # its cards come out one by one, after `released`
    complete: bool = True  # false for a set that is announced but whose cards we lack
