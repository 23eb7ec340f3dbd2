"""File a list in the event: as a new one, or as one that has come before."""

import json
from collections.abc import Iterable
from datetime import datetime
from pathlib import PureWindowsPath

from checker.event.players import contacts
from checker.event.records import StoredList
from checker.event.storage.database import Connection, now, storable
from checker.event.storage.queries import (
    choose_counting_list,
    find_list,
    find_lists,
    log_action,
    originals,
    rank_at,
    rank_of_hand_in,
    read_details,
)
from checker.event.uploads import page_copies
from checker.event.uploads.resent_forms import StoredAnswers, keep_what_is_new
from checker.intake.documents import Document
from checker.pipeline.items import Item, fingerprint


class Filing:
    """Stores lists for `player`, in one transaction. `hand_in` and `add_page` give the number, and if it is new."""

    def __init__(self, db: Connection, judge: str, player: int | None, taken_at: datetime | None = None) -> None:
        self.taken_at = taken_at
        self.db, self.judge, self.locked = db, judge, bool(read_details(db).locked_at)
        self.meant_for = player
        # A player may be removed while their photo is on its way.
        self.player = player if db.execute("SELECT 1 FROM players WHERE number = ?", [player]).fetchone() else None

    def hand_in(self, item: Item) -> tuple[int, bool]:
        digest = digest_of(item, self.meant_for)
        while (known := list_with(self.db, digest)) and (
            self._may_be_anothers(known, item) or page_copies.has_added_page(self.db, known.number)
        ):
            digest = fingerprint(digest, known.number)
        if not known:
            return self.insert(item, digest, rank_of_hand_in(self.db, self.taken_at)), True
        self.retry(known, item)
        self.count_again(known)
        return known.number, False

    def _may_be_anothers(self, known: StoredList, item: Item) -> bool:
        """Whether the same content may be another player's list than the `known` one, which must then stay as it is."""
        if self.player:
            return known.player != self.player
        if known.player is None or str(known.written_player) or item.may_need_ocr:
            return False
        # Players copy decks. A typed one that names nobody is known by its file's name, which a paste lacks.
        name = PureWindowsPath(storable(item.source))
        return not name.suffix or name.name != PureWindowsPath(known.source).name

    def insert(self, item: Item, digest: str, rank: int | None = None) -> int:
        # An answer ranks by when it was sent, so an old export that is added late replaces nothing. Any other list of
        # an import ranks just above all that are there.
        rank = rank or (rank_at(item.sent) if item.sent else None)
        place = [storable(item.source), item.member and storable(item.member), item.page, item.row]
        written = [json.dumps(vars(item.player)), item.sent and item.sent.isoformat()]
        number = self.db.execute(
            """INSERT INTO lists (fingerprint, source, member, page, row, written_player, sent, player, added_at,
                                  added_by, late, rank)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, (SELECT coalesce(max(rank), 0) + 1 FROM lists)))""",
            [digest, *place, *written, self.player, now(), self.judge, self.locked, rank],
        ).lastrowid
        assert number
        self._append(number, item.documents)
        choose_counting_list(self.db, self.player)
        return number

    def retry(self, known: StoredList, item: Item) -> None:
        """Have a list that failed read again, since the cause (a missing engine, say) may be gone."""
        if known.status == "error":
            self.db.execute("UPDATE lists SET status = 'reading' WHERE number = ?", [known.number])
        # An earlier release stored a zip whole, and could then never save the reading of its pictures.
        if not known.revision and any(file.data.startswith(b"PK") for file in originals(self.db, known.number)):
            self.db.execute("DELETE FROM originals WHERE list = ?", [known.number])
            self._append(known.number, item.documents)

    def count_again(self, known: StoredList) -> None:
        """Make a list that was handed in again its player's latest."""
        if self.locked and known.counts:
            return
        values = [self.locked, rank_of_hand_in(self.db, self.taken_at), known.number]
        self.db.execute(
            "UPDATE lists SET withdrawn = 0, held = 0, late = ?, rank = max(rank, ?) WHERE number = ?", values
        )
        choose_counting_list(self.db, known.player)
        if not known.counts:
            summary = "Handed in again, after the lock." if self.locked else "Handed in again, so it counts again."
            log_action(self.db, self.judge, summary, known.number)

    def withdraw_for_retake(self, earlier: StoredList) -> None:
        if earlier.withdrawn or (self.locked and earlier.counts) or earlier.player not in (None, self.player):
            return
        self.db.execute("UPDATE lists SET withdrawn = 1 WHERE number = ?", [earlier.number])
        choose_counting_list(self.db, earlier.player)
        log_action(self.db, self.judge, "Withdrew the list, since it was taken again.", earlier.number)

    def add_page(self, number: int, page: Item, replaces_last: bool = False) -> tuple[int, bool]:
        target = stored = find_list(self.db, number)
        digest = fingerprint("with more pages", number)
        if self.locked and not stored.late:
            # A second page after the lock joins the first in the same late list.
            while (copy := list_with(self.db, digest)) and (copy.withdrawn or not copy.late):
                digest = fingerprint(digest, copy.number)
            target = copy or stored
        known = {file.data for file in originals(self.db, target.number)}
        more = tuple({file.data: file for file in page.documents if file.data not in known}.values())
        if not more or page.fingerprint in map(fingerprint, known):  # an older list has its photos at full size
            return target.number, False
        replaces_last = replaces_last and page_copies.has_added_page(self.db, target.number)
        if self.locked and not target.late:
            number = page_copies.copy(self.db, target, self.judge, digest, without_last_page=replaces_last)
            values = [rank_of_hand_in(self.db), number]
            self.db.execute("UPDATE lists SET late = 1, rank = ? WHERE number = ?", values)
            summary = f"A page came after the lock. List {number} has all the pages."
            log_action(self.db, self.judge, summary, target.number)
        else:
            number = page_copies.take_last_page_off(self.db, target, self.judge) if replaces_last else target.number
        page_copies.note_new_page(self.db, number)
        self._append(number, more)
        self.db.execute("UPDATE lists SET status = 'reading' WHERE number = ?", [number])
        choose_counting_list(self.db, target.player)
        log_action(self.db, self.judge, "Added a page.", number)
        return number, True

    def _append(self, number: int, documents: Iterable[Document]) -> None:
        files = [(number, storable(document.name), document.data) for document in documents]
        self.db.executemany("INSERT INTO originals VALUES (?, ?, ?)", files)


