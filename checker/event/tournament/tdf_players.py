"""Which roster entry each player of a .tdf file is. Once they have met, the file's `userid` is tied to that entry."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from sqlite3 import Row

from checker.event.players import attaching, identities
from checker.event.players.attaching import is_same_age
from checker.event.players.identities import may_be, name_fit, player_of, share_a_word
from checker.event.players.person_names import id_key, person_key, words_of
from checker.event.storage.database import Connection
from checker.event.storage.queries import BY_THE_PLAYER, find_lists, find_player, log_action
from checker.model import Player

_ENTRIES = """SELECT players.*, userid, file_players.name AS file_name
              FROM players LEFT JOIN file_players ON player = number ORDER BY number"""


def merge(db: Connection, players: Iterable[Player], judge: str) -> tuple[dict[Player, int], list[str]]:
    """Update or make each player's entry. Gives their roster numbers, and warnings about who was taken for whom."""
    players = list(dict.fromkeys(players))
    found = _Search(db, players).run()
    numbers, warnings = {}, []
    for player in players:
        if row := found.get(player):
            numbers[player] = row["number"]
            if warning := _take_over(db, row, player):
                warnings.append(warning)
                log_action(db, judge, warning)
        else:
            numbers[player] = identities.insert(db, player, registered=True)
    _tie(db, numbers)
    return numbers, warnings


class _Search:
    """Pairs players with entries, by the surest sign first. No entry is given twice."""

    def __init__(self, db: Connection, players: list[Player]) -> None:
        self._db, self._players = db, players
        self._ids = {id_key(player.id) for player in players}
        self._rows = {row["number"]: row for row in db.execute(_ENTRIES)}
        self._by: dict[tuple[str, str | None], list[Row]] = defaultdict(list)
        for row in self._rows.values():
            for column in ("userid", "id_key", "name_key"):
                if row[column]:
                    self._by[column, row[column]].append(row)
        self._by_word: dict[str, list[Player]] = defaultdict(list)
        for player in players:
            for word in words_of(player.name):
                self._by_word[word].append(player)
        self._found: dict[Player, Row] = {}
        self._taken: set[int] = set()
        self._strays: dict[Player, set[int]] = defaultdict(set)  # entries with their name and another's ID

    def run(self) -> dict[Player, Row]:
        self._give(lambda own: [row for row in self._tied(own) if _is_named(row, own)])
        self._give(lambda own: [row for row in self._tied(own) if not self._has_moved(row, own)])
        self._give(lambda own: [row for row in self._holders(own) if _is_named(row, own)])
        self._give(lambda own: self._free(self._rows[row["number"]] for row in self._formerly(own)))
        self._give(lambda own: [row for row in self._holders(own) if may_be(row, own)])
        self._give(self._only_claim)
        self._give(self._namesakes)
        return self._found

    def _give(self, candidates: Callable[[Player], list[Row]]) -> None:
        for player in self._players:
            if player not in self._found and (rows := candidates(player)):
                row = max(rows, key=lambda row: (row["birth_year"] == player.birth_year, -row["number"]))
                self._found[player] = row
                self._taken.add(row["number"])

    def _free(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if row["number"] not in self._taken]

    def _tied(self, player: Player) -> list[Row]:
        return self._free(self._by["userid", id_key(player.id)])

    def _holders(self, player: Player) -> list[Row]:
        rows = self._free(self._by["id_key", id_key(player.id)])
        return [row for row in rows if not self._is_stray(row, row["name"], player)]

    def _formerly(self, player: Player) -> list[Row]:
        """Those that a judge corrected before the file came, unless that made them another of its players."""
        return [row for row in identities.formerly(self._db, player) if not self._is_stray(row, row["name"], player)]

    def _only_claim(self, player: Player) -> list[Row]:
        """The one entry with their ID, or with their name and another's ID. Of two, either may be a sibling's."""
        rows = self._holders(player) + self._free(self._rows[number] for number in self._strays[player])
        return rows if len(rows) == 1 else []

    def _namesakes(self, player: Player) -> list[Row]:
        """Those with the same name, where either side has no ID or the file has given up the one that it had."""
        return [
            row
            for row in self._free(self._by["name_key", person_key(player.name)])
            if is_same_age(row, player)
            and (not (row["id_key"] and player.id) or (row["userid"] and row["userid"] not in self._ids))
        ]

    def _has_moved(self, row: Row, owner: Player) -> bool:
        """Whether the file now gives a tied entry's name another ID, as when the organiser mends swapped ones."""
        return self._is_stray(row, row["file_name"], owner, but=self._found)

    def _is_stray(self, row: Row, name: str, owner: Player, but: Container[Player] = ()) -> bool:
        """Whether an entry with the ID of `owner` has the name of another player, for whom it is then noted."""

        def fit(player: Player) -> tuple[int, bool]:
            return name_fit(name, player.name), is_same_age(row, player)

        if (own := fit(owner)) == (2, True):
            return False
        # Comparing names is slow, so it is done only for namesakes and kin.
        words = words_of(name) + words_of(owner.name)
        others = {other for word in words for other in self._by_word[word] if other not in but}
        better = {other: score for other in others if (score := fit(other)) > own and score[0]}
        if len(words_of(name)) == 1:  # many share a first name
            better = {other: score for other, score in better.items() if self._may_have_swapped(owner, other)}
        best = [other for other, score in better.items() if score == max(better.values())]
        if len(best) == 1 and is_same_age(row, best[0]):
            self._strays[best[0]].add(row["number"])
        return bool(better)

    def _may_have_swapped(self, owner: Player, other: Player) -> bool:
        are_kin = share_a_word(owner.name, other.name)
        return are_kin or any(name_fit(row["name"], owner.name) for row in self._by["id_key", id_key(other.id)])


