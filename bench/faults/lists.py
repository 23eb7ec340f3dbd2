"""A deck list that can be changed line by line, and the planting of one fault in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random


@dataclass(frozen=True)
class Line:
    heading: str
    count: int | None  # None in a game whose lists give no counts
    name: str
    detail: str = ""  # a set and number, or a rarity

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count

    def __str__(self) -> str:
        return (
            f"{self.name} - {self.detail}" if self.count is None else f"{self.count} {self.name} {self.detail}".strip()
        )


@dataclass(frozen=True)
class DeckList:
    format: str
    day: date
    lines: tuple[Line, ...]

    def copies(self, name: str) -> int:
        return sum(line.copies for line in self.lines if line.name == name)

    def with_line(self, old: Line, new: Line | None) -> "DeckList":
        at = self.lines.index(old)
        return replace(self, lines=(*self.lines[:at], *([new] if new else []), *self.lines[at + 1 :]))

    def with_more(self, line: Line, copies: int) -> "DeckList":
        """A line that is left with no copies goes."""
        count = line.copies + copies
        return self.with_line(line, replace(line, count=count) if count else None)

    def with_added(self, line: Line) -> "DeckList":
        return replace(self, lines=(*self.lines, line))

    def sections(self) -> dict[str, list[Line]]:
        headings = dict.fromkeys(line.heading for line in self.lines)
        return {heading: [line for line in self.lines if line.heading == heading] for heading in headings}

    def __str__(self) -> str:
        """Each heading has its true total, so that no total gives a fault away."""
        return "\n\n".join(
            "\n".join([f"{heading}: {sum(line.copies for line in lines)}" if heading else "", *map(str, lines)]).strip()
            for heading, lines in self.sections().items()
        )


@dataclass(frozen=True)
class Fault:
    """A kind of fault. `plant` gives None for a list that has no place for it."""

    title: str
    rule: str
    plant: Callable[[DeckList, Random], DeckList | None]
    verdict: str = "illegal"


def plant_one(deck: DeckList, faults: Sequence[Fault], chance: Random) -> tuple[Fault, DeckList]:
    """Each kind that fits the list is as likely as any other."""
    for fault in chance.sample(faults, len(faults)):
        if faulted := fault.plant(deck, chance):
            return fault, faulted
    raise ValueError("No kind of fault fits this list.")
