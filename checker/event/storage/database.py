"""The event file: setting it up, refusing what is not one, migrating it, and transactions.

It keeps SQLite's rollback journal, not WAL, so that an event at rest is one file that can be copied anywhere.
"""

import logging
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime
from functools import partial
from pathlib import Path

from checker.errors import EventError
from checker.event.players.person_names import words_of

log = logging.getLogger(__name__)
APPLICATION_ID = int.from_bytes(b"DkCk")
BUSY_SECONDS = 120
Connection = sqlite3.Connection


def _run_script(name: str, db: Connection) -> None:
    # `executescript` would commit, and a migration is all or nothing.
    for statement in Path(__file__).with_name(name).read_text(encoding="utf-8").split(";\n"):
        db.execute(statement)


# Step n takes a file from version n + 1 to version n + 2. A new file is made at version 1, and takes every step too.
MIGRATIONS: list[Callable[[Connection], None]] = [partial(_run_script, f"schema-{n}.sql") for n in (2, 3, 4)]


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
        self.path = existing(path).absolute()
        self._threads = threading.local()
        with self.reading() as db:
            version = check_whole(db, path.name)
        log.debug("Opened an event file of format version %d", version)
        if version < format_version():
            self._migrate()
            log.debug("Migrated the event file to format version %d", format_version())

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
            version_of(db, self.path.name)  # a newer deckcheck may have migrated it since we opened it
            yield db
            db.execute("COMMIT")

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """A connection with no transaction. SQLite's errors leave the block as `EventError`."""
        in_use: list[Connection] = vars(self._threads).setdefault("in_use", [])
        with connected(self.path) as db:
            in_use.append(db)
            try:
                yield db
            finally:
                in_use.remove(db)

    def joining(self) -> AbstractContextManager[Connection]:
        """The transaction that this thread is in, or else one that reads. A second one could wait for the first."""
        in_use: list[Connection] = vars(self._threads).get("in_use", [])
        return nullcontext(in_use[-1]) if in_use else self.reading()

    def _migrate(self) -> None:
        try:
            with self.writing() as db:
                migrate(db, self.path.name)
        except EventError as error:
            if not _code(error.__cause__).startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
                raise
            raise EventError(
                f"{self.path.name} comes from an earlier deckcheck and must be upgraded, but it may not be written. "
                "Copy it to a folder of your own, see that the copy is not read-only, and open that."
            ) from error


def existing(path: Path) -> Path:
    """The path, if it is a file's."""
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        raise EventError(f"There is no event file {path}. If it was moved or its disk was unplugged, put it back.")
    return path


def address(path: Path) -> str:
    """The URI of a file that SQLite may open but not create."""
    # SQLite refuses a URI with a host, so a network share's host becomes part of the path.
    return re.sub("^file://(?=[^/])", "file:////", path.absolute().as_uri()) + "?mode=rw"


@contextmanager
def connected(path: Path) -> Iterator[Connection]:
    """A connection to an event file, which is neither checked nor migrated."""
    with (
        explaining(path.name),
        closing(sqlite3.connect(address(existing(path)), timeout=BUSY_SECONDS, isolation_level=None, uri=True)) as db,
    ):
        db.row_factory = sqlite3.Row
        db.create_function("plain_name", 1, lambda name: " ".join(words_of(name)), deterministic=True)  # to sort by
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        yield db


@contextmanager
def explaining(name: str) -> Iterator[None]:
    """SQLite's errors leave the block as an `EventError` about the file of this name."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if _code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or str(error).startswith("no such"):
            raise _damaged(name) from error
        advice = "Free some space on its disk, see that it may be written, and try again."
        if _code(error).startswith("SQLITE_BUSY"):
            advice = "Close any other program that has it open, and try again."
        raise EventError(f"Could not use {name}: {error}. Nothing stored before is lost. {advice}") from error


def set_up(db: Connection) -> None:
    """Make an empty database an event file with no rows."""
    db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")
    migrate(db, "The new event")


def migrate(db: Connection, name: str) -> None:
    for step in MIGRATIONS[version_of(db, name) - 1 :]:
        step(db)
    db.execute(f"PRAGMA user_version = {format_version()}")


def version_of(db: Connection, name: str) -> int:
    """The format version of the file of this name. Raises `EventError` if it is no event, or too new."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise _damaged(name)
    if version > format_version():
        raise EventError(f"{name} comes from a newer deckcheck. Upgrade deckcheck to open it.")
    return version


def check_whole(db: Connection, name: str) -> int:
    """As `version_of`, after a look at every page of the file."""
    version = version_of(db, name)
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise _damaged(name)
    return version


def _damaged(name: str) -> EventError:
    return EventError(f"{name} is damaged or is no deckcheck event. It was not changed. Open a backup.")


def _code(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", None) or ""
