"""Whether an event can start, and what stands in the way."""

from collections import defaultdict
from dataclasses import dataclass
from sqlite3 import Row
from typing import Any

from card_db.names import name_key
from checker.event.players.roster import Roster
from checker.event.pools import pool_reading
from checker.event.records import RosterEntry, StoredList
from checker.event.storage.queries import find_lists, read_details
from checker.event.storage.store import Store, catalogue_mark
from checker.model import Player, plural
from checker.rules import InPool

# The heading of each kind of obstacle, in the order in which they are given.
OBSTACLES = {
    "missing": "No list",
    "illegal": "Illegal",
    "review": "In review",
    "unreadable": "Unreadable",
    "deck-check": "Deck check not passed",
    "names-another": "The list names somebody else",
    "no-player": "A list with no player",
    "late": "Late",
    "held": "Handed in without the code",
    "duplicated": "On the roster twice",
    "reading": "Being read or re-checked",
    "outdated": "Needs a re-check",
}
_BY_STATUS = {"illegal": "illegal", "review": "review", "error": "unreadable", "legal": None}
_LISTS = """SELECT number, player, status, late, held, names_another, to_recheck, read_with FROM lists
            WHERE NOT withdrawn ORDER BY number"""


@dataclass(frozen=True)
class Obstacle:
    """One thing to settle. `kind` is a key of `OBSTACLES`, or "no-pool" in `Readiness.without_pool`."""

    kind: str
    title: str  # the player's name, or what a list with no player is called
    number: int | None  # on the roster
    player: Player
    list: int | None = None  # the list to look at, if the matter is one of a list


@dataclass(frozen=True)
class Readiness:
    """The answer to "can we start?". Players who have dropped are in none of it."""

    players: int
    ready: int  # those with a legal list and no obstacle
    obstacles: tuple[Obstacle, ...] = ()  # by kind, then by division from the youngest, then by name
    without_pool: tuple[Obstacle, ...] = ()  # a Limited deck can be legal with no pool, so these hold nothing up
    notes: tuple[str, ...] = ()  # worth knowing, though they hold nothing up
    problem: str | None = None  # why the event as a whole cannot start

    @property
    def can_start(self) -> bool:
        """Whether there are players, each has a legal list, and no list waits for anything."""
        return not self.problem and not self.obstacles

    @property
    def summary(self) -> str:
        """How things stand, in a sentence or two."""
        if self.problem:
            return self.problem
        left = f" To settle: {len(self.obstacles)}." if self.obstacles else ""
        return f"Players ready: {self.ready} of {self.players}.{left}"

    def by_kind(self) -> dict[str, list[Obstacle]]:
        """The obstacles under each kind that has any."""
        groups = defaultdict(list)
        for obstacle in self.obstacles:
            groups[obstacle.kind].append(obstacle)
        return dict(groups)

    def to_dict(self) -> dict[str, Any]:
        """The object that `deckcheck event ready --json` prints."""
        return {
            "can_start": self.can_start,
            "summary": self.summary,
            "players": self.players,
            "ready": self.ready,
            "obstacles": list(map(_obstacle_dict, self.obstacles)),
            "without_pool": list(map(_obstacle_dict, self.without_pool)),
            "notes": list(self.notes),
        }


def _obstacle_dict(obstacle: Obstacle) -> dict[str, Any]:
    player = {"number": obstacle.number} | {key: getattr(obstacle.player, key) for key in ("name", "id", "division")}
    return {"kind": obstacle.kind, "title": obstacle.title, "player": player, "list": obstacle.list}


