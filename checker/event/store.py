"""What every part of an event shares: its file, its rules, and the few steps that keep the tables in step."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import card_db
from checker.api import Checker
from checker.errors import EventError
from checker.event.database import Connection, Database, now
from checker.event.records import Details, StoredList
from checker.intake.documents import Document
from checker.pipeline.format_files import OwnFormat

_LISTS = """
    SELECT lists.*, players.name AS player_name,
           NOT withdrawn AND (players.list IS lists.number OR (lists.player IS NULL AND NOT late)) AS counts
    FROM lists LEFT JOIN players ON players.number = lists.player
"""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.reading = database.reading
        self._checker: Checker | None = None
        # What the lists are judged by never changes, so a checker can be made in the middle of a transaction.
        with self.reading() as db:
            self._rules = details(db)
            files = tuple(Document(*row) for row in db.execute("SELECT name, data FROM format_files ORDER BY rowid"))
        self.format_source = OwnFormat(files) if files else self._rules.format

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.database.writing() as db:
            if details(db).purged_at:
                raise EventError("This event was purged, and can no longer be changed.")
            yield db

    @property
    def details(self) -> Details:
        with self.reading() as db:
            return details(db)

    @property
    def checker(self) -> Checker:
        """A new one whenever the catalogue has been updated."""
        old = self._checker
        if old and (old.format.game.cards or old.catalogue is card_db.load(old.format.game.id)):
            return old
        self._checker = checker = checker_for(self.format_source, self._rules)
        return checker


def checker_for(format_source: str | OwnFormat, event: Details) -> Checker:
    return Checker(format_source, event.date, zone=event.zone, country=event.country, tier=event.tier)


def details(db: Connection) -> Details:
    row = db.execute("SELECT * FROM event").fetchone()
    if row is None:
        raise EventError("The event file is damaged. Open a backup.")
    return replace(Details(**dict(row)), date=datetime.date.fromisoformat(row["date"]))


def find_lists(db: Connection, condition: str, *values: object) -> list[StoredList]:
    """`condition` is our own SQL. Users' text goes in `values`."""
    return [StoredList.from_row(row) for row in db.execute(f"{_LISTS} WHERE {condition}", values)]


def find_list(db: Connection, number: int) -> StoredList:
    for stored in find_lists(db, "lists.number = ?", min(number, 2**62)):
        return stored
    raise EventError(f"The event has no list {number}.")


def originals(db: Connection, number: int) -> tuple[Document, ...]:
    return tuple(
        Document(*row) for row in db.execute("SELECT name, data FROM originals WHERE list = ? ORDER BY rowid", [number])
    )


def choose_counting_list(db: Connection, player: int | None) -> None:
    db.execute(
        """UPDATE players SET
           list = (SELECT number FROM lists WHERE player = ?1 AND NOT (withdrawn OR late) ORDER BY rank DESC LIMIT 1),
           lists = (SELECT count(*) FROM lists WHERE player = ?1 AND NOT withdrawn)
           WHERE number = ?1""",
        [player],
    )


def log(db: Connection, judge: str, summary: str, list_number: int | None = None, reason: str | None = None) -> None:
    db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", [now(), judge, list_number, summary, reason or None])


def required(text: str | None, what: str) -> str:
    if not text or not text.strip():
        raise EventError(f"Give {what}.")
    return text.strip()


def reason_if_locked(db: Connection, reason: str | None) -> None:
    if details(db).locked_at:
        required(reason, "a reason: the lists are locked, so this is an amendment")
