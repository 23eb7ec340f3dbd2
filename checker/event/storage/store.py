"""What the parts of an event share: its file, its checker, and common queries and guards."""

import datetime
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from sqlite3 import Row

import card_db
from checker.api import Checker
from checker.errors import EventError
from checker.event.records import Details, StoredList
from checker.event.storage.database import Connection, Database, now
from checker.intake.documents import Document
from checker.pipeline.format_files import OwnFormat

BY_THE_PLAYER = "The player"  # stands for the judge where a player handed a list in themselves
DEADLINE = "The deadline"  # stands for the judge where it locked the lists
_LISTS = """
    SELECT lists.*, players.name AS player_name,
           NOT withdrawn AND (players.list IS lists.number OR (lists.player IS NULL AND NOT (late OR held))) AS counts
    FROM lists LEFT JOIN players ON players.number = lists.player
"""


class ReasonNeeded(EventError):
    """The change was refused only for want of a reason. Ask for one, and try again."""


class Store:
    """The event's database, and the checker for its format and date."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.reading = database.reading
        self.before_commit: list[Callable[[Connection, Store], None]] = []  # the last steps of each `writing`
        self.before_change: list[Callable[[Connection], None]] = []  # and the first
        # Gives a new checker the event's rulings.
        self.with_rulings: Callable[[Connection, Checker], Checker] = lambda db, checker: checker
        self._checker: tuple[str, Checker] | None = None  # with the `rules_stamp` that it was made for
        self._making_checker = threading.Lock()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A write transaction, which a purged event refuses."""
        with self.database.writing() as db:
            if read_details(db).purged_at:
                raise EventError("This event was purged, and can no longer be changed.")
            for first_step in self.before_change:
                first_step(db)
            yield db
            for step in self.before_commit:
                step(db, self)

    @property
    def details(self) -> Details:
        with self.reading() as db:
            return read_details(db)

    @property
    def checker(self) -> Checker:
        """The event's checker, made anew after an update of the catalogue, and after `note_new_rules`."""
        with self.database.joining() as db, self._making_checker:
            stamp = db.execute("SELECT rules_stamp FROM event").fetchone()[0]
            if self._checker is None or self._checker[0] != stamp or not _has_todays_cards(self._checker[1]):
                self._checker = stamp, self.with_rulings(db, _stored_checker(db))
            return self._checker[1]


def note_new_rules(db: Connection) -> None:
    """Say that the format, the date or a ruling has changed, in the transaction that changes it."""
    db.execute("UPDATE event SET rules_stamp = lower(hex(randomblob(8)))")


def catalogue_mark(checker: Checker) -> str:
    """A text that changes whenever the checker's catalogue is updated or added to."""
    game = checker.format.game
    return "own" if game.cards else str(zlib.crc32(ascii(card_db.stamp(game.id)).encode()))


def _has_todays_cards(checker: Checker) -> bool:
    return bool(checker.format.game.cards) or checker.catalogue is card_db.load(checker.format.game.id)


def _stored_checker(db: Connection) -> Checker:
    details = read_details(db)
    files = tuple(Document(*row) for row in db.execute("SELECT name, data FROM format_files ORDER BY rowid"))
    source = OwnFormat(files, in_use=True) if files else details.format
    # An older event may have a misspelt country. The language rule then has a doubt.
    anywhere = checker_for(source, replace(details, country=None, card_set=None))._with_stored_set(details.card_set)
    return anywhere._with_conditions(replace(anywhere.conditions, country=details.country))


def checker_for(format_source: str | OwnFormat, details: Details) -> Checker:
    return Checker(
        format_source, details.date, set=details.card_set, zone=details.zone, country=details.country, tier=details.tier
    )


