"""What becomes of accepted findings when a list comes under other rules or another pool.

An acceptance is filed under its rule and its lines. Under other rules those may stand for quite another fault.
"""

import json
from collections.abc import Collection, Iterable

from checker.api import Checker
from checker.event.database import Connection
from checker.event.records import StoredList
from checker.event.revisions import load_revision
from checker.event.store import log_action
from checker.model import Deck, plural


def keep_unchanged(db: Connection, stored: StoredList, before: Checker, after: Checker) -> int:
    """Keep only the acceptances whose findings both checkers give word for word. Gives how many lapsed."""
    keys = _accepted(db, stored)
    kept: list[str] = []
    if keys and before.format.game.id == after.format.game.id:
        old, new = (
            _covered(checker, load_revision(db, stored.number, stored.revision, checker.names)[0], keys)
            for checker in (before, after)
        )
        kept = [key for key in keys if new[key] and new[key] <= old[key]]
    _keep_only(db, stored.number, kept)
    if lapsed := len(keys) - len(kept):
        summary = f"No longer accepted, since the finding has changed or gone: {plural(lapsed, 'finding')}."
        log_action(db, "", summary, stored.number)
    return lapsed


def _accepted(db: Connection, stored: StoredList) -> list[str]:
    query = "SELECT accepted FROM revisions WHERE list = ? AND revision = ?"
    return list(json.loads(db.execute(query, [stored.number, stored.revision]).fetchone()[0]))


def _covered(checker: Checker, deck: Deck, keys: Iterable[str]) -> dict[str, set[str]]:
    """The messages of the findings that each key lets pass."""
    as_reasons = {key: key for key in keys}
    findings = checker.judge(deck, accepted=as_reasons).findings
    return {key: {item.message for item in findings if item.accepted == key} for key in as_reasons}


def _keep_only(db: Connection, number: int, kept: Collection[str]) -> None:
    """In every revision, since an undo or taking a page off brings an earlier one back."""
    query = "SELECT revision, accepted FROM revisions WHERE list = ? AND accepted != '{}'"
    for revision, accepted in db.execute(query, [number]).fetchall():
        left = json.dumps({key: reason for key, reason in json.loads(accepted).items() if key in kept})
        db.execute("UPDATE revisions SET accepted = ? WHERE list = ? AND revision = ?", [left, number, revision])
