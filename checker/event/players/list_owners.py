"""Give lists to their players without a judge, wherever `attaching` is sure."""

from collections.abc import Container, Sequence

from checker.event.players import attaching, table_players
from checker.event.players.identities import insert
from checker.event.players.person_names import id_key, person_key
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import (
    BY_THE_PLAYER,
    choose_counting_list,
    find_lists,
    find_player,
    read_details,
)
from checker.model import Player


def attach_if_sure(db: Connection, lists: Sequence[StoredList], settled: Container[int] = ()) -> None:
    """Give each list without a player to the one it surely names. With no roster, a typed list adds its player.

    A list that was given to a player before it was read is marked if it names somebody else. The `settled` players
    get only late lists, since another could take the place of the one that counts.
    """
    for stored in lists:
        if stored.player is not None:
            names_another = attaching.names_another(db, stored, find_player(db, stored.player))
            db.execute("UPDATE lists SET names_another = ? WHERE number = ?", [names_another, stored.number])
            continue
        written = stored.written_player
        player = attaching.sure_match(db, attaching.claimed_by(stored), stored.from_picture and bool(str(written)))
        if player is not None and stored.added_by == BY_THE_PLAYER:
            player = player if attaching.is_beyond_doubt(db, stored, find_player(db, player)) else None
        if player is None and str(written) and not stored.from_picture and _may_join(db, written):
            player = insert(db, written, registered=False)
        if player is not None and (stored.late or player not in settled):
            db.execute("UPDATE lists SET player = ? WHERE number = ?", [player, stored.number])
            choose_counting_list(db, player)


def attach_waiting(db: Connection) -> None:
    """Try again to find a player for the lists that have none, after the roster has grown."""
    waiting = "lists.player IS NULL AND NOT withdrawn AND status != 'reading'"
    # A list that a judge took from a player stays where the judge put it.
    placed = "SELECT list FROM log WHERE list NOT NULL AND summary LIKE 'Gave the list to %'"
    lists = find_lists(db, f"{waiting} AND lists.number NOT IN ({placed})")
    attach_if_sure(db, lists, settled=_with_locked_lists(db))


def _with_locked_lists(db: Connection) -> set[int]:
    query = "SELECT number FROM players WHERE list NOT NULL"
    return {row[0] for row in db.execute(query)} if read_details(db).locked_at else set()


def _may_join(db: Connection, written: Player) -> bool:
    """Whether a list may add its player: nobody was registered by a judge, and no entry could be the same person."""
    if db.execute("SELECT 1 FROM players WHERE registered LIMIT 1").fetchone():
        return False
    keys = [id_key(written.id), person_key(written.name)]
    return not db.execute(f"SELECT 1 FROM players WHERE {table_players.SAME_PERSON}", keys).fetchone()
