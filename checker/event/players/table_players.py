"""Which roster entry each row of a CSV or XLSX roster is, and each player whom a judge adds."""

from collections.abc import Iterable
from sqlite3 import Row

from checker.event.players import identities
from checker.event.players.identities import may_be, player_of
from checker.event.players.person_names import id_key, person_key
from checker.event.storage.database import Connection
from checker.model import Player

# With an ID's key as ?1 and a name's as ?2: the same ID, or the same name where either side has no ID.
SAME_PERSON = "id_key = ?1 OR (name_key = ?2 AND ?2 != '' AND (id_key IS NULL OR ?1 IS NULL))"


def merge(db: Connection, players: Iterable[Player]) -> tuple[dict[Player, int], list[str]]:
    """Update or make each player's entry. Gives their roster numbers, and warnings about who was taken for whom."""
    players = list(dict.fromkeys(players))
    numbers: dict[Player, int] = {}
    taken: set[int] = set()
    warnings = []
    # Rows that an entry spells just so go first, so that no sibling's row takes it from them.
    for player in sorted(players, key=lambda own: not _is_there(db, own)):
        former = [] if _is_there(db, player) else identities.formerly(db, player)
        if row := next((row for row in former if row["number"] not in taken), None):
            identities.take_over(db, row, player_of(row).over(player))
        elif row := entry_of(db, player, taken) or _in_tournament(db, player, taken):
            is_tied = identities.is_tied(db, row["number"])  # the tournament's file has the official details
            new = identities.take_over(db, row, player_of(row).over(player) if is_tied else player)
            if person_key(player.name) not in ("", person_key(new.name)):
                warnings.append(f"“{player}” of the file was taken to be “{new}” on the roster, whose name stays.")
        numbers[player] = row["number"] if row else identities.insert(db, player, registered=True)
        taken.add(numbers[player])
    return {player: numbers[player] for player in players}, warnings


def entry_of(db: Connection, player: Player, taken: set[int]) -> Row | None:
    """The entry with the player's ID or name that may be theirs. Other rows of the same file have `taken` some."""
    best_first = "id_key IS ?1 DESC, name_key = ?2 DESC, birth_year IS ?3 DESC, number"
    values = [id_key(player.id), person_key(player.name), player.birth_year]
    rows = db.execute(f"SELECT * FROM players WHERE {SAME_PERSON} ORDER BY {best_first}", values).fetchall()
    return next((row for row in rows if row["number"] not in taken and may_be(row, player)), None)


def _is_there(db: Connection, player: Player) -> bool:
    keys = [person_key(player.name), id_key(player.id)]
    return bool(db.execute("SELECT 1 FROM players WHERE name_key = ? AND id_key IS ?", keys).fetchone())


def _in_tournament(db: Connection, player: Player, taken: set[int]) -> Row | None:
    """The entry that the tournament's file has under the player's ID, unless their name may be another entry's."""
    query = "SELECT players.* FROM players JOIN file_players ON player = number WHERE ? IN (userid, id_key)"
    rows: list[Row] = db.execute(query, [id_key(player.id)]).fetchall()
    if len(rows) != 1 or rows[0]["number"] in taken:
        return None
    others = [own[0] for own in db.execute("SELECT name FROM players WHERE number != ?", [rows[0]["number"]])]
    return None if identities.is_anothers(player.name or "", rows[0]["name"], others) else rows[0]