def read_details(db: Connection) -> Details:
    row = db.execute("SELECT * FROM event").fetchone()
    if row is None:
        raise EventError("The event file is damaged. Open a backup.")
    values = {name: value for name, value in dict(row).items() if name in Details.__dataclass_fields__}
    values |= {
        "date": datetime.date.fromisoformat(row["date"]),
        "submissions_open": bool(values.get("submissions_open")),
    }
    details = Details(**values)
    # The deadline locks the lists even while no program runs. The next change writes that down.
    if not details.locked_at and has_passed(details.deadline):
        return replace(details, locked_at=details.deadline, locked_by=DEADLINE)
    return details


def has_passed(time: str | None) -> bool:
    return bool(time and datetime.datetime.fromisoformat(time) <= datetime.datetime.now().astimezone())


def find_lists(db: Connection, condition: str, *values: object) -> list[StoredList]:
    """The lists that meet an SQL `condition`. Users' text must go in `values`, never in the condition."""
    return [StoredList.from_row(row) for row in db.execute(f"{_LISTS} WHERE {condition}", values)]


def find_list(db: Connection, number: int) -> StoredList:
    lists = find_lists(db, "lists.number = ?", bounded(number))
    if not lists:
        raise EventError(f"The event has no list {number}.")
    return lists[0]


def originals(db: Connection, number: int) -> tuple[Document, ...]:
    """The files of a list, as they were handed in."""
    rows = db.execute("SELECT name, data FROM originals WHERE list = ? ORDER BY rowid", [number])
    return tuple(Document(*row) for row in rows)


def rank_at(time: datetime.datetime) -> int:
    """The rank of a list that was sent at this local time."""
    return (time - datetime.datetime.min) // datetime.timedelta(microseconds=1)


def rank_of_hand_in(db: Connection, taken_at: datetime.datetime | None = None) -> int:
    """The rank of a list that is handed in now, or was at `taken_at`. It is above all that came before that."""
    # A form's clock may be hours ahead of ours.
    present = datetime.datetime.now()
    ahead = db.execute("SELECT max(rank) + 1 FROM lists WHERE rank >= ?", [rank_at(present)]).fetchone()[0]
    return int(ahead or rank_at(min(taken_at or present, present)))


def choose_counting_list(db: Connection, player: int | None) -> None:
    """Work out again which of a player's lists counts, and how many they have. Call it after any change to them."""
    db.execute(
        """UPDATE players SET
           list = (SELECT number FROM lists WHERE player = ?1 AND NOT (withdrawn OR late OR held)
                   ORDER BY rank DESC, number DESC LIMIT 1),
           lists = (SELECT count(*) FROM lists WHERE player = ?1 AND NOT withdrawn)
           WHERE number = ?1""",
        [player],
    )


def log_action(db: Connection, judge: str, summary: str, number: int | None = None, reason: str | None = None) -> None:
    """Record in the event file what a judge did, and to which list if `number` is given."""
    db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", [now(), judge, number, summary, reason or None])


def required(text: str | None, what: str) -> str:
    """The text, stripped. If it is blank, the error asks for `what`."""
    if not text or not text.strip():
        raise EventError(f"Give {what}.")
    return text.strip()


def required_reason(reason: str | None, why: str = "") -> str:
    """The reason, stripped. If it is blank, `ReasonNeeded` says `why` one is needed."""
    if not reason or not reason.strip():
        raise ReasonNeeded(f"Give a reason: {why}." if why else "Give a reason.")
    return reason.strip()


def require_reason_if_locked(db: Connection, reason: str | None, why: str = "this is an amendment") -> None:
    if read_details(db).locked_at:
        required_reason(reason, f"the lists are locked, so {why}")


def find_player(db: Connection, number: int) -> Row:
    """A player's row. Raises `EventError` if they have been removed."""
    row: Row | None = db.execute("SELECT * FROM players WHERE number = ?", [bounded(number)]).fetchone()
    if row is None:
        raise EventError("That player is no longer on the roster.")
    return row


def bounded(number: int) -> int:
    """A number to look up. A larger one would overflow SQLite."""
    return max(-1, min(number, 2**62))
