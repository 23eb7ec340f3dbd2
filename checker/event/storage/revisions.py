"""A list's revisions and its latest result."""

import json
from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Row
from typing import Any

from checker.api import Checker
from checker.event.pools import pool_decks
from checker.event.records import StoredList
from checker.event.storage.database import Connection, now
from checker.event.storage.queries import (
    originals,
)
from checker.event.storage.stored_decks import from_blob, packed, unpacked
from checker.matching.card_names import CardNames
from checker.model import Deck, Failure, Level, Report, RuleId
from checker.output import to_dict
from checker.rules import InPool

# Urgency orders the review queue: the higher, the likelier that the list is illegal. These are for findings at the
# level "review". One of any other rule gets _URGENCY_OF_A_FAULT.
_URGENCY = {
    RuleId.UNREADABLE: 0,
    RuleId.RETAKE: 0,
    RuleId.SEVERAL_SHEETS: 0,
    RuleId.AMBIGUOUS_CARD: 1,
    RuleId.STALE_CATALOGUE: 2,
    RuleId.UNKNOWN_CARD: 3,
}
_URGENCY_OF_A_FAULT, _URGENCY_OF_AN_ERROR, _URGENCY_IF_ILLEGAL = 5, 4, 10


def checker_of(checker: Checker, stored: StoredList) -> Checker:
    """The event's `checker`, with what holds for this list's player alone."""
    return with_pool(checker, stored.pool).with_protectors(stored.protectors)


def with_pool(checker: Checker, pool: str) -> Checker:
    """The checker with a stored pool, if there is one and the format is played from it."""
    if not pool or not checker.format.rule(InPool):
        return checker
    return checker.with_pool(pool_decks.to_judge_by(pool, checker.names))


def judged(checker: Checker, stored: StoredList, deck: Deck, accepted: Mapping[str, str]) -> Report:
    """The report on a stored list's deck, with its player's protectors and pool."""
    return checker_of(checker, stored).judge(deck, stored.source, accepted=accepted)


def save_result(db: Connection, stored: StoredList, result: Report | Failure) -> None:
    """Store the list's latest result, and with it its status and its place in the review queue.

    A list that was marked as seen stays so only if its cards and findings are the same.
    """
    result = replace(result, source=stored.source, member=stored.member, page=stored.page, row=stored.row)
    content = to_dict(result)
    query = "SELECT result FROM lists JOIN results ON list = number WHERE number = ? AND seen_by NOT NULL"
    if (old := db.execute(query, [stored.number]).fetchone()) and _outcome(unpacked(old[0])) != _outcome(content):
        db.execute("UPDATE lists SET seen_by = NULL WHERE number = ?", [stored.number])
    db.execute("REPLACE INTO results VALUES (?, ?)", [stored.number, packed(content)])
    values = [str(result.verdict), _urgency(result), stored.number]
    db.execute("UPDATE lists SET status = ?, urgency = ? WHERE number = ?", values)


def judge_again(db: Connection, checker: Checker, stored: StoredList, deck: Deck, accepted: Mapping[str, str]) -> None:
    """Save the result after a judge's change. A list that waits for a new page to be read goes on waiting."""
    if stored.status != "reading":
        save_result(db, stored, judged(checker, stored, deck, accepted))


def add_revision(
    db: Connection,
    stored: StoredList,
    kind: str,
    judge: str,
    summary: str,
    deck: bytes,
    accepted: Mapping[str, str],
    reason: str | None = None,
    as_read: bytes | None = None,
) -> None:
    """Store the list's next revision. `deck` and `as_read` come from `to_blob`; schema.sql explains the columns."""
    values = [stored.number, stored.revision + 1, kind, now(), judge, summary, reason, deck, as_read]
    db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [*values, json.dumps(accepted)])
    db.execute("UPDATE lists SET revision = revision + 1 WHERE number = ?", [stored.number])


def load_revision(db: Connection, number: int, revision: int, names: CardNames) -> tuple[Deck, dict[str, str]]:
    """The deck, and the findings that were accepted."""
    query = "SELECT deck, accepted FROM revisions WHERE list = ? AND revision = ?"
    blob, accepted = db.execute(query, [number, revision]).fetchone()
    return from_blob(blob, [document.data for document in originals(db, number)], names), json.loads(accepted)


def _outcome(result: dict[str, Any]) -> list[list[object]]:
    """A result's cards and findings, without what differs from one reading of a picture to the next."""
    card = ("count", "name", "set", "number", "rarity", "language", "zone", "sure")
    entries = [[entry.get(key) for key in card] for entry in result.get("entries", ())]
    return entries + [[item["rule"], item["level"], item["message"]] for item in result.get("findings", ())]


def _urgency(result: Report | Failure) -> int:
    if isinstance(result, Failure):
        return _URGENCY_OF_AN_ERROR
    if any(finding.level is Level.ILLEGAL for finding in result.findings):
        return _URGENCY_IF_ILLEGAL
    doubts = [finding.rule for finding in result.findings if finding.level is Level.REVIEW]
    return max((_URGENCY.get(rule, _URGENCY_OF_A_FAULT) for rule in doubts), default=0)


def standing_revisions(db: Connection, number: int) -> list[Row]:
    """The revisions that have not been taken back, without their decks."""
    standing: list[Row] = []
    query = "SELECT list, revision, kind, judge, reason FROM revisions WHERE list = ? ORDER BY revision"
    for row in db.execute(query, [number]):
        standing = standing[:-1] if row["kind"] == "undo" else [*standing, row]
    return standing
