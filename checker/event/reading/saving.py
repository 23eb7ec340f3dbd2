"""Store what reading a list gave. Whatever goes wrong with one list costs only that list."""

import json
import sqlite3
from dataclasses import replace

from checker.api import Checker
from checker.errors import EventError, InputError
from checker.event.players.list_owners import attach_if_sure
from checker.event.reading import rechecks
from checker.event.reading.tasks import Outcome, Task, stored_readings
from checker.event.records import StoredList
from checker.event.storage.database import Connection, storable
from checker.event.storage.queries import bounded, find_list, originals
from checker.event.storage.revisions import add_revision, judged, save_result
from checker.event.storage.store import catalogue_mark
from checker.event.storage.stored_decks import to_blob
from checker.model import Deck, Failure, Report

# What a list must be for its reading to be needed, as SQL conditions.
WAITING = "status = 'reading'"
WAITING_OR_MARKED = "(status = 'reading' OR to_recheck)"


def is_waiting(db: Connection, number: int) -> bool:
    return _meets(db, number, WAITING)


def is_waiting_or_marked(db: Connection, number: int) -> bool:
    return _meets(db, number, WAITING_OR_MARKED)


def _meets(db: Connection, number: int, condition: str) -> bool:
    """Whether the list meets the `condition`, in an event that was not purged. Raises if there is no such list."""
    query = f"SELECT {condition} AND purged_at IS NULL FROM lists, event WHERE number = ?"
    if (row := db.execute(query, [bounded(number)]).fetchone()) is None:
        raise EventError(f"The event has no list {number}.")
    return bool(row[0])


def save(db: Connection, task: Task, outcome: Outcome, checker: Checker) -> bool:
    """Store the outcome, inside a write transaction. False if the list's files have changed, and it still waits."""
    if not task.item.problem and originals(db, task.number) != task.item.documents:
        _save_readings(db, task.number, stored_readings(db, task.number) | outcome.readings)
        return False
    is_read = isinstance(outcome.result, Report)
    _save_readings(db, task.number, outcome.readings if is_read else task.readings | outcome.readings)
    db.execute("SAVEPOINT list")
    try:
        if task.item.problem:
            raise InputError(task.item.problem)
        _save(db, find_list(db, task.number), [document.data for document in task.item.documents], outcome, checker)
    except Exception as error:
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise  # the disk is full or the file is damaged, which is no fault of this list
        db.execute("ROLLBACK TO list")
        _save_failure(db, task, checker.failure(task.item.source, error))
    db.execute("RELEASE list")
    values = [len(task.item.documents), catalogue_mark(checker), task.number]
    db.execute("UPDATE lists SET to_recheck = 0, files_read = ?, read_with = ? WHERE number = ?", values)
    return True


def _save(db: Connection, stored: StoredList, files: list[bytes], outcome: Outcome, checker: Checker) -> None:
    result = outcome.result
    if not stored.revision:
        _save_first_reading(db, stored, files, result, checker)
    elif rechecks.save_recheck(db, stored, files, outcome, checker) and stored.status == "reading":
        assert isinstance(result, Report)
        if (now := _with_what_it_shows(db, stored, result.deck)).written_player != stored.written_player:
            attach_if_sure(db, [now])


def _save_first_reading(
    db: Connection, stored: StoredList, files: list[bytes], result: Report | Failure, checker: Checker
) -> None:
    """Store a list's first reading, and give the list to its player if that is sure."""
    if isinstance(result, Report):
        result = judged(checker, stored, result.deck, {}) if stored.protectors or stored.pool else result
        deck = to_blob(result.deck, files, checker.names)
        add_revision(db, stored, "read", "", f"Read as {result.verdict}.", deck, {})
        stored = _with_what_it_shows(db, stored, result.deck)
    save_result(db, stored, result)
    attach_if_sure(db, [stored])


def _with_what_it_shows(db: Connection, stored: StoredList, deck: Deck) -> StoredList:
    took_ocr = any(entry.line.evidence for entry in deck.entries)
    stored = replace(stored, written_player=deck.player, from_picture=took_ocr)
    values = [json.dumps(vars(stored.written_player)), stored.from_picture, stored.number]
    db.execute("UPDATE lists SET written_player = ?, from_picture = ? WHERE number = ?", values)
    return stored


def _save_failure(db: Connection, task: Task, failure: Failure) -> None:
    try:
        find_list(db, task.number)
    except (ValueError, TypeError):  # its record cannot be loaded, and would break every page that shows it
        db.execute("UPDATE lists SET written_player = '{}' WHERE number = ?", [task.number])
    db.execute("UPDATE lists SET seen_by = NULL WHERE number = ?", [task.number])
    save_result(db, find_list(db, task.number), replace(failure, message=storable(failure.message)))


def _save_readings(db: Connection, number: int, readings: dict[str, bytes]) -> None:
    """Make these the list's readings. No row is changed in place, which a backup relies on."""
    stored = stored_readings(db, number)
    gone = [(number, key) for key in stored if stored[key] != readings.get(key)]
    db.executemany("DELETE FROM readings WHERE list = ? AND key = ?", gone)
    new = [(number, key, reading) for key, reading in readings.items() if stored.get(key) != reading]
    db.executemany("INSERT INTO readings VALUES (?, ?, ?)", new)
