"""The protectors that players declare.

A declaration is made on one list, and goes with it to another player. It is about the cards, so a player's latest
holds for all their lists.
"""

from dataclasses import replace

from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import find_list, log_action
from checker.event.storage.revisions import judge_again, load_revision
from checker.event.storage.store import Store
from checker.model import listed
from checker.rules.protectors import PROTECTOR_KINDS, parse_protectors

# A list that is still to be read gets its player's protectors in the transaction that stores its reading.
_OUT_OF_DATE = """
    SELECT number, coalesce((
        SELECT declarations.protectors FROM lists AS own JOIN declarations ON declarations.list = own.number
        WHERE own.number = lists.number OR own.player = lists.player ORDER BY declarations.number DESC
    ), '') AS latest
    FROM lists WHERE revision > 0 AND protectors != latest
"""


def declare(db: Connection, store: Store, stored: StoredList, protectors: str, judge: str, reason: str | None) -> None:
    """Record a declaration, and judge its list by it."""
    db.execute("INSERT INTO declarations (list, protectors) VALUES (?, ?)", [stored.number, protectors])
    log_action(db, judge, f"Protectors: {in_words(protectors)}.", stored.number, reason)
    _apply(db, store, stored, protectors)


def carry_over(db: Connection, store: Store) -> None:
    """Give each list the latest declaration of its player, whichever way it came to be theirs."""
    if not db.execute("SELECT 1 FROM declarations LIMIT 1").fetchone():
        return
    for number, protectors in db.execute(_OUT_OF_DATE).fetchall():
        log_action(db, "", f"Protectors, as last declared for this list's player: {in_words(protectors)}.", number)
        _apply(db, store, find_list(db, number), protectors)


def in_words(protectors: str) -> str:
    """A declaration for people to read, such as "PSA slabs for 19 and CGC slabs for 1"."""
    parts = [
        " ".join(filter(None, [item.grader, PROTECTOR_KINDS[item.kind], f"for {item.count}" if item.count else ""]))
        for item in parse_protectors(protectors)
    ]
    return listed(parts) if parts else "not declared"


def _apply(db: Connection, store: Store, stored: StoredList, protectors: str) -> None:
    db.execute("UPDATE lists SET protectors = ? WHERE number = ?", [protectors, stored.number])
    checker, stored = store.checker, replace(stored, protectors=protectors)
    judge_again(db, checker, stored, *load_revision(db, stored.number, stored.revision, checker.names))
