"""Who comes up in a random draw. The seed alone decides, so that anyone can repeat it."""

import hashlib
from collections.abc import Iterable

from checker.errors import EventError
from checker.event import entrants
from checker.event.database import Connection
from checker.event.entrants import DROPPED, Table

_CHECKED = "SELECT player FROM deck_checks"
_WAITING = "SELECT player FROM picks WHERE open"


def in_drawn_order(players: Iterable[int], seed: str) -> list[int]:
    return sorted(players, key=lambda number: _lot(f"{seed}:{number}"))


def players_drawn(db: Connection, condition: str, seed: str) -> list[int]:
    """All the players who meet the `condition` and can be drawn, in the order in which they come up."""
    taken = f"{_CHECKED} UNION {_WAITING}"
    left = _numbers(db, f"SELECT number FROM players WHERE number NOT IN ({taken}) AND NOT {DROPPED} AND {condition}")
    if not left:
        raise EventError("There is nobody left to draw: every player has been checked or picked, or has dropped.")
    return in_drawn_order(left, seed)


def tables_drawn(db: Connection, condition: str, seed: str) -> list[Table]:
    """The same for tables. Those with one player who was checked come last, and the top cut starts afresh."""
    waiting, checked = _numbers(db, _WAITING), _numbers(db, _CHECKED)
    since_cut = _numbers(db, f"SELECT player FROM ({entrants.CHECKS_SINCE_CUT})")

    def taken(table: Table) -> int:
        return len((waiting | (since_cut if table.top_cut else checked)).intersection(table.players))

    left = [table for table in _in_play(db, condition) if taken(table) < len(table.players)]
    if not left:
        raise EventError("There is no table left to draw: the players of each have been checked or picked.")
    return sorted(left, key=lambda table: (taken(table), _lot(f"{seed}:{table.round}:{table.number}")))


def _in_play(db: Connection, condition: str) -> list[Table]:
    """The latest tables at which nobody has dropped. While some have no result yet, it is only those."""
    if not db.execute("SELECT 1 FROM seats").fetchone():
        raise EventError("No pairings are known. Import the tournament's .tdf file once the round is paired.")
    dropped = _numbers(db, f"SELECT number FROM players WHERE {DROPPED}")
    tables = [table for table in entrants.tables(db, condition) if dropped.isdisjoint(table.players)]
    return [table for table in tables if table.open] or tables


def _numbers(db: Connection, query: str) -> set[int]:
    return {row[0] for row in db.execute(query)}


def _lot(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
