"""Who gets a deck check, and what each one found."""

import hashlib
import json
import math
import secrets
from dataclasses import dataclass, replace

from checker.errors import EventError
from checker.event.database import now
from checker.event.records import DeckCheck
from checker.event.store import Store, log_action, required
from checker.model import Verdict

EXPECTED_PERCENT = 10  # Pokémon handbook, 5.3.2


@dataclass(frozen=True)
class Draw:
    """One random draw of players, by roster number."""

    seed: str
    at: str
    judge: str
    players: tuple[int, ...]


@dataclass(frozen=True)
class Coverage:
    """How many of the roster's players have had a deck check."""

    checked: int
    players: int

    @property
    def expected(self) -> int:
        """How many decks the handbook expects to be checked."""
        return math.ceil(self.players * EXPECTED_PERCENT / 100)

    def __str__(self) -> str:
        return (
            f"{self.checked} of {self.players} decks checked ({self.checked / max(self.players, 1):.0%}). "
            f"To reach {EXPECTED_PERCENT}%, check at least {self.expected}."
        )


class DeckChecks:
    """`event.deck_checks`. See `Event` for the arguments `player` and `judge`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def draw(self, size: int, judge: str, seed: str | None = None) -> Draw:
        """Draw up to `size` of the players who are not yet checked or picked. The `seed` is random if not given.

        Those with the lowest SHA-256 of "SEED:NUMBER" are drawn, so that anyone can repeat the draw.
        """
        seed, judge, at = (seed or "").strip() or secrets.token_hex(4), required(judge, "the judge's name"), now()
        if size < 1:
            raise EventError("Draw at least one player.")
        with self._store.writing() as db:
            taken = "SELECT player FROM deck_checks UNION SELECT player FROM picks WHERE open"
            left = [row[0] for row in db.execute(f"SELECT number FROM players WHERE number NOT IN ({taken})")]
            if not left:
                raise EventError("There is nobody left to draw: every player has been checked or picked.")
            drawn = sorted(left, key=lambda number: hashlib.sha256(f"{seed}:{number}".encode()).digest())[:size]
            draw = db.execute("INSERT INTO draws VALUES (NULL, ?, ?, ?, ?)", [seed, len(drawn), at, judge]).lastrowid
            db.executemany("INSERT INTO picks VALUES (?, ?, 1)", [(player, draw) for player in drawn])
        return Draw(seed, at, judge, tuple(drawn))

    def pick(self, player: int, judge: str) -> None:
        """Choose a player for a check on purpose, even one who has had a check."""
        with self._store.writing() as db:
            db.execute("INSERT INTO picks VALUES (?, NULL, 1)", [player])
            log_action(db, required(judge, "the judge's name"), f"Picked player #{player} for a deck check.")

    def drop_pick(self, player: int, judge: str) -> None:
        """Take a drawn or picked player off the waiting list, unchecked."""
        with self._store.writing() as db:
            db.execute("UPDATE picks SET open = 0 WHERE player = ?", [player])
            log_action(db, required(judge, "the judge's name"), f"Dropped the deck check of player #{player}.")

    def picked(self) -> list[int]:
        """The drawn and picked players who wait for their check."""
        with self._store.reading() as db:
            rows = db.execute("SELECT player FROM picks WHERE open ORDER BY rowid")
            return list(dict.fromkeys(row[0] for row in rows))

    def draws(self) -> list[Draw]:
        """Every draw so far, the oldest first."""
        with self._store.reading() as db:
            picks = db.execute("SELECT draw, player FROM picks ORDER BY rowid").fetchall()
            return [
                Draw(seed, at, judge, tuple(player for draw, player in picks if draw == number))
                for number, seed, at, judge in db.execute("SELECT number, seed, at, judge FROM draws ORDER BY number")
            ]

    def record(self, check: DeckCheck) -> None:
        """Store a finished check with the present time, and take its player off the waiting list."""
        required(check.judge, "the judge's name")
        if check.verdict not in list(Verdict):
            raise EventError(f"A deck check ends as one of: {', '.join(Verdict)}.")
        if not all(0 <= (n or 0) < 10**6 for n in (check.round, check.table_number, check.extension_minutes)):
            raise EventError("The round, the table and the time extension are whole numbers, 0 or more.")
        values = vars(check) | {"at": now(), "findings": json.dumps(check.findings), "verdict": str(check.verdict)}
        with self._store.writing() as db:
            db.execute(f"INSERT INTO deck_checks ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)
            db.execute("UPDATE picks SET open = 0 WHERE player = ?", [check.player])

    def done(self, player: int | None = None) -> list[DeckCheck]:
        """The recorded checks of one player or of all, the oldest first."""
        columns = ", ".join(DeckCheck.__dataclass_fields__)
        query = f"SELECT {columns} FROM deck_checks WHERE ?1 IS NULL OR player = ?1 ORDER BY number"
        with self._store.reading() as db:
            rows = db.execute(query, [player]).fetchall()
        return [replace(DeckCheck(**dict(row)), findings=tuple(json.loads(row["findings"]))) for row in rows]

    def coverage(self) -> Coverage:
        """How many players have been checked, against the handbook's target."""
        with self._store.reading() as db:
            query = "SELECT (SELECT count(DISTINCT player) FROM deck_checks), (SELECT count(*) FROM players)"
            return Coverage(*db.execute(query).fetchone())
