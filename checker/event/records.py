"""What an event holds, as its API hands it out."""

import datetime
import json
from dataclasses import dataclass, field
from sqlite3 import Row
from typing import Any, Literal

from checker.model import Player, Report, whereabouts

Status = Literal["missing", "reading", "error", "illegal", "review", "legal"]


@dataclass(frozen=True)
class Details:
    name: str
    format: str
    date: datetime.date
    tournament_id: str | None = None
    tier: str | None = None
    zone: str | None = None
    country: str | None = None
    locked_at: str | None = None
    purged_at: str | None = None


@dataclass(frozen=True)
class RosterEntry:
    number: int  # the event's own, since a player may have no ID
    player: Player
    status: Status
    list: int | None  # the one that counts
    lists: int
    has_twin: bool  # another entry has the same ID, or the same name and no other ID
    deck_checked: bool

    @property
    def duplicated(self) -> bool:
        return self.has_twin or self.lists > 1

    @property
    def marks(self) -> tuple[str, ...]:
        marks = {f"{self.lists} lists": self.lists > 1, "duplicated": self.has_twin, "deck-checked": self.deck_checked}
        return tuple(mark for mark, holds in marks.items() if holds)


@dataclass(frozen=True)
class StoredList:
    number: int
    source: str
    member: str | None
    page: int | None
    row: int | None
    written_player: Player  # as the list or its form gives it
    player: int | None  # the roster entry's number
    player_name: str | None
    added_at: str
    added_by: str
    counts: bool
    late: bool
    withdrawn: bool
    from_picture: bool
    revision: int
    status: Status

    @classmethod
    def from_row(cls, row: Row) -> "StoredList":
        values: dict[str, Any] = {name: row[name] for name in cls.__dataclass_fields__}
        values |= {name: bool(row[name]) for name in ("counts", "late", "withdrawn", "from_picture")}
        values["written_player"] = Player(**json.loads(row["written_player"]))
        return cls(**values)

    @property
    def origin(self) -> str:
        return whereabouts(self.source, self.member, self.page, self.row)

    @property
    def title(self) -> str:
        return self.player_name or str(self.written_player) or self.origin


@dataclass(frozen=True)
class OpenList:
    """A list as one judge sees it. A change is refused if the list has changed since."""

    stored: StoredList
    report: Report
    accepted: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    at: str
    judge: str
    kind: str
    summary: str
    reason: str | None

    def __str__(self) -> str:
        who = f", {self.judge}" if self.judge else ""
        kind = f" ({self.kind})" if self.kind in ("correction", "amendment", "recheck") else ""
        return f"{_minute(self.at)}{who}{kind}: {self.summary}" + f" Reason: {self.reason}" * bool(self.reason)


@dataclass(frozen=True)
class Added:
    """What became of one list that was given."""

    origin: str
    list: int | None = None
    new: bool = False
    problem: str | None = None  # why it could not even be stored


@dataclass(frozen=True)
class DeckCheck:
    player: int
    judge: str
    verdict: str
    round: int | None = None
    table_number: int | None = None
    extension_minutes: int = 0
    proxy: str = ""  # the cards for which one was issued
    notes: str = ""
    findings: tuple[str, ...] = ()
    at: str = ""

    def __str__(self) -> str:
        facts = [
            f"{_minute(self.at)}, {self.judge}: {self.verdict}.",
            f"Round {self.round}." * (self.round is not None),
            f"Table {self.table_number}." * bool(self.table_number),
            f"{self.extension_minutes} extra minutes." * bool(self.extension_minutes),
            f"Proxy issued for {self.proxy}." * bool(self.proxy),
        ]
        return " ".join(filter(None, [*facts, *self.findings, self.notes]))


@dataclass(frozen=True)
class Penalty:
    player: int
    round: int
    judge_id: str
    category: str
    severity: str
    penalty: str
    notes: str = ""
    number: int = 0
    at: str = ""
    exported_at: str | None = None

    def __str__(self) -> str:
        facts = f"Round {self.round}: {self.penalty} ({self.category}, {self.severity}), by judge {self.judge_id}."
        return f"{facts} {self.notes}".strip()


def _minute(time: str) -> str:
    return time[:16].replace("T", " ")