def readiness(store: Store, roster: Roster) -> Readiness:
    """Carry out `Event.readiness`."""
    with store.reading() as db:
        details, checker = read_details(db), store.checker
        if details.purged_at:
            return Readiness(0, 0, problem="This event was purged.")
        counting = dict(db.execute("SELECT number, list FROM players").fetchall())
        lists = db.execute(_LISTS).fetchall()
        unowned = find_lists(db, "lists.player IS NULL AND NOT withdrawn")
        pools = {row[0] for row in db.execute("SELECT player FROM pools")}
        outdated_pools = set(pool_reading.outdated(db, checker).values())
        is_registered = db.execute("SELECT 1 FROM players WHERE registered").fetchone()
    entries, today = _in_order([entry for entry in roster.search() if not entry.dropped]), catalogue_mark(checker)
    owned = defaultdict(list)
    for row in lists:
        owned[row["player"]].append(row)
    obstacles = []
    for entry in entries:
        kinds = _kinds(entry, owned[entry.number], counting.get(entry.number), today, entry.number in outdated_pools)
        obstacles += [_about(entry, kind, number) for kind, number in kinds]
    ready = len(entries) - len({obstacle.number for obstacle in obstacles})
    obstacles += map(_with_no_player, unowned)
    obstacles.sort(key=lambda obstacle: list(OBSTACLES).index(obstacle.kind))
    lacking = [entry for entry in entries if entry.number not in pools] if checker.format.rule(InPool) else []
    several = sum(entry.lists > 1 for entry in entries)
    is_from_lists = entries and not is_registered
    notes = {
        f"No pool was given for {plural(len(lacking), 'player')}, so their decks are not compared with one.": lacking,
        f"{plural(several, 'player')} handed in more than one list. Only one of each player's counts.": several,
        "The roster was made from lists, so a player who is not on it yet cannot show as missing.": is_from_lists,
        "The lists are not locked, so they may still change.": lists and not details.locked_at,
    }
    nobody = "Every player has dropped." if counting else "The roster is empty."
    return Readiness(
        len(entries),
        ready,
        tuple(obstacles),
        tuple(_about(entry, "no-pool") for entry in lacking),
        tuple(note for note, holds in notes.items() if holds),
        None if entries else nobody,
    )


def _in_order(entries: list[RosterEntry]) -> list[RosterEntry]:
    """By division, the youngest first and those with none last, and then by name."""
    youngest: dict[str | None, int] = defaultdict(int)
    for player in (entry.player for entry in entries if entry.player.division):
        youngest[player.division] = max(youngest[player.division], player.birth_year or 1)

    def place(entry: RosterEntry) -> tuple[int, str, str]:
        return -youngest[entry.player.division], entry.player.division or "", name_key(entry.player.name or "")

    return sorted(entries, key=place)


def _kinds(
    entry: RosterEntry, lists: list[Row], counting: int | None, today: str, has_outdated_pool: bool
) -> list[tuple[str, int | None]]:
    """What holds this player up, each with its list. A list is given once, for what must be settled first."""
    found: list[tuple[str | None, int | None]] = [] if lists else [("missing", None)]
    for row in lists:
        kind = _kind_of_any_list(row)
        if not kind and row["number"] == counting:
            is_outdated = has_outdated_pool or row["read_with"] != today  # an earlier release left it empty
            kind = "reading" if row["to_recheck"] else "outdated" if is_outdated else _BY_STATUS[row["status"]]
        found.append((kind, row["number"]))
    if entry.deck_check in ("illegal", "review"):
        found.append(("deck-check", None))
    if entry.has_twin:
        found.append(("duplicated", None))
    return [(kind, number) for kind, number in found if kind]


def _kind_of_any_list(row: Row) -> str | None:
    """What is open about a list whether it counts or not, since settling it may change which one does."""
    kinds = {"reading": row["status"] == "reading", "names-another": row["names_another"]}
    kinds |= {"held": row["held"], "late": row["late"]}
    return next((kind for kind, holds in kinds.items() if holds), None)


def _about(entry: RosterEntry, kind: str, number: int | None = None) -> Obstacle:
    return Obstacle(kind, entry.player.name or entry.player.id or "No name", entry.number, entry.player, number)


def _with_no_player(stored: StoredList) -> Obstacle:
    kind = "reading" if stored.status == "reading" else "no-player"
    return Obstacle(kind, stored.title, None, stored.written_player, stored.number)
