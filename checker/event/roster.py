"""The players of an event."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Row

from checker.errors import EventError
from checker.event import attaching
from checker.event.attaching import id_key, person_key
from checker.event.database import Connection
from checker.event.records import RosterEntry, StoredList
from checker.event.roster_files import read_roster
from checker.event.store import Store, choose_counting_list, find_lists, log, required
from checker.intake.documents import Source, document_of
from checker.model import Player

_STATUS = "coalesce(lists.status, 'missing')"
_TWIN = """(EXISTS (SELECT 1 FROM players AS twin WHERE twin.id_key = players.id_key AND twin.number != players.number)
    OR EXISTS (SELECT 1 FROM players AS twin WHERE twin.name_key = players.name_key AND twin.number != players.number
               AND twin.name_key != '' AND (twin.id_key IS NULL OR players.id_key IS NULL)))"""
_CHECKED = "players.number IN (SELECT player FROM deck_checks)"
_FROM = "FROM players LEFT JOIN lists ON lists.number = players.list"
FILTERS = {
    "missing": "players.list IS NULL",
    "duplicated": f"(players.lists > 1 OR {_TWIN})",
    "review": f"{_STATUS} IN ('review', 'error', 'reading')",
    "illegal": f"{_STATUS} = 'illegal'",
    "legal": f"{_STATUS} = 'legal'",
    "deck-checked": _CHECKED,
}


class Roster:
    def __init__(self, store: Store) -> None:
        self._store = store

    def import_file(self, source: Source, judge: str = "") -> tuple[int, int]:
        """How many players were new, and how many were there already. Nobody is taken off."""
        players = read_roster(document_of(source), self._store.details.date.year)
        with self._store.writing() as db:
            before = _size(db)
            seen: set[int] = set()
            for player in dict.fromkeys(players):
                seen.add(_merge(db, player, seen))
            new = _size(db) - before
            log(db, judge, f"Imported a roster of {len(seen)} players.")
            attach_waiting(db)
        return new, len(seen) - new

    def add(self, player: Player, judge: str = "") -> int:
        """Their number. A player who is there already is not added again."""
        required(player.name or player.id, "the player's name or ID")
        with self._store.writing() as db:
            number = _merge(db, player, set())
            log(db, judge, f"Added the player {player}.")
            attach_waiting(db)
        return number

    def change(self, number: int, player: Player, judge: str = "") -> None:
        required(player.name or player.id, "the player's name or ID")
        old = self.get(number)
        with self._store.writing() as db:
            _update(db, number, player)
            log(db, judge, f"Changed the player {old.player} to {player}.")

    def remove(self, number: int, judge: str = "") -> None:
        """For an entry that was made twice, or a player who did not come."""
        entry = self.get(number)
        with self._store.writing() as db:
            for table in ("lists WHERE NOT withdrawn AND", "deck_checks WHERE", "penalties WHERE"):
                if db.execute(f"SELECT 1 FROM {table} player = ?", [number]).fetchone():
                    raise EventError("This player has a list, a deck check or a penalty. Move or withdraw lists first.")
            db.execute("UPDATE lists SET player = NULL WHERE player = ?", [number])
            db.execute("DELETE FROM picks WHERE player = ?", [number])
            db.execute("DELETE FROM players WHERE number = ?", [number])
            log(db, judge, f"Removed the player {entry.player}.")

    def search(self, text: str = "", show: str | None = None, limit: int = -1, offset: int = 0) -> list[RosterEntry]:
        """In order of name. `text` is part of a name or an ID, and `show` one of FILTERS."""
        condition, values = _condition(text, show)
        order = "ORDER BY players.name COLLATE NOCASE, players.number LIMIT ? OFFSET ?"
        with self._store.reading() as db:
            found = db.execute(f"SELECT players.number {_FROM} WHERE {condition} {order}", [*values, limit, offset])
            numbers = [row[0] for row in found]
        return self.several(numbers)

    def count(self, text: str = "", show: str | None = None) -> int:
        condition, values = _condition(text, show)
        with self._store.reading() as db:
            return int(db.execute(f"SELECT count(*) {_FROM} WHERE {condition}", values).fetchone()[0])

    def counts(self) -> dict[str, int]:
        """How many players there are in all, and under each filter."""
        sums = ", ".join(f"total({condition})" for condition in FILTERS.values())
        with self._store.reading() as db:
            row = db.execute(f"SELECT count(*), {sums} {_FROM}").fetchone()
        return dict(zip(["all", *FILTERS], map(int, row), strict=True))

    def labels(self) -> dict[int, str]:
        """Each player's name and ID by number, in order of name."""
        with self._store.reading() as db:
            rows = db.execute("SELECT number, name, player_id FROM players ORDER BY name COLLATE NOCASE").fetchall()
        names = Counter(row[1:] for row in rows)
        return {row[0]: str(Player(*row[1:])) + f" (#{row[0]})" * (names[row[1:]] > 1) for row in rows}

    def get(self, number: int) -> RosterEntry:
        for entry in self.several([number]):
            return entry
        raise EventError("That player is no longer on the roster.")

    def several(self, numbers: Iterable[int]) -> list[RosterEntry]:
        query = f"SELECT players.*, {_STATUS} AS status, {_TWIN} AS twin, {_CHECKED} AS checked {_FROM}"
        with self._store.reading() as db:
            rows = [db.execute(f"{query} WHERE players.number = ?", [number]).fetchone() for number in numbers]
        checker = self._store.checker
        return [
            RosterEntry(
                row["number"],
                Player(
                    row["name"] or None,
                    row["player_id"],
                    row["birth_year"],
                    checker.format.game.division(row["birth_year"], checker.date),
                ),
                row["status"],
                row["list"],
                row["lists"],
                bool(row["twin"]),
                bool(row["checked"]),
            )
            for row in rows
            if row
        ]

    def one(self, text: str) -> RosterEntry:
        """The player with this ID, this name, or this number after a #."""
        if text.startswith("#") and text[1:].isdecimal() and len(text) < 12:
            return self.get(int(text[1:]))
        found = self.search(text, limit=50)
        exact = [
            e for e in found if id_key(e.player.id) == id_key(text) or person_key(e.player.name) == person_key(text)
        ]
        if len(exact or found) == 1 and person_key(text):
            return (exact or found)[0]
        choices = "; ".join(f"#{entry.number} {entry.player}" for entry in (exact or found)[:8])
        raise EventError(f"{text!r} fits several players: {choices}." if found else f"No player fits {text!r}.")

    def likely_for(self, stored: StoredList, limit: int = 3) -> list[RosterEntry]:
        with self._store.reading() as db:
            numbers = attaching.likely(db, attaching.claimed_by(stored), limit)
        return self.several(numbers)


