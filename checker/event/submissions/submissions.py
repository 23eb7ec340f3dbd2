"""Lists that players hand in themselves."""

import datetime
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from card_db.textfiles import tidy
from checker.api import Checker
from checker.errors import Cancelled, Conflict, EventError, InputError
from checker.event.judging import locking
from checker.event.judging.differences import describe_changes
from checker.event.players.list_owners import attach_if_sure
from checker.event.players.person_names import id_key, may_be_one_name, person_key
from checker.event.reading import saving, tasks
from checker.event.reading.tasks import Outcome, Task
from checker.event.records import Change, StoredList
from checker.event.storage.database import Connection
from checker.event.storage.guards import required
from checker.event.storage.queries import (
    BY_THE_PLAYER,
    DEADLINE,
    bounded,
    choose_counting_list,
    find_list,
    log_action,
    rank_of_hand_in,
    read_details,
)
from checker.event.storage.revisions import add_revision, judge_again
from checker.event.storage.store import Store
from checker.event.storage.stored_decks import to_blob
from checker.event.submissions import deadlines, holding, receipts, typed_years
from checker.event.submissions.receipts import Receipt
from checker.event.uploads.filing import Filing
from checker.event.uploads.one_list import as_one_list
from checker.intake.documents import Source
from checker.intake.limits import MEGABYTE
from checker.model import Deck, Failure, Player
from checker.model.player import player_id
from checker.pipeline import one_list
from checker.pipeline.items import Item, fingerprint

PURGE_STEPS = ("DELETE FROM hand_ins", "DELETE FROM receipts")
LIST_BYTES, EVENT_BYTES = 4 * MEGABYTE, 2000 * MEGABYTE  # as stored, with the photos shrunk
LISTS_A_CODE, LISTS_AN_EVENT = 20, 10_000
LONGEST_NAME, LONGEST_ID, OLDEST_PLAYER = 80, 30, 120
_SOURCE = "The player’s own hand-in"


class SubmissionsClosed(EventError):
    """The event takes no list from players at the moment."""


@dataclass(frozen=True)
class ReadList:
    """A player's list that has been read, and is not stored yet. `readings` is what OCR found in its pictures."""

    deck: Deck
    readings: Mapping[str, bytes] = field(repr=False)
    _item: Item = field(repr=False)
    _names: object = field(repr=False)  # the catalogue and the rulings that it was read with

    def seems_to_be_of(self, name: str) -> bool:
        """False if another name than this one is written on the list."""
        written = self.deck.player.name
        return not written or may_be_one_name(written, name, misread=bool(self.deck.pictures))


