"""Who comes up in a random draw. The seed alone decides, so that anyone can repeat it."""

import hashlib
from collections.abc import Iterable

from checker.errors import EventError
from checker.event.storage.database import Connection
from checker.event.tournament import entrants
from checker.event.tournament.entrants import DROPPED, Table

_CHECKED = "SELECT player FROM deck_checks"
_WAITING = "SELECT player FROM picks WHERE open"


def in_drawn_order(players: Iterable[int], seed: str) -> list[int]:
    return sorted(players, key=lambda number: _lot(f"{seed}:{number}"))


def players_drawn(db: Connection, condition: str, seed: str, division: str | None) -> list[int]:
    """All the players who meet the `condition` and can be drawn, in the order in which they come up."""
    taken = f"{_CHECKED} UNION {_WAITING}"
    left = _numbers(db, f"SELECT number FROM players WHERE number NOT IN ({taken}) AND NOT {DROPPED} AND {condition}")
    if not left:
        player = _player_of(division)
        if not _numbers(db, f"SELECT number FROM players WHERE {condition}"):
            raise EventError(f"There is nobody to draw: the roster has no {player}.")
        raise EventError(f"There is nobody left to draw: every {player} has been checked or picked, or has dropped.")
    return in_drawn_order(left, seed)


def tables_drawn(db: Connection, condition: str, seed: str, division: str | None) -> list[Table]:
    """All the tables that can be drawn, in the order in which they come up.

    Those with one player who was checked come last, and in the top cut only checks since the cut count. While some
    tables have no result yet, only those are drawn.
    """
    waiting, checked = _numbers(db, _WAITING), _numbers(db, _CHECKED)
    since_cut = _numbers(db, f"SELECT player FROM ({entrants.CHECKS_SINCE_CUT})")

    def taken(table: Table) -> int:
        return len((waiting | (since_cut if table.top_cut else checked)).intersection(table.players))

    paired = _without_drops(db, condition, division)
    in_play = [table for table in paired if table.open] or paired
    left = [table for table in in_play if taken(table) < len(table.players)]
    if not left:
        which = "each" if len(in_play) == len(entrants.tables(db, condition)) else "each that is still in play"
        raise EventError(f"There is no table left to draw: the players of {which} have been checked or picked.")
    return sorted(left, key=lambda table: (taken(table), _lot(f"{seed}:{table.round}:{table.number}")))


def _without_drops(db: Connection, condition: str, division: str | None) -> list[Table]:
    """The latest tables at which nobody has dropped. Raises `EventError` if there is none."""
    if not db.execute("SELECT 1 FROM seats").fetchone():
        raise EventError("No pairings are known. Import the tournament's .tdf file once the round is paired.")
    dropped = _numbers(db, f"SELECT number FROM players WHERE {DROPPED}")
    if not (latest := entrants.tables(db, condition)):
        raise EventError(f"There is no table to draw: no {_player_of(division)} is at a table in the latest round.")
    if not (tables := [table for table in latest if dropped.isdisjoint(table.players)]):
        raise EventError("There is no table left to draw: a player of each has dropped.")
    return tables


def _player_of(division: str | None) -> str:
    return f"{division} player" if division else "player"


def _numbers(db: Connection, query: str) -> set[int]:
    return {row[0] for row in db.execute(query)}


def _lot(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
