"""The lock on an event's lists, and which changes may be taken back after it without a reason."""

from sqlite3 import Row

from checker.event.database import Connection, now
from checker.event.records import Change
from checker.event.store import log_action, read_details
from checker.model import Level, Report

_LOCKED, _UNLOCKED = "Locked the lists.", "Unlocked the lists."


def set_lock(db: Connection, judge: str, locked: bool) -> None:
    """Lock or unlock the lists. If they are so already, whoever did it first stays on record."""
    if locked == bool(read_details(db).locked_at):
        return
    db.execute("UPDATE event SET locked_at = ?, locked_by = ?", [now(), judge] if locked else [None, None])
    db.execute("UPDATE lists SET locked_revision = revision")
    log_action(db, judge, _LOCKED if locked else _UNLOCKED)


def locks(db: Connection) -> list[Change]:
    """Each locking and unlocking, the oldest first."""
    query = "SELECT at, judge, 'note', summary, reason FROM log WHERE list IS NULL AND summary IN (?, ?) ORDER BY rowid"
    return [Change(*row) for row in db.execute(query, [_LOCKED, _UNLOCKED])]


def is_own_settling(db: Connection, revision: Row, judge: str, now_shown: Report, once_undone: Report) -> bool:
    """Whether `judge` made this revision since the lock, to settle how the list reads.

    Any other revision is part of the deck that was locked, a ruling, or another judge's word.
    """
    at_lock = db.execute("SELECT locked_revision FROM lists WHERE number = ?", [revision["list"]]).fetchone()[0]
    if revision["revision"] <= at_lock or revision["judge"].casefold() != judge.strip().casefold():
        return False
    if revision["kind"] == "acceptance":
        return all(item in now_shown.findings for item in once_undone.findings if item.level is Level.ILLEGAL)
    return bool(revision["kind"] == "correction")