class Submissions:
    """`event.submissions`. See `Event` for `judge`.

    A player's first list gets a private code. A list that is handed in with the code replaces that one. Any other
    second list is held, and counts only once a judge calls `lists.make_count`. After the lock, either is late.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        store.before_commit += [holding.hold_second_lists, typed_years.keep_in_step]

    def open(self, judge: str, deadline: datetime.datetime | str | None = None) -> None:
        """Let players hand in lists. At the `deadline`, which replaces any earlier one, the lists lock by themselves.

        As text it is a time, such as "9:30" on the event's day, or "2026-04-24 18:00". If the last deadline has
        locked the lists, a new one unlocks them.
        """
        judge = required(judge, "the judge's name")
        with self._store.writing() as db:
            details = read_details(db)
            time = deadlines.as_time(deadline, details.date) if deadline else None
            stored = time and time.isoformat(timespec="seconds")
            if stored and time and time <= datetime.datetime.now().astimezone():
                raise EventError(f"{deadlines.time_in_words(stored)} has passed. Give a later deadline, or none.")
            if stored and details.locked_at:
                if details.locked_by != DEADLINE:
                    raise EventError("The lists are locked. Unlock them before you set a deadline.")
                locking.set_lock(db, judge, False)
            db.execute("UPDATE event SET submissions_open = 1, deadline = ?", [stored])
            log_action(db, judge, f"Opened submissions{f', until {stored}' if stored else ''}.")

    def close(self, judge: str) -> None:
        """Take no more lists from players, and drop any deadline. Their codes still show them their lists."""
        with self._store.writing() as db:
            db.execute("UPDATE event SET submissions_open = 0, deadline = NULL")
            log_action(db, required(judge, "the judge's name"), "Closed submissions.")

    @property
    def asks_birth_year(self) -> bool:
        """Whether a player must give their year of birth, which only a game with age divisions needs."""
        checker = self._store.checker
        return checker.format.game.division(checker.date.year - 10, checker.date) is not None

    def read(
        self, sources: Sequence[Source], checker: Checker | None = None, readings: Mapping[str, bytes] | None = None
    ) -> ReadList:
        """Read one list, and store nothing. Raises `InputError`.

        `checker` may be `event.checker.for_visitor(...)`. Pictures whose `readings` are given are not read again.
        """
        checker = checker or self._store.checker
        with checker._turn_in_process():
            one_list.measured(sources, checker._allowance())  # before anything is unpacked or shrunk
            item = as_one_list(sources)
        if sum(len(document.data) for document in item.documents) > LIST_BYTES:
            raise InputError(f"This is over the limit of {LIST_BYTES // MEGABYTE} MB for a list. Give fewer files.")
        try:
            outcome = tasks.carry_out(checker, Task(0, item, dict(readings or {})))
        except Cancelled:
            raise
        except Exception as error:  # only a visitor's checker lets one through
            outcome = Outcome(checker.failure(item.source, error))
        if isinstance(outcome.result, Failure):
            raise InputError(outcome.result.message)
        return ReadList(outcome.result.deck, outcome.readings, item, checker.names)

    def hand_in(
        self,
        read: ReadList,
        player: Player | None = None,
        *,
        code: str | None = None,
        corrected: Deck | None = None,
        action: str | None = None,
    ) -> Receipt:
        """Store a list for a `player`, or in place of the one with this `code`. `corrected` is as they settled it.

        `action` is a secret id, such as `secrets.token_hex()`. A repeat of it stores nothing, and gives the receipt
        again. Raises `SubmissionsClosed`, `WrongCode`, or `InputError` for details that will not do.
        """
        action = action or secrets.token_hex(16)
        player = None if code else self._checked(player or Player())
        with self._store.writing() as db:
            if not (known := _code_of_repeat(db, action, player, code)):
                if not read_details(db).submissions_open:
                    raise SubmissionsClosed("Lists cannot be handed in here at the moment. Please ask a judge.")
                if read._names is not self._store.checker.names:
                    raise Conflict("The event's cards or rules have just changed. Read the list again.")
                receipt, known = (receipts.find(db, code), code) if code else receipts.issue(db, action)
                self._file(db, read, corrected, player, receipt, _digest(action, player, receipt if code else None))
        return self.receipt(known)

    def repeat_of(self, action: str, player: Player | None = None, *, code: str | None = None) -> Receipt | None:
        """The receipt that `hand_in` gave for these arguments, if it has been carried out."""
        with self._store.reading() as db:
            known = _code_of_repeat(db, action, None if code else self._checked(player or Player()), code)
        return self.receipt(known) if known else None

    def receipt(self, code: str) -> Receipt:
        """How the lists with this code stand now. Raises `WrongCode`."""
        with self._store.reading() as db:
            return receipts.read(db, code, self._store.checker)

    def count(self) -> int:
        """How many lists players have handed in, replacements aside."""
        with self._store.reading() as db:
            return int(db.execute("SELECT count(*) FROM receipts").fetchone()[0])

    def changes_by_player(self, number: int) -> list[Change] | None:
        """What a player changed in the reading of this list before handing it in. None if staff took the list in."""
        query = "SELECT at, judge, kind, summary, reason FROM revisions WHERE list = ? AND revision = 2 AND judge = ?"
        with self._store.reading() as db:
            if not db.execute("SELECT 1 FROM hand_ins WHERE list = ?", [bounded(number)]).fetchone():
                return None
            return [Change(*row) for row in db.execute(query, [number, BY_THE_PLAYER])]

    def _checked(self, player: Player) -> Player:
        """The details, tidied. The messages are for a child."""
        name, written_id = (" ".join(tidy(text or "").split()) for text in (player.name, player.id))
        year, this_year = player.birth_year, datetime.date.today().year
        if not any(map(str.isalpha, name)):
            raise InputError("Please type your first and last name.")
        if len(name) > LONGEST_NAME or len(written_id) > LONGEST_ID:
            raise InputError(f"A name may have {LONGEST_NAME} letters, and a Player ID {LONGEST_ID}.")
        if (year is not None or self.asks_birth_year) and not this_year - OLDEST_PLAYER <= (year or 0) < this_year:
            raise InputError(f"Please type the year you were born, with four digits, like {this_year - 10}.")
        return Player(name, player_id(written_id), year)

    def _file(
        self, db: Connection, read: ReadList, corrected: Deck | None, player: Player | None, receipt: int, digest: str
    ) -> None:
        checker, all_earlier = self._store.checker, receipts.lists_of(db, receipt)
        earlier = receipts.of_one_player(all_earlier)
        size, rank = sum(len(document.data) for document in read._item.documents), rank_of_hand_in(db)
        _require_room(db, len(all_earlier), size)
        typed = player or earlier[0].written_player
        filing = Filing(db, BY_THE_PLAYER, earlier[-1].player if earlier else None)
        number = filing.insert(replace(read._item, source=_SOURCE, player=typed), fingerprint(digest), rank)
        db.execute("INSERT INTO hand_ins VALUES (?, ?, ?, ?, ?, NULL, NULL)", [number, receipt, digest, size, rank])
        # Before the reading is saved, which would take the typed details for a photo's and doubt them.
        attach_if_sure(db, [find_list(db, number)])
        as_read = replace(read.deck, player=typed)
        outcome = Outcome(checker.judge(as_read, _SOURCE), dict(read.readings))
        saving.save(db, tasks.load(db, number), outcome, checker)
        if not (stored := find_list(db, number)).revision:
            raise InputError("This list could not be stored. Please ask a judge.")
        if corrected and (deck := replace(corrected, player=typed)) != as_read:
            blob = to_blob(deck, [document.data for document in read._item.documents], checker.names)
            summary = describe_changes(as_read, deck, checker.format.game)
            add_revision(db, stored, "correction", BY_THE_PLAYER, summary, blob, {})
            judge_again(db, checker, stored, deck, {})
        if not read.seems_to_be_of(typed.name or ""):
            log_action(db, "", f"The list itself names {read.deck.player}.", number)
        if earlier:
            _take_over(db, earlier, stored, filing.locked)
            holding.hold_if_code_is_in_doubt(db, stored, earlier, is_split=earlier != all_earlier)
        else:
            holding.hold_if_name_is_taken(db, stored, receipt)


def _take_over(db: Connection, earlier: list[StoredList], new: StoredList, is_locked: bool) -> None:
    """Withdraw the `earlier` lists that still wait for a judge. One that counts is replaced by its rank alone."""
    log_action(db, BY_THE_PLAYER, f"Handed in with the code of list {earlier[-1].number}.", new.number)
    if earlier[-1].player:  # a judge has confirmed whose it is, or has yet to
        db.execute("UPDATE lists SET names_another = ? WHERE number = ?", [earlier[-1].names_another, new.number])
    for old in earlier:
        if not old.withdrawn and (old.late or (not is_locked and (old.held or old.player is None))):
            db.execute("UPDATE lists SET withdrawn = 1 WHERE number = ?", [old.number])
            choose_counting_list(db, old.player)
            log_action(db, BY_THE_PLAYER, f"Replaced it with list {new.number}.", old.number)


def _require_room(db: Connection, with_this_code: int, size: int) -> None:
    if with_this_code >= LISTS_A_CODE:
        raise InputError(f"You have handed in {LISTS_A_CODE} lists, which is the limit. Please ask a judge.")
    lists, total = db.execute("SELECT count(*), total(bytes) FROM hand_ins").fetchone()
    if lists >= LISTS_AN_EVENT or total + size > EVENT_BYTES:
        raise InputError("This event has no room for more lists from phones. Please give yours to a judge.")


def _digest(action: str, player: Player | None, receipt: int | None) -> str:
    """The action's digest. It includes the sender, so that two who chose one id do not get each other's receipt."""
    return fingerprint("hand-in", action, receipt, player and (person_key(player.name), id_key(player.id)))


def _code_of_repeat(db: Connection, action: str, player: Player | None, code: str | None) -> str | None:
    digest = _digest(action, player, receipts.find(db, code) if code else None)
    row = db.execute("SELECT receipt FROM hand_ins WHERE action_digest = ?", [digest]).fetchone()
    return (code or receipts.issued_for(db, row[0], action)) if row else None
