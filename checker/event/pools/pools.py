"""The players' pools at a Limited event."""

from dataclasses import dataclass, replace

from checker.api import Checker
from checker.errors import EventError
from checker.event.judging import acceptances
from checker.event.pools import pool_decks, pool_reading
from checker.event.records import Change
from checker.event.storage.database import Connection, now, storable
from checker.event.storage.guards import require_reason_if_locked, required
from checker.event.storage.queries import bounded, find_list, find_player, log_action
from checker.event.storage.revisions import checker_of, judge_again, load_revision
from checker.event.storage.store import Store, catalogue_mark
from checker.event.uploads.one_list import as_one_list
from checker.intake.documents import Document, Source
from checker.model import Deck, plural
from checker.pipeline.items import Item
from checker.rules import InPool

PURGE_STEPS = (
    "DELETE FROM pool_readings",
    "DELETE FROM pool_files",
    "DELETE FROM pools",
    "DELETE FROM former_decks",
    "UPDATE lists SET pool = ''",
)
_OUT_OF_DATE = """SELECT lists.number, coalesce(pools.deck, '') AS latest
                  FROM lists LEFT JOIN pools USING (player) WHERE lists.pool != latest"""
_LOGGED_AS = "Pool of player #{}: "
_WHY_A_REASON = "changing a pool is an amendment"


@dataclass(frozen=True)
class Pool:
    """The cards that `player`, a roster number, opened. `deck` is how the pool's files were read."""

    number: int  # a pool that replaces this one has another
    player: int
    deck: Deck
    at: str
    judge: str
    problem: str | None = None  # why it could not be read again; it then has no cards

    @property
    def doubts(self) -> tuple[str, ...]:
        """What is unclear about the pool, in sentences. A verdict that would rest on any of it is review."""
        deck = self.deck
        doubts = [f"It could not be read again: {self.problem}"] if self.problem else []
        doubts += [f"“{entry.line.written}” is not certain." for entry in deck.entries if not entry.sure]
        doubts += [f"“{line.written}” was not counted. {line.why or ''}".strip() for line in deck.questions]
        if deck.other_sheets:
            doubts.append("The photo shows several sheets, and only the first was counted.")
        if (deck.incomplete or deck.reaches_edge) and not self.problem:
            doubts.append("The photo may not show the whole pool.")
        return tuple(doubts)

    @property
    def text(self) -> str:
        """The pool as lines to correct and give again. What is in doubt has a question mark, and so stays in doubt."""
        return pool_decks.to_correct(self.deck)


