"""What keeps a roster entry the same person while its name or ID changes."""

from dataclasses import replace
from sqlite3 import Row

from checker.event.players.attaching import is_same_age
from checker.event.players.person_names import id_key, may_be_one_name, person_key, words_of
from checker.event.storage.database import Connection
from checker.event.tournament import entrants
from checker.model import Player

_DETAILS = ("name", "id", "birth_year")
_GENERATIONS = frozenset(("jr", "sr", "junior", "senior", "ii", "iii"))
_UNTIED = "SELECT * FROM players WHERE number NOT IN (SELECT player FROM file_players)"


def player_of(row: Row) -> Player:
    return Player(row["name"] or None, row["player_id"], row["birth_year"])


def columns_of(player: Player) -> list[object]:
    return [player.name or "", player.id, player.birth_year, person_key(player.name), id_key(player.id)]


def insert(db: Connection, player: Player, registered: bool, number: int | None = None) -> int:
    columns = "name, player_id, birth_year, name_key, id_key, registered, number"
    values = [*columns_of(player), registered, number]
    return db.execute(f"INSERT INTO players ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0


def correct(db: Connection, row: Row, player: Player) -> None:
    """Replace an entry's details with a judge's. No import changes those that this changes."""
    old = player_of(row)
    changed = [own for own in _DETAILS if getattr(player, own) and getattr(player, own) != getattr(old, own)]
    db.executemany("INSERT OR IGNORE INTO corrected_details VALUES (?, ?)", [(row["number"], own) for own in changed])
    _update(db, row, player)


def take_over(db: Connection, row: Row, player: Player) -> Player:
    """Give an entry a file's details, but for those that a judge corrected. Gives what it has then."""
    old = player_of(row)
    corrected = db.execute("SELECT detail FROM corrected_details WHERE player = ?", [row["number"]])
    new = replace(player, **{detail: getattr(old, detail) for (detail,) in corrected}).over(old).over(player)
    _update(db, row, new)
    return new


def may_be(row: Row, player: Player) -> bool:
    """Whether an entry with the player's ID or name is theirs. An ID may be mistyped, or be a sibling's."""
    if not row["name_key"] or person_key(player.name) in ("", row["name_key"]):
        return is_same_age(row, player) or row["id_key"] == id_key(player.id) is not None  # or a parent of that name
    generations = [_GENERATIONS.intersection(words_of(name)) for name in (row["name"], player.name)]
    return may_be_one_name(row["name"], player.name) and is_same_age(row, player) and generations[0] == generations[1]


def name_fit(name: str | None, other: str | None) -> int:
    """2 for the same name, 1 for what may be the same, and otherwise 0."""
    return 2 if person_key(name) == person_key(other) != "" else int(may_be_one_name(name, other))


def share_a_word(name: str | None, other: str | None) -> bool:
    return not set(words_of(name)).isdisjoint(words_of(other))


def is_anothers(name: str, own: str, others: list[str]) -> bool:
    """Whether the name fits one of the `others` better than `own`. A single word is compared only with relatives."""
    fit, is_whole = name_fit(name, own), len(words_of(name)) > 1
    return any(name_fit(name, other) > fit for other in others if is_whole or share_a_word(own, other))


def formerly(db: Connection, player: Player) -> list[Row]:
    """The entries that once had just this name and ID, unless nothing is left of either."""
    query = """SELECT players.* FROM former_details AS former JOIN players ON number = player
               WHERE former.name_key = ? AND former.id_key = ? ORDER BY number"""
    rows = db.execute(query, [person_key(player.name), id_key(player.id) or ""])
    kept = [row for row in rows if row["id_key"] == id_key(player.id) or share_a_word(row["name"], player.name)]
    return [row for row in kept if player.id or is_same_age(row, player)]


def is_tied(db: Connection, number: int) -> bool:
    """Whether the tournament's file has this entry."""
    return bool(db.execute("SELECT 1 FROM file_players WHERE player = ?", [number]).fetchone())


def pass_on_ties(db: Connection) -> None:
    """Where a judge has removed the file's entry of two twins, make the other one the file's player."""
    query = "SELECT file_players.*, birth_year FROM file_players JOIN removed_players ON number = player"
    for tie in db.execute(query).fetchall():
        by_id = db.execute(f"{_UNTIED} AND id_key = ?", [tie["userid"]]).fetchall()
        others = [row[0] for row in db.execute("SELECT name FROM file_players WHERE player != ?", [tie["player"]])]
        by_name = db.execute(f"{_UNTIED} AND name_key = ? AND name_key != ''", [person_key(tie["name"])]).fetchall()
        by_name = [row for row in by_name if is_same_age(row, Player(birth_year=tie["birth_year"]))]
        heirs = [row for row in by_id if not is_anothers(row["name"], tie["name"], others)] or by_name
        if len(heirs) == 1:
            _pass(db, tie["player"], heirs[0]["number"], tie["player"])


def note_removed_twin(db: Connection, removed: Row) -> None:
    """Let the file's entry of the same name answer to a removed entry's ID, so that no roster brings that one back."""
    query = "SELECT players.* FROM players JOIN file_players ON player = number WHERE name_key = ? AND name_key != ''"
    twins = [row for row in db.execute(query, [removed["name_key"]]) if is_same_age(row, player_of(removed))]
    if len(twins) == 1 and not is_tied(db, removed["number"]):
        _note_former(db, twins[0]["number"], removed)


def take_back_tie(db: Connection, number: int) -> None:
    """Undo `pass_on_ties` for a player who is restored."""
    if tie := db.execute("SELECT player FROM file_players WHERE passed_from = ?", [number]).fetchone():
        _pass(db, tie["player"], number, None)


def _pass(db: Connection, source: int, target: int, passed_from: int | None) -> None:
    db.execute("UPDATE file_players SET player = ?, passed_from = ? WHERE player = ?", [target, passed_from, source])
    entrants.pass_standing(db, source, target)


def _note_former(db: Connection, number: int, former: Row) -> None:
    values = [number, former["name_key"], former["id_key"] or ""]
    db.execute("INSERT OR IGNORE INTO former_details VALUES (?, ?, ?)", values)


def _update(db: Connection, row: Row, player: Player) -> None:
    if (person_key(player.name), id_key(player.id)) != (row["name_key"], row["id_key"]):
        _note_former(db, row["number"], row)
    columns = "name = ?, player_id = ?, birth_year = ?, name_key = ?, id_key = ?, registered = 1"
    db.execute(f"UPDATE players SET {columns} WHERE number = ?", [*columns_of(player), row["number"]])
