"""The lock on an event's lists, and which changes may be taken back after it without a reason."""

from sqlite3 import Row

from checker.event.records import Change
from checker.event.storage.database import Connection, now
from checker.event.storage.queries import DEADLINE, has_passed, log_action, read_details
from checker.model import Level, Report

_LOCKED, _UNLOCKED = "Locked the lists.", "Unlocked the lists."


def set_lock(db: Connection, judge: str, locked: bool) -> None:
    """Lock or unlock the lists. If they are so already, whoever did it first stays on record."""
    if locked == bool(read_details(db).locked_at):
        return
    db.execute("UPDATE event SET locked_at = ?, locked_by = ?", [now(), judge] if locked else [None, None])
    db.execute("UPDATE lists SET locked_revision = revision")
    log_action(db, judge, _LOCKED if locked else _UNLOCKED)
    if not locked and has_passed(read_details(db).deadline):
        db.execute("UPDATE event SET deadline = NULL")  # or it would lock them again


def record_deadline(db: Connection) -> None:
    """Write down the lock of a deadline that has passed. The first step of each change."""
    if change := _unrecorded(db):
        db.execute("UPDATE event SET locked_at = deadline, locked_by = ?", [change.judge])
        db.execute("UPDATE lists SET locked_revision = revision")
        db.execute("INSERT INTO log VALUES (?, ?, NULL, ?, NULL)", [change.at, change.judge, change.summary])


def _unrecorded(db: Connection) -> Change | None:
    locked_at, deadline = db.execute("SELECT locked_at, deadline FROM event").fetchone()
    return Change(deadline, DEADLINE, "note", _LOCKED, None) if has_passed(deadline) and not locked_at else None


def locks(db: Connection) -> list[Change]:
    """Each locking and unlocking, the oldest first."""
    query = "SELECT at, judge, 'note', summary, reason FROM log WHERE list IS NULL AND summary IN (?, ?) ORDER BY rowid"
    return [*(Change(*row) for row in db.execute(query, [_LOCKED, _UNLOCKED])), *filter(None, [_unrecorded(db)])]


def is_own_settling(db: Connection, revision: Row, judge: str, now_shown: Report, once_undone: Report) -> bool:
    """Whether `judge` made this revision since the lock, to settle how the list reads.

    Only such a revision may be taken back without a reason.
    """
    at_lock = db.execute("SELECT locked_revision FROM lists WHERE number = ?", [revision["list"]]).fetchone()[0]
    if revision["revision"] <= at_lock or revision["judge"].casefold() != judge.strip().casefold():
        return False
    if revision["kind"] == "acceptance":
        return all(item in now_shown.findings for item in once_undone.findings if item.level is Level.ILLEGAL)
    return bool(revision["kind"] == "correction")
