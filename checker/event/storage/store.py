"""What the parts of an event share: its file, and the checker that its lists are judged by."""

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import card_db
from checker.api import Checker
from checker.errors import EventError
from checker.event.records import Details
from checker.event.storage.database import Connection, Database
from checker.event.storage.queries import (
    read_details,
)
from checker.intake.documents import Document
from checker.pipeline.format_files import OwnFormat


class Store:
    """The event's database, and the checker for its format and date."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.reading = database.reading
        self.before_commit: list[Callable[[Connection, Store], None]] = []  # the last steps of each `writing`
        self.before_change: list[Callable[[Connection], None]] = []  # and the first
        # Gives a new checker the event's rulings.
        self.with_rulings: Callable[[Connection, Checker], Checker] = lambda db, checker: checker
        self._checker: tuple[str, Checker] | None = None  # with the `rules_stamp` that it was made for
        self._making_checker = threading.Lock()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A write transaction, which a purged event refuses."""
        with self.database.writing() as db:
            if read_details(db).purged_at:
                raise EventError("This event was purged, and can no longer be changed.")
            for first_step in self.before_change:
                first_step(db)
            yield db
            for step in self.before_commit:
                step(db, self)

    @property
    def details(self) -> Details:
        with self.reading() as db:
            return read_details(db)

    @property
    def checker(self) -> Checker:
        """The event's checker, made anew after an update of the catalogue, and after `note_new_rules`."""
        with self.database.joining() as db, self._making_checker:
            stamp = db.execute("SELECT rules_stamp FROM event").fetchone()[0]
            if self._checker is None or self._checker[0] != stamp or not _has_todays_cards(self._checker[1]):
                self._checker = stamp, self.with_rulings(db, _stored_checker(db))
            return self._checker[1]


def note_new_rules(db: Connection) -> None:
    """Say that the format, the date or a ruling has changed, in the transaction that changes it."""
    db.execute("UPDATE event SET rules_stamp = lower(hex(randomblob(8)))")


def catalogue_mark(checker: Checker) -> str:
    """A text that changes whenever the checker's catalogue is updated or added to."""
    return "own" if checker.format.game.cards else str(catalogue_checksum(checker))


def catalogue_checksum(checker: Checker) -> int:
    """A number that changes with the stored catalogue of the checker's game."""
    return zlib.crc32(ascii(card_db.stamp(checker.format.game.id)).encode())


def _has_todays_cards(checker: Checker) -> bool:
    return bool(checker.format.game.cards) or checker.catalogue is card_db.load(checker.format.game.id)


def _stored_checker(db: Connection) -> Checker:
    details = read_details(db)
    files = tuple(Document(*row) for row in db.execute("SELECT name, data FROM format_files ORDER BY rowid"))
    source = OwnFormat(files, in_use=True) if files else details.format
    # An older event may have a misspelt country. The language rule then has a doubt.
    anywhere = checker_for(source, replace(details, country=None, card_set=None))._with_stored_set(details.card_set)
    return anywhere._with_conditions(replace(anywhere.conditions, country=details.country))


def checker_for(format_source: str | OwnFormat, details: Details) -> Checker:
    return Checker(
        format_source, details.date, set=details.card_set, zone=details.zone, country=details.country, tier=details.tier
    )
