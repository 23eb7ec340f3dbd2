"""Where each player stands in the tournament, as the roster, the draws and the import all need it."""

from dataclasses import dataclass
from typing import Literal

from card_db.names import name_key
from checker.api import Checker
from checker.errors import EventError
from checker.event.storage.database import Connection
from checker.event.storage.store import Store

# Parts of a query on players.
DROPPED = "players.number IN (SELECT player FROM entrants WHERE dropped)"
TOP_CUT = "players.number IN (SELECT player FROM entrants WHERE top_cut)"
TABLE = "(SELECT table_number FROM seats WHERE player = players.number AND latest)"
FILE_DIVISION = "(SELECT division FROM entrants WHERE player = players.number)"

# A check counts as made since the cut if it bears a round of the cut, whenever it was recorded. It also counts if it
# was recorded after the cut was known, with no round or the last Swiss one, unless its table was drawn in that round.
CHECKS_SINCE_CUT = """
    SELECT deck_checks.* FROM deck_checks JOIN entrants USING (player) WHERE top_cut
    AND (round >= cut_round OR (turn > checks_before_cut AND coalesce(round >= cut_round - 1, 1) AND NOT EXISTS (
        SELECT 1 FROM picks JOIN draws ON draws.number = picks.draw, json_each(draws.tables)
        WHERE picks.player = deck_checks.player AND closed_by = turn AND NOT json_extract(value, '$.top_cut')
        AND json_extract(value, '$.round') = round
        AND picks.player IN (json_extract(value, '$.players[0]'), json_extract(value, '$.players[1]'))
    )))
"""


@dataclass(frozen=True)
class Seat:
    """Where a player sits in a round. `opponent` is a roster number. A bye has no table."""

    round: int
    table: int | None
    opponent: int | None

    def __str__(self) -> str:
        return f"Round {self.round}, {f'table {self.table}' if self.table else 'no table' if self.opponent else 'bye'}"


@dataclass(frozen=True)
class Table:
    """One match, with the roster numbers of its players. It is `open` until the file has its result."""

    round: int
    number: int
    players: tuple[int, ...]
    top_cut: bool = False
    open: bool = False

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


def division_of(checker: Checker, in_file: str | None, birth_year: int | None) -> str | None:
    """A player's division. That of the tournament's file wins over the year of birth."""
    game = checker.format.game
    return in_file if in_file in game.divisions else game.division(birth_year, checker.date)


def division_called(checker: Checker, written: str) -> str:
    """The game's own name for a division, given in any case and with or without a final s."""
    names = list(checker.format.game.divisions)
    for name in names:
        if name_key(name).removesuffix("s") == name_key(written).removesuffix("s"):
            return name
    choices = f"Choose from: {', '.join(names)}." if names else f"{checker.format.name} has no divisions."
    raise EventError(f"There is no division {written!r}. {choices}")


def in_division(db: Connection, store: Store, division: str | None) -> str:
    """A condition on players that holds for those of the division, or with None for all. It works only on `db`."""
    if not division:
        return "1"
    checker = store.checker
    wanted = division_called(checker, division)
    db.create_function("in_division", 2, lambda in_file, born: division_of(checker, in_file, born) == wanted)
    return f"in_division({FILE_DIVISION}, players.birth_year)"


def tables(db: Connection, condition: str, round_number: int | None = None) -> list[Table]:
    """The tables of a round, by default of each pod's latest, at which a player meets the `condition`."""
    query = f"""SELECT * FROM seats WHERE table_number NOT NULL AND player < opponent
                AND (round = ?1 OR (?1 IS NULL AND latest))
                AND (SELECT count(*) FROM players WHERE number IN (player, opponent)) = 2
                AND EXISTS (SELECT 1 FROM players WHERE number IN (player, opponent) AND {condition})
                ORDER BY table_number, round, player"""
    return [
        Table(
            own["round"],
            own["table_number"],
            (own["player"], own["opponent"]),
            *map(bool, (own["top_cut"], own["open"])),
        )
        for own in db.execute(query, [round_number])
    ]


def seat(db: Connection, player: int, round_number: int | None = None) -> Seat | None:
    """Where a player sits in a round, by default in their pod's latest."""
    query = """SELECT round, table_number, opponent FROM seats
               WHERE player = ?1 AND (round = ?2 OR (?2 IS NULL AND latest))"""
    return next((Seat(*row) for row in db.execute(query, [player, round_number])), None)


def pass_standing(db: Connection, source: int, target: int) -> None:
    """Give one entry's seats, division, drop and place in the cut to another, who is the same player."""
    for column in ("player", "opponent"):
        db.execute(f"UPDATE seats SET {column} = ? WHERE {column} = ?", [target, source])
    by_hand = db.execute("SELECT dropped, top_cut FROM entrants WHERE player = ?", [target]).fetchone()
    db.execute("UPDATE OR REPLACE entrants SET player = ? WHERE player = ?", [target, source])
    if by_hand:
        query = "UPDATE entrants SET dropped = max(dropped, ?), top_cut = max(top_cut, ?) WHERE player = ?"
        db.execute(query, [*by_hand, target])


def last_check_number(db: Connection) -> int:
    """The highest number that a deck check has had, though it was corrected or taken back since; 0 for none."""
    numbers = "SELECT number FROM deck_checks UNION ALL SELECT number FROM former_checks"
    return int(db.execute(f"SELECT coalesce(max(number), 0) FROM ({numbers})").fetchone()[0])


def mark(db: Connection, player: int, column: Literal["dropped", "top_cut"], holds: bool) -> bool:
    """Set a player's drop or their place in the cut. Gives whether that changed anything."""
    db.execute("INSERT OR IGNORE INTO entrants (player) VALUES (?)", [player])
    query = f"UPDATE entrants SET {column} = ?1 WHERE player = ?2 AND {column} != ?1"
    changed = db.execute(query, [holds, player]).rowcount > 0
    if changed and column == "top_cut":
        db.execute("UPDATE entrants SET checks_before_cut = ? WHERE player = ?", [last_check_number(db), player])
    return changed
