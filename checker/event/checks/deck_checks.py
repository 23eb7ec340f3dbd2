"""Who gets a deck check, and what each one found."""

import json
import math
import secrets
from dataclasses import dataclass, replace
from sqlite3 import Row
from typing import Any

from checker.errors import Conflict, EventError
from checker.event.checks import draws
from checker.event.records import Change, DeckCheck
from checker.event.storage import actions
from checker.event.storage.database import Connection, now
from checker.event.storage.guards import required
from checker.event.storage.queries import bounded, find_player, insert_row, log_action
from checker.event.storage.store import Store
from checker.event.tournament import entrants
from checker.event.tournament.entrants import DROPPED, Seat, Table
from checker.model import Verdict


@dataclass(frozen=True)
class Draw:
    """One random draw of players, by roster number. Those who have been removed from the roster are left out."""

    seed: str
    at: str
    judge: str
    players: tuple[int, ...]
    division: str | None = None  # that it was held to
    tables: tuple[Table, ...] = ()  # as they were paired then, if it drew tables


@dataclass(frozen=True)
class Coverage:
    """How many of the roster's players have had a deck check. Those who dropped count, since their decks played."""

    checked: int
    players: int
    percent: int = 10  # that the game's rules expect, or 0

    @property
    def expected(self) -> int:
        """How many decks the game's rules expect to be checked."""
        return math.ceil(self.players * self.percent / 100)

    def __str__(self) -> str:
        left = self.expected - self.checked
        target = f" To reach {self.percent}%, check {left} more." if left > 0 else ""
        return f"{self.checked} of {self.players} decks checked ({self.checked / max(self.players, 1):.0%}).{target}"


