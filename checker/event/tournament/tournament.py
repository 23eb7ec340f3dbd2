"""Drops, tables and the top cut."""

from collections.abc import Iterable
from dataclasses import dataclass

from checker.event.players.roster import Roster
from checker.event.records import RosterEntry
from checker.event.storage.queries import bounded, find_player, log_action
from checker.event.storage.store import Store
from checker.event.tournament import entrants, following
from checker.event.tournament.entrants import Seat, Table
from checker.event.tournament.tdf import read_tournament
from checker.intake.documents import Source

# Published pairings and standings would put a name to a table or to a place in the cut.
PURGE_STEPS: tuple[str, ...] = (
    "DELETE FROM seats",
    "DELETE FROM tournament_file",
    "DELETE FROM file_players",
    "DELETE FROM corrected_details",
    "DELETE FROM former_details",
    "UPDATE entrants SET division = NULL, top_cut = 0, file_top_cut = 0, cut_round = NULL, checks_before_cut = 0",
)


@dataclass(frozen=True)
class CutEntry:
    """A player of the top cut. `deck_check` is the verdict of their latest check since the cut, if they had one."""

    entry: RosterEntry
    deck_check: str | None


class Tournament:
    """`event.tournament`. `event.roster.take_in` imports its file. See `Event` for `player` and `judge`.

    What a judge sets here holds through later imports, until a file says something new about that player.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def divisions(self) -> list[str]:
        """The names of the game's divisions, which may be none."""
        return list(self._store.checker.format.game.divisions)

    def summary(self) -> str:
        """The latest round, the drops and the cut in words; "" while nothing is known of them."""
        with self._store.reading() as db:
            return following.summary(db)

    def imported_at(self) -> str | None:
        """When the tournament's file was last taken in."""
        with self._store.reading() as db:
            return next((row[0] for row in db.execute("SELECT imported_at FROM tournament_file")), None)

    def doubts(self, source: Source) -> list[str]:
        """Why this .tdf file may be the wrong one, to ask before an import. Raises `InputError` if it is unreadable."""
        file = read_tournament(source)
        with self._store.reading() as db:
            return following.doubts(db, self._store, file)

    def drop(self, players: Iterable[int], judge: str = "", dropped: bool = True) -> None:
        """Say that these players have left the tournament, or with `dropped` false that they play on."""
        with self._store.writing() as db:
            for player in players:
                find_player(db, player)
                if entrants.mark(db, player, "dropped", dropped):
                    log_action(db, judge, f"{'Dropped' if dropped else 'Took back the drop of'} player #{player}.")

    def set_top_cut(self, players: Iterable[int], judge: str = "", in_cut: bool = True) -> None:
        """Put these players in the top cut, or with `in_cut` false take them out. Others stay as they are."""
        with self._store.writing() as db:
            for player in players:
                find_player(db, player)
                if entrants.mark(db, player, "top_cut", in_cut):
                    did = f"Put player #{player} in" if in_cut else f"Took player #{player} out of"
                    log_action(db, judge, f"{did} the top cut.")

    def top_cut(self, division: str | None = None) -> list[CutEntry]:
        """The top cut's worklist, by division and name."""
        with self._store.reading() as db:
            rows = db.execute(f"{entrants.CHECKS_SINCE_CUT} ORDER BY turn")
            verdicts = {row["player"]: row["verdict"] for row in rows}
        order = [*self.divisions, None]
        entries = Roster(self._store).search(show="top-cut", division=division)
        entries.sort(key=lambda entry: order.index(entry.player.division))
        return [CutEntry(entry, verdicts.get(entry.number)) for entry in entries]

    def seat(self, player: int, round: int | None = None) -> Seat | None:
        """Where the player sits in a round, by default their pod's latest; None if they are not paired in it."""
        with self._store.reading() as db:
            return entrants.seat(db, bounded(player), None if round is None else bounded(round))

    def tables(self, round: int | None = None, division: str | None = None) -> list[Table]:
        """The pairings of a round, by default of each pod's latest. A `division` needs one of its players there."""
        with self._store.reading() as db:
            condition = entrants.in_division(db, self._store, division)
            return entrants.tables(db, condition, None if round is None else bounded(round))
