"""Take a .tdf file into an event, round after round: its ID, drops, divisions, pairings and top cut."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from sqlite3 import Row

from checker.errors import EventError
from checker.event.players.identities import name_fit, player_of, share_a_word
from checker.event.players.person_names import id_key
from checker.event.storage.database import Connection, now
from checker.event.storage.queries import read_details
from checker.event.storage.store import Store
from checker.event.tournament import entrants
from checker.event.tournament.tdf import TournamentFile
from checker.model import Player
from checker.output import listed, plural

NAMES_SHOWN = 5
_OLDER = "The file is older than the one imported before: it has fewer rounds or results, or earlier pairings."


@dataclass(frozen=True)
class Imported:
    """What an import did. `summary` says where the tournament stands after a .tdf file. Show the `warnings`."""

    new: int
    known: int
    summary: str = ""
    warnings: tuple[str, ...] = ()


def doubts(db: Connection, store: Store, file: TournamentFile) -> list[str]:
    """Why this may be the wrong file. For the tournament that the event follows already, only its age is a doubt."""
    followed = _followed(db)
    if followed and _is_same(followed, file):
        return [_OLDER] if _is_older(followed, file) else []
    own_id = read_details(db).tournament_id or (followed["id"] if followed else None)
    found = [*file.misfits(store.checker), *_other_id(file, own_id)]
    return found or (["The file is of another tournament than the one imported before."] if followed else [])


def refuse_another_tournament(db: Connection, store: Store, file: TournamentFile) -> None:
    """Raise `EventError` if play has begun in the tournament that is followed, and the file is of another."""
    followed = _followed(db)
    if not followed or not followed["rounds"] or _is_same(followed, file) or _mends(db, store, followed, file):
        return
    raise EventError(
        f"The file is of another tournament ({file.id or file.date}) than the one that this event follows "
        f"({followed['id'] or followed['date']}). Nothing was imported. Choose the right file, or force the import."
    )


def follow(db: Connection, store: Store, file: TournamentFile, numbers: Mapping[Player, int], force: bool) -> list[str]:
    """Store what the file says of its players, who have these roster `numbers`. Gives the warnings."""
    followed, warnings = _followed(db), file.misfits(store.checker)
    replaces = followed is not None and (force or _mends(db, store, followed, file))
    if _is_older(followed, file) and not force:
        return [*warnings, f"{_OLDER} Its drops, tables and top cut were not taken."]
    own_id = read_details(db).tournament_id
    if file.id and (not own_id or (followed and replaces and own_id == followed["id"])):
        db.execute("UPDATE event SET tournament_id = ?", [own_id := file.id])
    known_id = followed["id"] if followed and _is_same(followed, file) else None
    kept = [file.id or known_id, file.date and str(file.date), not warnings, *file.progress, now()]
    db.execute("DELETE FROM tournament_file")
    db.execute("INSERT INTO tournament_file VALUES (?, ?, ?, ?, ?, ?, ?)", kept)
    warnings += _other_id(file, own_id)
    _seat(db, file, {entrant.key: numbers[entrant.player] for entrant in file.entrants})
    back = _mark(db, file, numbers)
    return [*warnings, *_disagreements(db, numbers, back)]


def summary(db: Connection) -> str:
    """Where the tournament stands, in a sentence or two; "" while nothing is known of it."""
    query = f"SELECT total({entrants.DROPPED}), total({entrants.TOP_CUT}) FROM players"
    dropped, cut = map(int, db.execute(query).fetchone())
    rounds = [str(row[0]) for row in db.execute("SELECT DISTINCT round FROM seats WHERE latest ORDER BY round")]
    paired = f"Round {rounds[0]} is paired." if len(rounds) == 1 else "No round is paired yet."
    paired = f"The latest rounds paired are {listed(rounds)}." if len(rounds) > 1 else paired
    facts = [
        paired if _followed(db) else "",
        f"{plural(dropped, 'player')} dropped." if dropped else "",
        f"{plural(cut, 'player')} in the top cut." if cut else "",
    ]
    return " ".join(filter(None, facts))


def _followed(db: Connection) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM tournament_file").fetchone()
    return row


def _is_same(followed: Row, file: TournamentFile) -> bool:
    """A file has no ID until the organiser enters one, and then only its date tells."""
    if followed["id"] and file.id:
        return id_key(followed["id"]) == id_key(file.id)
    return not (followed["date"] and file.date) or followed["date"] == str(file.date)


def _is_older(followed: Row | None, file: TournamentFile) -> bool:
    if not followed or not _is_same(followed, file):
        return False
    return file.progress < (followed["paired_at"], followed["rounds"], followed["results"])


def _mends(db: Connection, store: Store, followed: Row, file: TournamentFile) -> bool:
    """Whether this is plainly the event's own file, after a wrong one such as last week's."""
    has_its_id = file.id is not None and id_key(file.id) == id_key(read_details(db).tournament_id)
    return has_its_id or (not followed["fits"] and not file.misfits(store.checker))


def _other_id(file: TournamentFile, own_id: str | None) -> list[str]:
    differs = file.id and own_id and id_key(file.id) != id_key(own_id)
    return [f"The file's tournament ID is {file.id}, and this event's is {own_id}."] if differs else []


def _seat(db: Connection, file: TournamentFile, by_key: Mapping[str, int]) -> None:
    """Replace all pairings, since any round may have been paired again."""
    db.execute("DELETE FROM seats")
    for match in file.matches:
        players = [by_key.get(key) for key in match.keys]
        for player in filter(None, players):
            opponent = next((other for other in players if other != player), None)
            values = [player, match.round, match.table, opponent, match.top_cut, match.open, match.latest]
            db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def _mark(db: Connection, file: TournamentFile, numbers: Mapping[Player, int]) -> list[int]:
    """Take over the drops and the cut where they differ from the last file's. Gives who is back in play."""
    divisions = file.game.tdf.divisions if file.game and file.game.tdf else {}
    given = {numbers[entrant.player]: entrant for entrant in file.entrants}
    cut_rounds = dict(db.execute("SELECT player, min(round) FROM seats WHERE top_cut GROUP BY player").fetchall())
    db.executemany("INSERT OR IGNORE INTO entrants (player) VALUES (?)", [(number,) for number in given])
    back = []
    for row in db.execute("SELECT * FROM entrants").fetchall():
        player, entrant = row["player"], given.get(row["player"])
        dropped, in_cut = entrant.dropped if entrant else bool(row["file_dropped"]), player in cut_rounds
        if dropped != row["file_dropped"] and entrants.mark(db, player, "dropped", dropped) and not dropped:
            back.append(player)
        if in_cut != row["file_top_cut"]:
            entrants.mark(db, player, "top_cut", in_cut)
        division = divisions.get(entrant.category or "") if entrant else None
        db.execute(
            "UPDATE entrants SET division = ?, file_dropped = ?, file_top_cut = ?, cut_round = ? WHERE player = ?",
            [division, dropped, in_cut, cut_rounds.get(player), player],
        )
    return back