class DeckChecks:
    """`event.deck_checks`. See `Event` for the arguments `player` and `judge`.

    `action` is an id for a request that may arrive twice. A repeat changes nothing, and gives the first result.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def draw(
        self, size: int, judge: str, seed: str | None = None, *, action: str | None = None, division: str | None = None
    ) -> Draw:
        """Draw up to `size` of the players who are not yet checked or picked, and have not dropped.

        Those with the lowest SHA-256 of "SEED:NUMBER" are drawn, so that anyone can repeat the draw. The `seed` is
        random if not given.
        """
        return self._draw(size, judge, seed, action, division, of_tables=False)

    def draw_tables(
        self, size: int, judge: str, seed: str | None = None, *, action: str | None = None, division: str | None = None
    ) -> Draw:
        """Draw up to `size` tables of the latest round, and so both players of each.

        Those with the lowest SHA-256 of "SEED:ROUND:TABLE" are drawn, first of those where nobody is checked or picked.
        """
        return self._draw(size, judge, seed, action, division, of_tables=True)

    def _draw(
        self, size: int, judge: str, seed: str | None, action: str | None, division: str | None, of_tables: bool
    ) -> Draw:
        seed, judge = (seed or "").strip() or secrets.token_hex(4), required(judge, "the judge's name")
        if size < 1:
            raise EventError(f"Draw at least one {'table' if of_tables else 'player'}.")
        action = action and f"draw {action}"
        division = entrants.division_called(self._store.checker, division) if division else None
        with self._store.writing() as db:
            if (known := actions.result_of(db, action)) is not None:
                return _draw(db, known)
            condition = entrants.in_division(db, self._store, division)
            tables = draws.tables_drawn(db, condition, seed, division)[:size] if of_tables else []
            seated = [player for table in tables for player in table.players]
            drawn = seated or draws.players_drawn(db, condition, seed, division)[:size]
            values = [seed, len(drawn), now(), judge, division, json.dumps([vars(table) for table in tables])]
            query = "INSERT INTO draws (seed, size, at, judge, division, tables) VALUES (?, ?, ?, ?, ?, ?)"
            draw = db.execute(query, values).lastrowid or 0
            db.executemany("INSERT INTO picks (player, draw, open) VALUES (?, ?, 1)", [(own, draw) for own in drawn])
            actions.note_done(db, action, draw)
            return _draw(db, draw)

    def pick(self, player: int, judge: str) -> None:
        """Choose a player for a check on purpose, even one who has had a check. One who waits already stays so."""
        judge = required(judge, "the judge's name")
        with self._store.writing() as db:
            row = find_player(db, player)
            if db.execute(f"SELECT 1 FROM players WHERE number = ? AND {DROPPED}", [player]).fetchone():
                raise EventError(f"{row['name'] or row['player_id']} has dropped. If they play on, undo the drop.")
            if not db.execute("SELECT 1 FROM picks WHERE player = ? AND open", [player]).fetchone():
                db.execute("INSERT INTO picks (player, open) VALUES (?, 1)", [player])
                log_action(db, judge, f"Picked player #{player} for a deck check.")

    def drop_pick(self, player: int, judge: str) -> None:
        """Take a drawn or picked player off the waiting list, unchecked."""
        with self._store.writing() as db:
            db.execute("UPDATE picks SET open = 0 WHERE player = ?", [player])
            log_action(db, required(judge, "the judge's name"), f"Dropped the deck check of player #{player}.")

    def picked(self) -> list[int]:
        """The drawn and picked players who wait for their check. One who drops waits no longer."""
        with self._store.reading() as db:
            playing = f"SELECT number FROM players WHERE NOT {DROPPED}"
            rows = db.execute(f"SELECT player FROM picks WHERE open AND player IN ({playing}) ORDER BY rowid")
            return list(dict.fromkeys(row[0] for row in rows))

    def seat(self, player: int, round: int | None = None) -> Seat | None:
        """The round and table that the player's next check starts with; None if they are not known.

        A player who waits since their table was drawn keeps that table, however play has gone on. For anyone else,
        and for another `round`, it is `event.tournament.seat`.
        """
        player, round = bounded(player), None if round is None else bounded(round)
        query = "SELECT draw FROM picks WHERE player = ? AND open AND draw NOT NULL ORDER BY draw DESC"
        with self._store.reading() as db:
            for (number,) in db.execute(query, [player]).fetchall():
                for table in _draw(db, number).tables:
                    if player in table.players and round in (None, table.round):
                        return Seat(table.round, table.number, next(own for own in table.players if own != player))
            return entrants.seat(db, player, round)

    def moved(self, player: int) -> str:
        """A note for the judge if the player no longer sits at the table that was drawn, or else ""."""
        with self._store.reading() as db:
            latest = entrants.seat(db, bounded(player))
        drawn = self.seat(player)
        if not drawn or (latest and (latest.round, latest.table) == (drawn.round, drawn.table)):
            return ""
        return f"Drawn at {str(drawn).lower()}. Now: {str(latest).lower() if latest else 'not paired'}."

    def draws(self) -> list[Draw]:
        """Every draw so far, the oldest first."""
        with self._store.reading() as db:
            return [_draw(db, number) for (number,) in db.execute("SELECT number FROM draws ORDER BY number")]

    def record(self, check: DeckCheck, *, action: str | None = None, replaces: int | None = None) -> int:
        """Store a finished check with the present time, take its player off the waiting list, and give its number.

        `replaces` is the number of a check that this one corrects. That stays in `history`, and no longer counts.
        If another judge has corrected or removed it first, `Conflict` is raised.
        """
        required(check.judge, "the judge's name")
        if check.verdict not in list(Verdict):
            raise EventError(f"A deck check ends as one of: {', '.join(Verdict)}.")
        if not all(0 <= (n or 0) < 10**6 for n in (check.round, check.table_number, check.extension_minutes)):
            raise EventError("The round, the table and the time extension are whole numbers, 0 or more.")
        values = vars(check) | {"at": now(), "findings": json.dumps(check.findings), "verdict": str(check.verdict)}
        action = action and f"deck check {action}"
        with self._store.writing() as db:
            if (known := actions.result_of(db, action)) is not None:
                return known
            find_player(db, check.player)
            number = entrants.last_check_number(db) + 1
            old = None if replaces is None else _end(db, replaces, check.judge.strip(), number)
            values |= {"number": number, "turn": old["turn"] if old else number}
            insert_row(db, "deck_checks", values)
            if not old or old["player"] != check.player:
                query = "UPDATE picks SET open = 0, closed_by = ? WHERE player = ? AND open"
                db.execute(query, [values["turn"], check.player])
            if old:
                _wait_again(db, old)
            actions.note_done(db, action, number)
        return number

    def remove(self, number: int, judge: str) -> None:
        """Take back a check that was recorded by mistake. It stays in `history`, and a drawn player waits again."""
        with self._store.writing() as db:
            _wait_again(db, _end(db, number, required(judge, "the judge's name"), None))

    def done(self, player: int | None = None) -> list[DeckCheck]:
        """The checks that count, of one player or of all, the oldest first. A correction keeps its check's place."""
        query = "SELECT * FROM deck_checks WHERE ?1 IS NULL OR player = ?1 ORDER BY turn"
        with self._store.reading() as db:
            return [_check(dict(row)) for row in db.execute(query, [player])]

    def history(self, player: int | None = None) -> list[Change]:
        """Who corrected or removed a check of one player or of any, when, and what it had said."""
        query = "SELECT * FROM former_checks WHERE ?1 IS NULL OR player = ?1 ORDER BY ended_at, number"
        with self._store.reading() as db:
            rows = db.execute(query, [player]).fetchall()
        return [Change(row["ended_at"], row["ended_by"], "note", _what_was_done(row), None) for row in rows]

    def coverage(self, division: str | None = None) -> Coverage:
        """How many players have been checked, of all or of a division, against the target of the game's rules."""
        with self._store.reading() as db:
            condition = entrants.in_division(db, self._store, division)
            query = f"SELECT total(number IN (SELECT player FROM deck_checks)), count(*) FROM players WHERE {condition}"
            checked, players = db.execute(query).fetchone()
        return Coverage(int(checked), players, self._store.checker.support.deck_check_percent)

    def coverage_by_division(self) -> dict[str, Coverage]:
        """The `coverage` of each division that has players."""
        coverages = {name: self.coverage(name) for name in self._store.checker.format.game.divisions}
        return {name: coverage for name, coverage in coverages.items() if coverage.players}


