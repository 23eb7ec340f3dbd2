"""Hold a player's own list back if it would replace one whose code they did not give.

It is worked out before each commit, since a list may find its player, or its rival, long after it came.
"""

import json

from checker.event.players.person_names import id_key, may_be_one_name, person_key
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import choose_counting_list, log_action
from checker.event.storage.store import Store
from checker.model import Player

_WITHOUT_CODE = "There is an earlier list for this player, whose code was not given."
_MOVED = """SELECT list, player FROM hand_ins JOIN lists ON number = list
            WHERE held_for NOT NULL AND coalesce(player, 0) != held_for"""
# The first list that would replace a rival: an earlier list of the same player, with another code or with none.
# A rival is ignored if a list with this code has replaced it already, or if it is itself held behind such a list.
_FIRST_TO_HOLD = """
    SELECT new.number, new.player
    FROM players JOIN lists AS new ON new.player = players.number JOIN hand_ins AS how ON how.list = new.number
    WHERE players.lists > 1 AND NOT (new.held OR new.withdrawn) AND new.rank = how.rank AND EXISTS (
        SELECT 1 FROM lists AS rival LEFT JOIN hand_ins AS theirs ON theirs.list = rival.number
        WHERE rival.player = new.player AND rival.rank < new.rank AND NOT (rival.withdrawn OR rival.late)
        AND theirs.receipt IS NOT how.receipt AND NOT EXISTS (
            SELECT 1 FROM hand_ins AS ours JOIN lists AS own ON own.number = ours.list
            WHERE ours.receipt = how.receipt AND own.player = new.player AND own.rank < new.rank AND NOT own.held
            AND (NOT own.withdrawn OR own.rank != ours.rank) AND (rival.held OR own.rank > rival.rank)
        )
    ) ORDER BY new.rank LIMIT 1
"""
_MAY_BE_THEIRS = """
    SELECT written_player, name_key, id_key FROM lists LEFT JOIN players ON players.number = lists.player
    WHERE NOT (withdrawn OR late) AND (lists.player IS NULL OR ?1 IS NULL)
    AND lists.number NOT IN (SELECT list FROM hand_ins WHERE receipt = ?2)
"""


def hold_second_lists(db: Connection, _: Store) -> None:
    """Hold each list that would replace a rival, and free those that moved to another player. Runs before a commit."""
    if not db.execute("SELECT 1 FROM hand_ins LIMIT 1").fetchone():
        return
    for number, player in db.execute(_MOVED).fetchall():
        _set(db, number, player, is_held=False)
    while row := db.execute(_FIRST_TO_HOLD).fetchone():
        _hold(db, row["number"], row["player"])


def hold_if_name_is_taken(db: Connection, new: StoredList, receipt: int) -> None:
    """Hold a list whose name or ID an earlier one has, unless the two are known to be different players'.

    Otherwise a player who mistyped their ID would be told that their second list counts.
    """
    name, player_id = person_key(new.written_player.name), id_key(new.written_player.id)
    for row in db.execute(_MAY_BE_THEIRS, [new.player, receipt]).fetchall():
        written = Player(**json.loads(row["written_player"]))
        names, ids = (person_key(written.name), row["name_key"]), (id_key(written.id), row["id_key"])
        if name in names or (player_id and player_id in ids):
            _hold(db, new.number, new.player)
            return


def hold_if_code_is_in_doubt(db: Connection, new: StoredList, earlier: list[StoredList], is_split: bool) -> None:
    """Hold a replacement that would get round what a judge did to the `earlier` lists with its code."""
    last = earlier[-1]
    if is_split or (last.player_name and not may_be_one_name(last.written_player.name, last.player_name)):
        _hold(db, new.number, new.player, "A list with this code went to a player of another name.")
    elif (last.held or last.withdrawn) and not any(stored.counts for stored in earlier):
        _hold(db, new.number, new.player, "The list that it replaces was held or withdrawn.")


def _hold(db: Connection, number: int, player: int | None, why: str = _WITHOUT_CODE) -> None:
    _set(db, number, player, is_held=True)
    log_action(db, "", f"{why} A judge decides whether this one counts.", number)


def _set(db: Connection, number: int, player: int | None, is_held: bool) -> None:
    db.execute("UPDATE lists SET held = ? WHERE number = ?", [is_held, number])
    db.execute("UPDATE hand_ins SET held_for = ? WHERE list = ?", [(player or 0) if is_held else None, number])
    choose_counting_list(db, player)
