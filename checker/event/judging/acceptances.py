"""What becomes of accepted findings when a list comes under other rules or another pool.

An acceptance is filed under its rule and its lines. Under other rules those may stand for quite another fault.
"""

import json
from collections.abc import Collection, Mapping

from checker.api import Checker
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import log_action
from checker.event.storage.revisions import load_revision
from checker.model import Deck, RulingKind, plural

_Said = tuple[str, str, str]  # a finding's rule, level and message


def keep_unchanged(
    db: Connection, stored: StoredList, before: Checker, after: Checker, *, keep_idle: bool = False
) -> int:
    """Keep only the decisions whose findings both checkers give word for word. Gives how many lapsed.

    With `keep_idle`, those that make no difference under either checker stay too.
    """
    query = "SELECT accepted FROM revisions WHERE list = ? AND revision = ?"
    keys = json.loads(db.execute(query, [stored.number, stored.revision]).fetchone()[0])
    kept: list[str] = []
    if keys and before.format.game.id == after.format.game.id:
        old, new = (
            _effects(checker, *load_revision(db, stored.number, stored.revision, checker.names))
            for checker in (before, after)
        )
        kept = [key for key in keys if new[key] == old[key] and (new[key] or keep_idle)]
    _keep_only(db, stored.number, kept)
    if lapsed := len(keys) - len(kept):
        summary = f"Dropped the decision on {plural(lapsed, 'finding')}, which changed or went."
        log_action(db, "", summary, stored.number)
    return lapsed


def _effects(checker: Checker, deck: Deck, accepted: Mapping[str, str]) -> dict[str, set[_Said]]:
    """For each key, the findings that it takes away or changes."""
    # A ruling on the same card would hide what the list's own decision does.
    checker = checker.with_rulings(own for own in checker.conditions.rulings if own.kind is RulingKind.MEANING)

    def said(without: str | None) -> set[_Said]:
        others = {key: reason for key, reason in accepted.items() if key != without}
        return {(item.rule, item.level, item.message) for item in checker.judge(deck, accepted=others).findings}

    with_all = said(None)
    return {key: said(key) - with_all for key in accepted}


def _keep_only(db: Connection, number: int, kept: Collection[str]) -> None:
    """In every revision, since an undo or taking a page off brings an earlier one back."""
    query = "SELECT revision, accepted FROM revisions WHERE list = ? AND accepted != '{}'"
    for revision, accepted in db.execute(query, [number]).fetchall():
        left = json.dumps({key: reason for key, reason in json.loads(accepted).items() if key in kept})
        db.execute("UPDATE revisions SET accepted = ? WHERE list = ? AND revision = ?", [left, number, revision])