def _draw(db: Connection, number: int) -> Draw:
    row = db.execute("SELECT * FROM draws WHERE number = ?", [number]).fetchone()
    tables = tuple(Table(**own | {"players": tuple(own["players"])}) for own in json.loads(row["tables"]))
    picked = [own[0] for own in db.execute("SELECT player FROM picks WHERE draw = ?", [number])]
    seated = [player for table in tables for player in table.players if player in picked]
    players = tuple(seated or draws.in_drawn_order(picked, row["seed"]))
    return Draw(row["seed"], row["at"], row["judge"], players, row["division"], tables)


def _check(row: dict[str, Any]) -> DeckCheck:
    values = {name: row[name] for name in DeckCheck.__dataclass_fields__}
    return replace(DeckCheck(**values), findings=tuple(json.loads(row["findings"])))


def _what_was_done(former: Row) -> str:
    did = "Corrected" if former["replaced_by"] else "Removed"
    return f"{did} the deck check of {_check(json.loads(former['record']))}"


def _end(db: Connection, number: int, judge: str, replaced_by: int | None) -> Row:
    """Stop a check from counting, and give its row."""
    row: Row | None = db.execute("SELECT * FROM deck_checks WHERE number = ?", [bounded(number)]).fetchone()
    if row is None:
        former = db.execute("SELECT * FROM former_checks WHERE number = ?", [bounded(number)]).fetchone()
        if not former:
            raise EventError(f"The event has no deck check {number}.")
        did = "corrected" if former["replaced_by"] else "removed"
        raise Conflict(f"{former['ended_by']} {did} this deck check first, so your change was not saved.")
    values = [number, row["player"], json.dumps(dict(row)), now(), judge, replaced_by]
    db.execute("INSERT INTO former_checks VALUES (?, ?, ?, ?, ?, ?)", values)
    db.execute("DELETE FROM deck_checks WHERE number = ?", [number])
    return row


def _wait_again(db: Connection, ended: Row) -> None:
    """Put a player back on the waiting list if the check that took them off has ended, and none stands in for it."""
    db.execute(
        """UPDATE picks SET closed_by = (SELECT min(turn) FROM deck_checks WHERE player = ?1 AND turn >= ?2),
                            open = NOT EXISTS (SELECT 1 FROM deck_checks WHERE player = ?1 AND turn >= ?2)
           WHERE player = ?1 AND closed_by = ?2""",
        [ended["player"], ended["turn"]],
    )
