"""The event file: creating it, refusing what is not one, migrating it, and transactions.

It keeps SQLite's rollback journal, not WAL, so that an event at rest is one file that can be copied anywhere.
"""

import logging
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from card_db.files import written_whole
from checker.errors import EventError

log = logging.getLogger(__name__)
APPLICATION_ID = int.from_bytes(b"DkCk")
BUSY_SECONDS = 120
Connection = sqlite3.Connection


def _to_version_2(db: Connection) -> None:
    # `executescript` would commit, and a migration is all or nothing.
    for statement in Path(__file__).with_name("schema-2.sql").read_text(encoding="utf-8").split(";\n"):
        db.execute(statement)


# Step n takes a file from version n + 1 to version n + 2. A new file is made at version 1, and takes every step too.
MIGRATIONS: list[Callable[[Connection], None]] = [_to_version_2]


def format_version() -> int:
    """The version of the event file that this deckcheck writes."""
    return len(MIGRATIONS) + 1


def now() -> str:
    """The local time with its offset, as the event file stores times."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def storable(text: str) -> str:
    """The text with escapes for what SQLite would refuse: a file's name may hold bytes that are not UTF-8."""
    return text.encode("utf-8", "backslashreplace").decode()


class Database:
    """An open event file. Each transaction has its own connection, so any thread or process may use it at any time."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
            raise EventError(f"There is no event file {path}. Make one with `deckcheck event new`.")
        with self.reading() as db:
            version = self._version(db)
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damaged()
        log.debug("Opened an event file of format version %d", version)
        if version < format_version():
            self._migrate()
            log.debug("Migrated the event file to format version %d", format_version())

    @staticmethod
    def create(path: Path, fill: Callable[[Connection], None]) -> None:
        """Make a new event file, in which `fill` writes the first rows. It appears whole or not at all."""
        with new_file(path) as partial, closing(sqlite3.connect(partial)) as db:
            db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
            for step in MIGRATIONS:
                step(db)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {format_version()}")
            fill(db)
            db.commit()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A transaction that sees one state of the file, whatever others write."""
        with self.connected() as db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is committed if the block ends without an error. Other writers wait for it."""
        with self.connected() as db:
            db.execute("BEGIN IMMEDIATE")
            self._version(db)  # a newer deckcheck may have migrated it since we opened it
            yield db
            db.execute("COMMIT")

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """A connection with no transaction. SQLite's errors leave the block as `EventError`."""
        # SQLite refuses a URI with a host, so a network share's host becomes part of the path.
        address = re.sub("^file://(?=[^/])", "file:////", self.path.as_uri())
        try:
            with closing(sqlite3.connect(f"{address}?mode=rw", BUSY_SECONDS, isolation_level=None, uri=True)) as db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA secure_delete = ON")
                yield db
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy to a new file, even while others write."""
        with new_file(path) as partial, self.connected() as db, closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)

    def _version(self, db: Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
            raise self._damaged()
        if version > format_version():
            raise EventError(f"{self.path.name} comes from a newer deckcheck. Upgrade deckcheck to open it.")
        return version

    def _migrate(self) -> None:
        with self.writing() as db:
            for step in MIGRATIONS[self._version(db) - 1 :]:
                step(db)
            db.execute(f"PRAGMA user_version = {format_version()}")

    def _damaged(self) -> EventError:
        return EventError(f"{self.path.name} is damaged or is no deckcheck event. It was not changed. Open a backup.")

    def _explained(self, error: sqlite3.DatabaseError) -> EventError:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or str(error).startswith("no such"):
            return self._damaged()
        advice = "Free some space on its disk, see that it may be written, and try again."
        if code.startswith("SQLITE_BUSY"):
            advice = "Close any other program that has it open, and try again."
        return EventError(f"Could not use {self.path.name}: {error}. Nothing stored before is lost. {advice}")


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Give a temporary file that becomes `path` when the block ends. An existing file is never replaced."""
    if os.path.lexists(path):
        raise EventError(f"{path} exists. Give another name.")
    try:
        with written_whole(path, replace=False) as partial:
            yield partial
    except (OSError, sqlite3.OperationalError) as error:
        raise EventError(f"Could not write {path}: {getattr(error, 'strerror', error)}.") from error