class Pools:
    """`event.pools`. See `Event` for `player` and `judge`. After the lock, a change needs a `reason`.

    Every list of a player is judged against their pool, whenever and however it came to be theirs.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        store.before_commit.append(_carry_over)

    @property
    def in_use(self) -> bool:
        """Whether the event's format is played from a pool."""
        return self._store.checker.format.rule(InPool) is not None

    def set(self, player: int, *sources: Source, judge: str, reason: str | None = None) -> Pool:
        """Read the `sources` as the player's pool, in place of any that they had. The same files again change nothing.

        Raises `InputError`, and keeps the earlier pool, if they cannot be read.
        """
        judge, item = required(judge, "the judge's name"), as_one_list(sources)
        read, read_by = pool_reading.Read("", {}), None
        while True:  # reading is too slow for a transaction, and the rules may change meanwhile
            with self._store.writing() as db:
                checker = self._checker_with_pools()
                find_player(db, player)
                old = db.execute("SELECT fingerprint, problem FROM pools WHERE player = ?", [player]).fetchone()
                if old and tuple(old) == (item.fingerprint, None):
                    return _pool(db, checker, player)
                require_reason_if_locked(db, reason, _WHY_A_REASON)
                if read_by is checker:
                    _store_pool(db, checker, player, judge, item, read)
                    pool, did = _pool(db, checker, player), "Replaced the pool with one" if old else "Gave a pool"
                    summary = f"{_LOGGED_AS.format(player)}{did} of {plural(pool.deck.total, 'card')}."
                    log_action(db, judge, summary, reason=reason)
                    return pool
            read, read_by = pool_reading.read(checker, item.documents, read.readings), checker

    def remove(self, player: int, judge: str, reason: str | None = None) -> None:
        """Take the player's pool away, if they have one."""
        judge = required(judge, "the judge's name")
        with self._store.writing() as db:
            find_player(db, player)
            if db.execute("DELETE FROM pools WHERE player = ?", [player]).rowcount:
                require_reason_if_locked(db, reason, _WHY_A_REASON)
                log_action(db, judge, _LOGGED_AS.format(player) + "Removed the pool.", reason=reason)

    def get(self, player: int) -> Pool | None:
        """The player's pool; None if they have none, or the format has no pools."""
        with self._store.reading() as db:
            has_one = db.execute("SELECT 1 FROM pools WHERE player = ?", [bounded(player)]).fetchone()
            return _pool(db, self._store.checker, player) if has_one and self.in_use else None

    def players(self) -> list[int]:
        """The roster numbers of those who have a pool."""
        query = "SELECT player FROM pools JOIN players ON players.number = player ORDER BY player"
        with self._store.reading() as db:
            return [row[0] for row in db.execute(query)] if self.in_use else []

    def originals(self, player: int) -> tuple[Document, ...]:
        """The files of the player's pool, as they were given."""
        with self._store.reading() as db:
            row = db.execute("SELECT number FROM pools WHERE player = ?", [bounded(player)]).fetchone()
            return pool_reading.files_of(db, row[0]) if row else ()

    def history(self, player: int) -> list[Change]:
        """Who gave, replaced and removed the player's pool, the oldest first."""
        query = """SELECT at, judge, 'note', substr(summary, length(?1) + 1), reason FROM log
                   WHERE list IS NULL AND instr(summary, ?1) = 1 ORDER BY rowid"""
        with self._store.reading() as db:
            return [Change(*row) for row in db.execute(query, [_LOGGED_AS.format(player)])]

    def _checker_with_pools(self) -> Checker:
        checker = self._store.checker
        if not checker.format.rule(InPool):
            raise EventError(f"{checker.format.name} is not played from a pool.")
        return checker


def _pool(db: Connection, checker: Checker, player: int) -> Pool:
    query = "SELECT number, deck, at, judge, problem FROM pools WHERE player = ?"
    number, deck, *rest = db.execute(query, [player]).fetchone()
    return Pool(number, player, pool_decks.from_text(deck, checker.names), *rest)


def _store_pool(db: Connection, checker: Checker, player: int, judge: str, item: Item, read: pool_reading.Read) -> None:
    db.execute("DELETE FROM pools WHERE player = ?", [player])
    values = [player, now(), judge, item.fingerprint, read.deck, catalogue_mark(checker)]
    number = db.execute("INSERT INTO pools VALUES (NULL, ?, ?, ?, ?, ?, NULL, ?)", values).lastrowid or 0
    files = [(number, storable(file.name), file.data) for file in item.documents]
    db.executemany("INSERT INTO pool_files VALUES (?, ?, ?)", files)
    pool_reading.save_readings(db, number, read.readings)


def _carry_over(db: Connection, store: Store) -> None:
    """Give each list the pool of its player, and judge it by that. A step before each commit."""
    for number, pool in db.execute(_OUT_OF_DATE).fetchall():
        before, checker = find_list(db, number), store.checker
        stored = replace(before, pool=pool)
        db.execute("UPDATE lists SET pool = ? WHERE number = ?", [pool, number])
        if not stored.revision or not checker.format.rule(InPool):
            continue
        summary = "Compared with its player's pool as it now reads." if pool else "No longer compared with a pool."
        log_action(db, "", summary, number)
        acceptances.keep_unchanged(db, stored, checker_of(checker, before), checker_of(checker, stored), keep_idle=True)
        if stored.status != "error":
            judge_again(db, checker, stored, *load_revision(db, number, stored.revision, checker.names))
