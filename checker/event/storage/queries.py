"""The queries that all parts of an event share."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Row

from checker.errors import EventError
from checker.event.records import Details, StoredList
from checker.event.storage.database import Connection, now
from checker.intake.documents import Document

BY_THE_PLAYER = "The player"  # stands for the judge where a player handed a list in themselves
DEADLINE = "The deadline"  # stands for the judge where it locked the lists
_LISTS = """
    SELECT lists.*, players.name AS player_name,
           NOT withdrawn AND (players.list IS lists.number OR (lists.player IS NULL AND NOT (late OR held))) AS counts
    FROM lists LEFT JOIN players ON players.number = lists.player
"""


def read_details(db: Connection) -> Details:
    row = db.execute("SELECT * FROM event").fetchone()
    if row is None:
        raise EventError("The event file is damaged. Open a backup.")
    values = {name: value for name, value in dict(row).items() if name in Details.__dataclass_fields__}
    values |= {
        "date": datetime.date.fromisoformat(row["date"]),
        "submissions_open": bool(values.get("submissions_open")),
    }
    details = Details(**values)
    # The deadline locks the lists even while no program runs. The next change writes that down.
    if not details.locked_at and has_passed(details.deadline):
        return replace(details, locked_at=details.deadline, locked_by=DEADLINE)
    return details


def has_passed(time: str | None) -> bool:
    return bool(time and datetime.datetime.fromisoformat(time) <= datetime.datetime.now().astimezone())


def find_lists(db: Connection, condition: str, *values: object) -> list[StoredList]:
    """The lists that meet an SQL `condition`. Users' text must go in `values`, never in the condition."""
    return [StoredList.from_row(row) for row in db.execute(f"{_LISTS} WHERE {condition}", values)]


def find_list(db: Connection, number: int) -> StoredList:
    lists = find_lists(db, "lists.number = ?", bounded(number))
    if not lists:
        raise EventError(f"The event has no list {number}.")
    return lists[0]


def originals(db: Connection, number: int) -> tuple[Document, ...]:
    """The files of a list, as they were handed in."""
    rows = db.execute("SELECT name, data FROM originals WHERE list = ? ORDER BY rowid", [number])
    return tuple(Document(*row) for row in rows)


def rank_at(time: datetime.datetime) -> int:
    """The rank of a list that was sent at this local time."""
    return (time - datetime.datetime.min) // datetime.timedelta(microseconds=1)


def rank_of_hand_in(db: Connection, taken_at: datetime.datetime | None = None) -> int:
    """The rank of a list that is handed in now, or was at `taken_at`. It is above all that came before that."""
    # A form's clock may be hours ahead of ours.
    present = datetime.datetime.now()
    ahead = db.execute("SELECT max(rank) + 1 FROM lists WHERE rank >= ?", [rank_at(present)]).fetchone()[0]
    return int(ahead or rank_at(min(taken_at or present, present)))


def choose_counting_list(db: Connection, player: int | None) -> None:
    """Work out again which of a player's lists counts, and how many they have. Call it after any change to them."""
    db.execute(
        """UPDATE players SET
           list = (SELECT number FROM lists WHERE player = ?1 AND NOT (withdrawn OR late OR held)
                   ORDER BY rank DESC, number DESC LIMIT 1),
           lists = (SELECT count(*) FROM lists WHERE player = ?1 AND NOT withdrawn)
           WHERE number = ?1""",
        [player],
    )


def log_action(db: Connection, judge: str, summary: str, number: int | None = None, reason: str | None = None) -> None:
    """Record in the event file what a judge did, and to which list if `number` is given."""
    db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", [now(), judge, number, summary, reason or None])


def find_player(db: Connection, number: int) -> Row:
    """A player's row. Raises `EventError` if they have been removed."""
    row: Row | None = db.execute("SELECT * FROM players WHERE number = ?", [bounded(number)]).fetchone()
    if row is None:
        raise EventError("That player is no longer on the roster.")
    return row


def bounded(number: int) -> int:
    """A number to look up. A larger one would overflow SQLite."""
    return max(-1, min(number, 2**62))


def insert_row(db: Connection, table: str, values: Mapping[str, object]) -> int:
    """Insert a row whose `values` are given by column, and give its number."""
    query = f"INSERT INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})"
    return db.execute(query, dict(values)).lastrowid or 0