class Import:
    """One run over many lists, which may have been run before."""

    def __init__(self) -> None:
        self._answers = StoredAnswers()
        self._new: set[int] = set()

    def store(self, filing: Filing, item: Item) -> tuple[int, bool]:
        is_answer, digest = item.row is not None, digest_of(item, filing.meant_for)
        if item.preview:
            self._answers.begin_form()
        known = list_with(filing.db, digest)
        if not known and is_answer and (number := self._answers.find(filing.db, item, filing.player)):
            keep_what_is_new(filing.db, number, item, filing.judge, filing.locked)
            known = find_list(filing.db, number)
        number = known.number if known else filing.insert(item, digest)
        contacts.keep_for_list(filing.db, number, item.contact)
        is_in_order = not is_answer or (self._answers.take(item, number) and not item.sent)
        if not known:
            self._new.add(number)
            return number, True
        filing.retry(known, item)
        if number in self._new and is_in_order:  # this very import holds one list, another, and the first again
            filing.count_again(known)
        return number, False


def digest_of(item: Item, player: int | None) -> str:
    """The fingerprint under which the item is stored, if it is given for this player."""
    return fingerprint(item.fingerprint, player) if player else item.fingerprint


def list_with(db: Connection, digest: str) -> StoredList | None:
    return next(iter(find_lists(db, "fingerprint = ?", digest)), None)
