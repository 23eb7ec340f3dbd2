"""Read a pool's files, and read them again once the catalogue or the rules have changed."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.api import Checker
from checker.errors import InputError
from checker.event.pools import pool_decks
from checker.event.reading.tasks import StoredReadings
from checker.event.storage.database import Connection, storable
from checker.event.storage.store import Store, catalogue_mark
from checker.intake.documents import Document
from checker.rules import InPool
from checker.vision.worker.turns import Caller


class Read(NamedTuple):
    """A pool as it is stored, and what OCR found in its pictures."""

    deck: str
    readings: dict[str, bytes]


def read(checker: Checker, files: Sequence[Document], known: dict[str, bytes]) -> Read:
    """The files as one pool. A picture with a `known` reading needs no OCR. Raises `InputError`."""
    readings = StoredReadings(known)
    pool = pool_decks.as_corrected(checker.read(*files, readings=readings).unruled)
    if not pool.entries:
        raise InputError("It shows no card. Write one card a line, each with its count.")
    return Read(pool_decks.to_text(pool, checker.names), readings.used)


def outdated(db: Connection, checker: Checker) -> dict[int, int]:
    """The player of each pool that is to be read again, by the pool's number."""
    if not checker.format.rule(InPool):
        return {}
    return dict(
        db.execute("SELECT number, player FROM pools WHERE read_with != ?", [catalogue_mark(checker)]).fetchall()
    )


def mark_all(store: Store) -> None:
    """Have every pool read again, as a re-check does with the lists."""
    with store.writing() as db:
        db.execute("UPDATE pools SET read_with = ''")


def files_of(db: Connection, pool: int) -> tuple[Document, ...]:
    rows = db.execute("SELECT name, data FROM pool_files WHERE pool = ? ORDER BY rowid", [pool])
    return tuple(Document(*row) for row in rows)


def save_readings(db: Connection, pool: int, readings: dict[str, bytes]) -> None:
    db.execute("DELETE FROM pool_readings WHERE pool = ?", [pool])
    db.executemany("INSERT INTO pool_readings VALUES (?, ?, ?)", [(pool, *own) for own in readings.items()])


def read_next(store: Store, caller: Caller | None = None) -> bool:
    """Read one outdated pool again, and judge its player's lists by it. False if there is none."""
    with store.reading() as db:
        checker = store.checker
        if (pool := min(outdated(db, checker), default=None)) is None:
            return False
        files = files_of(db, pool)
        readings = dict(db.execute("SELECT key, reading FROM pool_readings WHERE pool = ?", [pool]).fetchall())
    try:
        deck, readings = read(checker._for(caller) if caller else checker, files, readings)
        problem = None
    except Exception as error:  # one pool must not stop a re-check
        if caller and not caller.is_wanted():
            return False
        deck, problem = pool_decks.to_text(pool_decks.UNREAD, checker.names), checker.failure("", error).message
    with store.writing() as db:
        query = "UPDATE pools SET deck = ?, problem = ?, read_with = ? WHERE number = ?"
        values = [deck, problem and storable(problem), catalogue_mark(checker), pool]
        if store.checker is checker and db.execute(query, values).rowcount:
            save_readings(db, pool, readings)
    return True