def _is_named(row: Row, player: Player) -> bool:
    return person_key(player.name) in (row["name_key"], person_key(row["file_name"]))


def _take_over(db: Connection, row: Row, player: Player) -> str:
    """Update the entry. Gives a warning if the file newly disagrees with it, or else ""."""
    old, new = player_of(row), identities.take_over(db, row, player)
    is_new_in_file = (row["userid"], person_key(row["file_name"])) != (id_key(player.id), person_key(player.name))
    pairs = [(row["name_key"], person_key(player.name)), (row["id_key"], id_key(player.id))]
    if not is_new_in_file or not any(ours and theirs and ours != theirs for ours, theirs in pairs):
        return ""
    if person_key(new.name) != row["name_key"]:
        _doubt_lists(db, row["number"], is_stranger=not share_a_word(old.name, new.name))
    is_kept = (person_key(new.name), id_key(new.id)) != (person_key(player.name), id_key(player.id))
    outcome = "A judge's correction stays, so the entry is" if is_kept else "The entry is now"
    return f"“{old}” on the roster was taken to be “{player}” of the file. {outcome} “{new}”."


def _doubt_lists(db: Connection, number: int, is_stranger: bool) -> None:
    """Ask a judge about a renamed entry's lists, if they may be another player's or a stranger's with a wrong ID."""
    own = find_player(db, number)
    for stored in find_lists(db, "lists.player = ? AND NOT withdrawn", number):
        if stored.added_by == BY_THE_PLAYER:
            is_in_doubt = not attaching.is_beyond_doubt(db, stored, own)
        else:
            is_in_doubt = bool((attaching.names_another if is_stranger else attaching.others_named)(db, stored, own))
        if is_in_doubt:
            db.execute("UPDATE lists SET names_another = 1 WHERE number = ?", [stored.number])


def _tie(db: Connection, numbers: dict[Player, int]) -> None:
    ties = [(number, userid, own.name or "") for own, number in numbers.items() if (userid := id_key(own.id))]
    tied, userids = {tie[0] for tie in ties}, {tie[1] for tie in ties}
    for player, userid in db.execute("SELECT player, userid FROM file_players").fetchall():
        if player not in tied and userid in userids:
            db.execute("DELETE FROM file_players WHERE player = ?", [player])
    query = """INSERT INTO file_players (player, userid, name) VALUES (?, ?, ?)
               ON CONFLICT (player) DO UPDATE SET userid = excluded.userid, name = excluded.name"""
    db.executemany(query, ties)