def attach_if_sure(db: Connection, lists: Sequence[StoredList]) -> None:
    """With no roster, a typed list that names its player puts them on it."""
    for stored in lists:
        if stored.player is not None:
            continue
        written = stored.written_player
        player = attaching.sure_match(db, attaching.claimed_by(stored), stored.from_picture and bool(str(written)))
        if player is None and str(written) and not stored.from_picture and _may_join(db, written):
            player = _insert(db, written, registered=False)
        if player is not None:
            db.execute("UPDATE lists SET player = ? WHERE number = ?", [player, stored.number])
            choose_counting_list(db, player)


def attach_waiting(db: Connection) -> None:
    waiting = "lists.player IS NULL AND NOT withdrawn AND status != 'reading'"
    # A list that a judge took from a player stays where the judge put it.
    attach_if_sure(db, find_lists(db, f"{waiting} AND lists.number NOT IN (SELECT list FROM log WHERE list NOT NULL)"))


def _may_join(db: Connection, written: Player) -> bool:
    if db.execute("SELECT 1 FROM players WHERE registered LIMIT 1").fetchone():
        return False
    rivals = (
        "SELECT 1 FROM players WHERE id_key = ?1 OR (name_key = ?2 AND ?2 != '' AND (id_key IS NULL OR ?1 IS NULL))"
    )
    return not db.execute(rivals, [id_key(written.id), person_key(written.name)]).fetchone()


def _merge(db: Connection, player: Player, taken: set[int]) -> int:
    """`taken` are the entries that other rows of the same file stand for."""
    own_id, name = id_key(player.id), person_key(player.name)
    rows: list[Row] = db.execute(
        """SELECT * FROM players WHERE id_key = ?1 OR (name_key = ?2 AND ?2 != '' AND (id_key IS NULL OR ?1 IS NULL))
           ORDER BY id_key IS ?1 DESC, name_key = ?2 DESC, birth_year IS ?3 DESC, number""",
        [own_id, name, player.birth_year],
    ).fetchall()
    row = next((row for row in rows if row["number"] not in taken), None)
    if row is None:
        return _insert(db, player, registered=True)
    _update(db, row["number"], player.over(Player(row["name"], row["player_id"], row["birth_year"])))
    return int(row["number"])


def _columns(player: Player) -> list[object]:
    return [player.name or "", player.id, player.birth_year, person_key(player.name), id_key(player.id)]


def _insert(db: Connection, player: Player, registered: bool) -> int:
    query = "INSERT INTO players (name, player_id, birth_year, name_key, id_key, registered) VALUES (?, ?, ?, ?, ?, ?)"
    return db.execute(query, [*_columns(player), registered]).lastrowid or 0


def _update(db: Connection, number: int, player: Player) -> None:
    columns = "name = ?, player_id = ?, birth_year = ?, name_key = ?, id_key = ?, registered = 1"
    db.execute(f"UPDATE players SET {columns} WHERE number = ?", [*_columns(player), number])


def _size(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM players").fetchone()[0])


def _condition(text: str, show: str | None) -> tuple[str, list[str]]:
    if show is not None and show not in FILTERS:
        raise EventError(f"The roster cannot show {show!r}. Choose from: {', '.join(FILTERS)}.")
    words = [word.lstrip("0") or word for word in person_key(text).split()]
    tests = ["instr(players.name_key || ' ' || coalesce(players.id_key, ''), ?)"] * len(words)
    return " AND ".join([FILTERS[show] if show else "1", *tests]), words
