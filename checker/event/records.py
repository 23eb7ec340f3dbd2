"""What an event holds, as its API hands it out."""

import datetime
import json
from dataclasses import dataclass, field
from sqlite3 import Row
from typing import Any, Literal

from checker.lists.people.previews import Preview
from checker.model import Player, Report, whereabouts
from checker.model.rulings import to_the_minute

Status = Literal["missing", "reading", "error", "illegal", "review", "legal"]


@dataclass(frozen=True)
class Details:
    """An event's own facts. `format` is its format's id. Times, here and in every record, are ISO 8601 text."""

    name: str
    format: str
    date: datetime.date
    tournament_id: str | None = None
    tier: str | None = None
    zone: str | None = None
    country: str | None = None
    locked_at: str | None = None
    purged_at: str | None = None
    locked_by: str | None = None
    id: str = ""  # tells this file from every other, a restored copy of it too
    copied_at: str | None = None  # when it was restored from a backup
    first_id: str = ""  # the same for an event and all its copies
    card_set: str | None = None  # the set that a Limited event opens
    submissions_open: bool = False  # players may hand in their own lists
    deadline: str | None = None  # when the lists lock by themselves


@dataclass(frozen=True)
class RosterEntry:
    """A player on the roster. `status` is the graver of `list_status` and `deck_check`."""

    number: int  # given by the event, since a player may have no ID
    player: Player
    status: Status
    list: int | None  # the number of their list that counts
    lists: int  # how many they handed in, withdrawn ones aside
    has_twin: bool  # another entry has the same ID, or the same name where one has no ID or came from a list
    deck_checked: bool
    list_status: Status = "missing"  # of their list that counts
    deck_check: str | None = None  # the verdict of their latest deck check
    dropped: bool = False  # they have left the tournament, or were disqualified
    table: int | None = None  # in the latest round
    top_cut: bool = False

    @property
    def duplicated(self) -> bool:
        """Whether the player is on the roster twice, or handed in several lists."""
        return self.has_twin or self.lists > 1

    @property
    def shown_status(self) -> str:
        """`status`, but "dropped" for one who left with no list, since nobody need look for them."""
        return "dropped" if self.dropped and self.status == "missing" else self.status

    @property
    def marks(self) -> tuple[str, ...]:
        """Short labels to show beside the name."""
        marks = {f"{self.lists} lists": self.lists > 1, "duplicated": self.has_twin, "deck-checked": self.deck_checked}
        marks |= {"dropped": self.dropped, "top cut": self.top_cut}
        marks["failed deck check"] = self.deck_check == "illegal"
        marks["deck check unsettled"] = self.deck_check == "review"
        return tuple(mark for mark, holds in marks.items() if holds)


@dataclass(frozen=True)
class StoredList:
    """A list's record, without its deck. It came from the file `source`: from a zip's `member`, a `page` or a `row`."""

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
    counts: bool  # it is the list that is played: not withdrawn, late, held or replaced by another
    late: bool  # it came after the lock, and no judge has made it count
    withdrawn: bool
    from_picture: bool  # it was read by OCR
    revision: int  # 0 until it has been read; each change adds 1
    status: Status
    protectors: str = ""  # what the player's cards are kept in, as `Checker` takes it
    seen_by: str | None = None  # the judge who has looked at this illegal list as it stands
    names_another: bool = False  # it names somebody other than its player, and no judge has confirmed the player
    to_recheck: bool = False  # a re-check has begun, and has still to reach it
    held: bool = False  # a player handed it in without the code of the list before it, so it waits for a judge
    pool: str = field(default="", repr=False)  # its player's pool, packed; `event.pools.get` gives its cards

    @classmethod
    def from_row(cls, row: Row) -> "StoredList":
        """The record for a row of the query in `store.find_lists`."""
        values: dict[str, Any] = {name: row[name] for name in cls.__dataclass_fields__}
        flags = ("counts", "late", "withdrawn", "from_picture", "names_another", "to_recheck", "held")
        values |= {name: bool(row[name]) for name in flags}
        values["written_player"] = Player(**json.loads(row["written_player"]))
        return cls(**values)

    @property
    def origin(self) -> str:
        """Where the list came from, in words."""
        return whereabouts(self.source, self.member, self.page, self.row)

    @property
    def title(self) -> str:
        """What to call the list: by its player, or else by where it came from."""
        return self.player_name or str(self.written_player) or self.origin


@dataclass(frozen=True)
class OpenList:
    """A list as one judge sees it. A change is refused if the list has changed since."""

    stored: StoredList
    report: Report
    accepted: dict[str, str] = field(default_factory=dict)  # the reason for each accepted finding, by `Deck.key_of`


@dataclass(frozen=True)
class Change:
    """One step in a list's history. `kind` is that of a revision (see schema.sql), or "note" for any other step."""

    at: str
    judge: str
    kind: str
    summary: str
    reason: str | None

    def __str__(self) -> str:
        who = f", {self.judge}" if self.judge else ""
        kind = f" ({self.kind})" if self.kind in ("correction", "amendment", "recheck") else ""
        reason = f" Reason: {self.reason}" if self.reason else ""
        return f"{to_the_minute(self.at)}{who}{kind}: {self.summary}{reason}"


@dataclass(frozen=True)
class Added:
    """What became of one list that was given."""

    origin: str
    list: int | None = None  # its number, unless there is a `problem`
    new: bool = False  # false if the same list had been stored before
    problem: str | None = None  # why it could not even be stored
    preview: Preview | None = field(default=None, compare=False)  # how a form was read; on its first list only
    counts: bool = False  # as `StoredList.counts`, at the moment when it was stored or given again


@dataclass(frozen=True)
class DeckCheck:
    """What a judge found in the deck of `player`, a roster number. `verdict` is legal, illegal or review."""

    player: int
    judge: str
    verdict: str
    round: int | None = None
    table_number: int | None = None
    extension_minutes: int = 0
    proxy: str = ""  # the cards for which a proxy was issued
    notes: str = ""
    findings: tuple[str, ...] = ()  # their messages
    at: str = ""  # the event fills in this and `number`
    number: int = 0

    def __str__(self) -> str:
        facts = [
            f"{to_the_minute(self.at)}, {self.judge}: {self.verdict}.",
            f"Round {self.round}." if self.round is not None else "",
            f"Table {self.table_number}." if self.table_number else "",
            f"{self.extension_minutes} extra minutes." if self.extension_minutes else "",
            f"Proxy issued for {self.proxy}." if self.proxy else "",
        ]
        return " ".join(filter(None, [*facts, *self.findings, self.notes]))


@dataclass(frozen=True)
class Penalty:
    """A penalty for `player`, a roster number. The event fills in `number`, `at` and `exported_at`."""

    player: int
    round: int  # 0 stands for before the first
    judge_id: str  # the judge's Player ID
    category: str
    severity: str
    penalty: str
    notes: str = ""
    number: int = 0
    at: str = ""
    exported_at: str | None = None

    def __str__(self) -> str:
        grade = f" ({self.category}, {self.severity})" if self.category and self.severity else ""
        facts = f"Round {self.round}: {self.penalty}{grade}, by judge {self.judge_id}."
        return f"{facts} {self.notes}".strip()
