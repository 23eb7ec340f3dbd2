"""The result of checking one list."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property

from checker.model.deck import Deck, Entry
from checker.model.findings import Finding, Level
from checker.model.player import Player


class Verdict(StrEnum):
    """What the findings add up to. A review means that a person has to look."""

    LEGAL = "legal"
    ILLEGAL = "illegal"
    REVIEW = "review"


@dataclass(frozen=True)
class Meter:
    """An amount against its limit, such as Rarity Points."""

    label: str
    value: int
    limit: int


@dataclass(frozen=True)
class Report:
    """The findings on one list. `sections` gives the number of cards in each zone or rarity."""

    source: str
    format: str
    date: date
    deck: Deck
    findings: tuple[Finding, ...]
    sections: tuple[tuple[str, int], ...] = ()
    meters: tuple[Meter, ...] = ()
    page: int | None = None
    member: str | None = None  # of a zip
    row: int | None = None  # of a form's spreadsheet

    @property
    def verdict(self) -> Verdict:
        """The gravest level among the findings."""
        levels = {finding.level for finding in self.findings}
        if Level.ILLEGAL in levels:
            return Verdict.ILLEGAL
        return Verdict.REVIEW if Level.REVIEW in levels else Verdict.LEGAL

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The deck's entries, which the findings refer to by index."""
        return self.deck.entries

    @property
    def total(self) -> int:
        """How many cards the deck has."""
        return self.deck.total

    @property
    def objections(self) -> tuple[str, ...]:
        """The messages of the findings that stand between the list and legal."""
        return tuple(finding.message for finding in self.findings if finding.level is not Level.NOTE)

    def level_of(self, entry: int) -> Level | None:
        """The gravest level that the findings on an entry have, notes aside."""
        return self._levels.get(entry)

    @cached_property
    def _levels(self) -> dict[int, Level]:
        graver_last = (Level.REVIEW, Level.ILLEGAL)
        return {at: level for level in graver_last for own in self.findings if own.level is level for at in own.entries}


@dataclass(frozen=True)
class Failure:
    """Stands in for the Report of an input that could not be read."""

    source: str
    format: str
    date: date
    message: str
    page: int | None = None
    member: str | None = None
    row: int | None = None
    player: Player = Player()

    @property
    def verdict(self) -> str:
        """Always "error", so that a batch's results can be told apart by this alone."""
        return "error"