def _disagreements(db: Connection, numbers: Mapping[Player, int], back: list[int]) -> Iterator[str]:
    in_file = {number: player for player, number in numbers.items()}
    rows = db.execute("SELECT * FROM players LEFT JOIN entrants ON player = number ORDER BY name").fetchall()
    own = [row for row in rows if row["number"] in in_file]
    absent = []
    for row in (row for row in rows if row["number"] not in in_file and not row["dropped"]):
        if twin := _twin_of(row, own):
            yield (
                f"#{row['number']} “{player_of(row)}” is not in the file, and may be #{twin['number']} "
                f"“{player_of(twin)}”. If so, give any list of #{row['number']} to #{twin['number']}, and remove "
                f"#{row['number']}. If not, correct or drop #{row['number']}, who is still drawn."
            )
        else:
            absent.append(row)
    groups = {
        "No longer dropped, by this file": [row for row in own if row["number"] in back],
        "Dropped by hand, but still playing in the file": [row for row in own if row["dropped"] > row["file_dropped"]],
        "Dropped in the file, but put back by hand": [row for row in own if row["dropped"] < row["file_dropped"]],
        "Given another Player ID by hand than the file has": [
            row for row in own if id_key(in_file[row["number"]].id) not in (None, row["id_key"])
        ],
        "On the roster but not in the file, and still drawn unless you drop them": absent,
    }
    for heading, group in groups.items():
        if names := [row["name"] or row["player_id"] for row in group]:
            more = [f"{len(names) - NAMES_SHOWN} more"] if len(names) > NAMES_SHOWN else []
            yield f"{heading}: {listed([*names[:NAMES_SHOWN], *more])}."


def _twin_of(row: Row, in_file: list[Row]) -> Row | None:
    """The entry of the file that has this one's name, or else its ID, or else is the only one with a like name."""
    for column in ("name_key", "id_key"):
        if twin := next((own for own in in_file if row[column] and own[column] == row[column]), None):
            return twin
    name = row["name"]
    alike = [own for own in in_file if share_a_word(name, own["name"]) and name_fit(name, own["name"])]
    return alike[0] if len(alike) == 1 else None
