"""The players of an event."""

import json
from collections import Counter
from collections.abc import Iterable
from sqlite3 import Row

from checker.errors import EventError
from checker.event.players import attaching, contacts, identities, table_players
from checker.event.players.identities import insert, player_of
from checker.event.players.list_owners import attach_waiting
from checker.event.players.person_names import id_key, person_key
from checker.event.players.roster_files import preview_roster, read_roster_file
from checker.event.players.roster_filters import FILTERS, FROM, STATES, condition_for
from checker.event.records import RosterEntry, StoredList
from checker.event.storage.database import Connection
from checker.event.storage.guards import required
from checker.event.storage.queries import (
    bounded,
    choose_counting_list,
    find_player,
    log_action,
)
from checker.event.storage.store import Store
from checker.event.tournament import entrants, following, tdf_players
from checker.event.tournament.following import Imported
from checker.intake.documents import Source, document_of
from checker.lists.people.previews import ColumnChoice, Preview
from checker.model import Player

_FEWEST_DIGITS = 4  # of a part of an ID that names a player


class Roster:
    """`event.roster`. `number` is a roster number, as in `RosterEntry.number`. See `Event` for `judge`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def preview(self, source: Source, columns: ColumnChoice | None = None) -> Preview | None:
        """How `import_file` would read the file's columns; None for a .tdf file. Raises `InputError`."""
        return preview_roster(document_of(source), self._store.details.date.year, columns)

    def import_file(self, source: Source, judge: str = "", *, columns: ColumnChoice | None = None) -> tuple[int, int]:
        """Merge in a CSV, XLSX or .tdf file. Gives how many players were new, and how many were there already.

        A row with the ID of somebody else is added beside them, and both show as duplicated, unless a .tdf file says
        whose the ID is. What a judge corrected stays. `take_in` does the same, and also gives the warnings.
        """
        imported = self.take_in(source, judge, columns=columns)
        return imported.new, imported.known

    def take_in(
        self, source: Source, judge: str = "", *, columns: ColumnChoice | None = None, force: bool = False
    ) -> Imported:
        """Merge in a roster. A .tdf file also brings its tournament ID, drops, divisions, pairings and top cut.

        One that is older than the last brings only players, and one of another tournament is refused once play has
        begun. With `force`, the event follows either.
        """
        document, year = document_of(source), self._store.details.date.year
        listed, _, file = read_roster_file(document, year, columns)
        players = [player for player, _ in listed]
        with self._store.writing() as db:
            if file and not force:
                following.refuse_another_tournament(db, self._store, file)
            before = _size(db)
            numbers, warnings = tdf_players.merge(db, players, judge) if file else table_players.merge(db, players)
            for player, contact in listed:
                if player in numbers:
                    contacts.keep_for_player(db, numbers[player], contact)
            new = _size(db) - before
            log_action(db, judge, f"Imported a roster of {len(numbers)} players.")
            if file:
                warnings = following.follow(db, self._store, file, numbers, force) + warnings
            attach_waiting(db)
            return Imported(new, len(numbers) - new, following.summary(db) if file else "", tuple(warnings))

    def add(self, player: Player, judge: str = "") -> int:
        """Add a player, and give their number. One who is there already is updated, not added again.

        An ID that is there under another name, however like it, is refused: `change` renames a player.
        """
        required(player.name or player.id, "the player's name or ID")
        with self._store.writing() as db:
            name = person_key(player.name)
            if not any(not name or row["name_key"] in ("", name) for row in _holders(db, player)):
                _refuse_taken_id(db, player)
            if known := table_players.entry_of(db, player, set()):
                identities.correct(db, known, player.over(player_of(known)))
            number: int = known["number"] if known else insert(db, player, registered=True)
            log_action(db, judge, f"Added the player {player}.")
            attach_waiting(db)
        return number

    def change(self, number: int, player: Player, judge: str = "") -> None:
        """Replace an entry's name, ID and birth year with those of `player`. Another entry's ID is refused.

        No import undoes the change.
        """
        required(player.name or player.id, "the player's name or ID")
        with self._store.writing() as db:
            old = find_player(db, number)
            if id_key(player.id) != old["id_key"]:
                _refuse_taken_id(db, player)
            identities.correct(db, old, player)
            identities.pass_on_ties(db)
            log_action(db, judge, f"Changed the player {player_of(old)} to {player}.")

    def remove(self, number: int, judge: str = "") -> None:
        """Take a player off the roster, until `restore`. It is refused if they have a list, deck check or penalty.

        If they were on the roster twice, the other entry takes their place in the tournament.
        """
        with self._store.writing() as db:
            row = find_player(db, number)
            for table in ("lists WHERE NOT withdrawn AND", "deck_checks WHERE", "penalties WHERE"):
                if db.execute(f"SELECT 1 FROM {table} player = ?", [number]).fetchone():
                    raise EventError("This player has a list, a deck check or a penalty. Move or withdraw lists first.")
            lists = [own[0] for own in db.execute("SELECT number FROM lists WHERE player = ?", [number])]
            picks = [list(own) for own in db.execute("SELECT draw, open FROM picks WHERE player = ?", [number])]
            details = [row[column] for column in ("number", "name", "player_id", "birth_year", "registered")]
            values = [*details, json.dumps(lists), json.dumps(picks)]
            db.execute("INSERT INTO removed_players VALUES (?, ?, ?, ?, ?, ?, ?)", values)
            db.execute("UPDATE lists SET player = NULL, names_another = 0 WHERE player = ?", [number])
            db.execute("DELETE FROM picks WHERE player = ?", [number])
            db.execute("DELETE FROM players WHERE number = ?", [number])
            identities.note_removed_twin(db, row)
            identities.pass_on_ties(db)
            log_action(db, judge, f"Removed the player {player_of(row)}.")

    def removed(self) -> dict[int, Player]:
        """The players whom `restore` can put back, by number."""
        with self._store.reading() as db:
            return {
                row["number"]: player_of(row) for row in db.execute("SELECT * FROM removed_players ORDER BY number")
            }

    def restore(self, number: int, judge: str = "") -> None:
        """Put a removed player back, with their number, their withdrawn lists and their place in draws."""
        with self._store.writing() as db:
            if db.execute("SELECT 1 FROM players WHERE number = ?", [bounded(number)]).fetchone():
                return
            row = db.execute("SELECT * FROM removed_players WHERE number = ?", [bounded(number)]).fetchone()
            if not row:
                raise EventError("No such player was removed.")
            insert(db, player_of(row), row["registered"], number)
            lists = [(number, own) for own in json.loads(row["lists"])]
            db.executemany("UPDATE lists SET player = ? WHERE number = ? AND player IS NULL", lists)
            picks = [(number, *own) for own in json.loads(row["picks"])]
            db.executemany("INSERT INTO picks (player, draw, open) VALUES (?, ?, ?)", picks)
            db.execute("DELETE FROM removed_players WHERE number = ?", [number])
            identities.take_back_tie(db, number)
            choose_counting_list(db, number)
            log_action(db, judge, f"Restored the player {player_of(row)}.")
            attach_waiting(db)

    def search(
        self, text: str = "", show: str | None = None, limit: int = -1, offset: int = 0, *, division: str | None = None
    ) -> list[RosterEntry]:
        """The players who fit, in order of name. `limit` and `offset` give one page of them; a limit of -1 gives all.

        `text` is part of a name or an ID. `show` is missing, duplicated, review, illegal, legal, deck-checked, dropped
        or top-cut. A player who has dropped is not missing.
        """
        condition, values = condition_for(text, show)
        order = "ORDER BY plain_name(players.name), players.number LIMIT ? OFFSET ?"
        with self._store.reading() as db:
            condition += f" AND {entrants.in_division(db, self._store, division)}"
            rows = db.execute(f"SELECT players.number {FROM} WHERE {condition} {order}", [*values, limit, offset])
            numbers = [row[0] for row in rows]
        return self.several(numbers)

    def count(self, text: str = "", show: str | None = None, *, division: str | None = None) -> int:
        """How many players `search` would give."""
        condition, values = condition_for(text, show)
        with self._store.reading() as db:
            condition += f" AND {entrants.in_division(db, self._store, division)}"
            return int(db.execute(f"SELECT count(*) {FROM} WHERE {condition}", values).fetchone()[0])

    def counts(self, *, division: str | None = None) -> dict[str, int]:
        """How many players there are under "all", and under each value that `search` takes for `show`."""
        sums = ", ".join(f"total({condition})" for condition in FILTERS.values())
        with self._store.reading() as db:
            condition = entrants.in_division(db, self._store, division)
            row = db.execute(f"SELECT count(*), {sums} {FROM} WHERE {condition}").fetchone()
        return dict(zip(["all", *FILTERS], map(int, row), strict=True))

    def labels(self) -> dict[int, str]:
        """Each player's name and ID by number, in order of name. Equal labels also get the number."""
        with self._store.reading() as db:
            rows = db.execute("SELECT number, name, player_id FROM players ORDER BY plain_name(name)").fetchall()
        players = {number: Player(name, player_id) for number, name, player_id in rows}
        copies = Counter(players.values())
        return {n: f"{player} (#{n})" if copies[player] > 1 else str(player) for n, player in players.items()}

    def get(self, number: int) -> RosterEntry:
        """One entry. Raises `EventError` if it has been removed."""
        entries = self.several([number])
        if not entries:
            raise EventError("That player is no longer on the roster.")
        return entries[0]

    def several(self, numbers: Iterable[int]) -> list[RosterEntry]:
        """These entries, in the order given. Any that have been removed are left out."""
        query = f"SELECT players.*, {STATES} {FROM} WHERE players.number = ?"
        with self._store.reading() as db:
            rows = [db.execute(query, [bounded(number)]).fetchone() for number in numbers]
        checker = self._store.checker

        def entry(row: Row) -> RosterEntry:
            division = entrants.division_of(checker, row["file_division"], row["birth_year"])
            player = Player(row["name"] or None, row["player_id"], row["birth_year"], division)
            listed = row["status"], row["list"], row["lists"], bool(row["twin"])
            checked = bool(row["deck_check"]), row["list_status"], row["deck_check"]
            standing = bool(row["dropped"]), row["table_number"], bool(row["top_cut"])
            return RosterEntry(row["number"], player, *listed, *checked, *standing)

        return [entry(row) for row in rows if row]

    def one(self, text: str) -> RosterEntry:
        """The one player with this ID, this name, or this number after a #. Raises `EventError` for none or several.

        A part of a name will do, and so will four or more digits of an ID.
        """
        if text.startswith("#") and text[1:].isdecimal() and len(text) < 12:
            if not (entries := self.several([int(text[1:])])):
                raise EventError(f"The roster has no player {text}.")
            return entries[0]
        name, fitting = person_key(text), self.search(text, limit=50)
        exact = [e for e in fitting if id_key(e.player.id) == id_key(text) or person_key(e.player.name) == name]
        if not exact and text.isdecimal() and len(text) < _FEWEST_DIGITS:  # it may be in anybody's ID by chance
            raise EventError(f'No player has the ID {text}. For a number on the roster, write "#{text}".')
        fitting = exact or fitting
        if len(fitting) == 1 and name:
            return fitting[0]
        if fitting:
            raise EventError(f"{text!r} fits several players: {_choices(fitting[:8])}.")
        with self._store.reading() as db:
            near = attaching.likely(db, Player(id=text) if text.isdecimal() else Player(text), 3)
        raise EventError(f"No player fits {text!r}." + (f" Nearest: {_choices(self.several(near))}." if near else ""))

    def one_removed(self, text: str) -> int:
        """The number of the one removed player with this ID, this whole name, or this number after a #."""
        removed = self.removed()
        fitting = [
            number
            for number, player in removed.items()
            if text.casefold() in (f"#{number}", (player.id or "").casefold())
            or person_key(text) == person_key(player.name) != ""
        ]
        if len(fitting) != 1:
            choices = "; ".join(f"#{number} {removed[number]}" for number in fitting or removed) or "nobody"
            raise EventError(f"{text!r} is not the number, ID or whole name of one removed player. Removed: {choices}.")
        return fitting[0]

    def likely_for(self, stored: StoredList, limit: int = 3) -> list[RosterEntry]:
        """Up to `limit` players whose list this may be, the likeliest first.

        For a list that `names_another`, they are the players other than the one who has it.
        """
        with self._store.reading() as db:
            numbers = attaching.likely(db, attaching.claimed_by(stored), limit + 1)
            own = db.execute("SELECT * FROM players WHERE number = ?", [stored.player]).fetchone()
            if own and stored.names_another:
                numbers = [n for n in attaching.others_named(db, stored, own) + numbers if n != stored.player]
        return self.several(list(dict.fromkeys(numbers))[:limit])


def _holders(db: Connection, player: Player) -> list[Row]:
    return db.execute("SELECT * FROM players WHERE id_key = ?", [id_key(player.id)]).fetchall()


def _refuse_taken_id(db: Connection, player: Player) -> None:
    if holders := _holders(db, player):
        holder = holders[0]["name"] or "Another player"
        raise EventError(f"{holder} has the Player ID {player.id} already. Check the ID, or change that player first.")


def _size(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM players").fetchone()[0])


def _choices(entries: list[RosterEntry]) -> str:
    return "; ".join(f"#{entry.number} {entry.player}" for entry in entries)
