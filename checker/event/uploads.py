"""Take lists in: store each first, and read it afterwards, so that a crash while reading loses nothing."""

import json
import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from checker.event import roster
from checker.event.database import Connection, now, storable
from checker.event.records import Added, StoredList
from checker.event.revisions import add_revision, save_result
from checker.event.store import Store, choose_counting_list, find_list, originals, read_details
from checker.event.stored_decks import to_blob
from checker.intake.documents import Source, document_of
from checker.lists.people_preview import ColumnChoice, Preview
from checker.model import Failure, Player, Report, whereabouts
from checker.pipeline.inputs import FormOptions, open_input
from checker.pipeline.items import Item, fingerprint

log = logging.getLogger(__name__)
T = TypeVar("T")
Progress = Callable[[int, int], None]  # lists done, and lists in all
# A transaction costs a disk flush, so quick lists share one.
BATCH_SECONDS, BATCH_LISTS, BATCH_BYTES = 0.3, 50, 2**24


class Uploads:
    """`event.uploads`: the two halves of `Event.add`. See `Event` for the arguments that they share."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def preview(self, source: Source, columns: ColumnChoice | None = None) -> Preview | None:
        """How `store` would read a form's columns; None if the file is no form. Raises `InputError`."""
        return open_input(source, FormOptions(columns, oldest_first=True)).preview()

    def store(
        self,
        sources: Iterable[Source],
        judge: str = "",
        player: int | None = None,
        *,
        columns: ColumnChoice | None = None,
    ) -> Iterator[Added]:
        """Store each list in `sources`, unread, as the result is iterated. One that is there is not stored again."""
        return self._stored(self._store.checker.items(sources, columns=columns, oldest_first=True), judge, player)

    def store_as_one(self, sources: Sequence[Source], judge: str = "", player: int | None = None) -> Added:
        """Store several photos or files as one list, unread."""
        documents = tuple(map(document_of, sources))
        for document in documents:
            document.kind()  # raises for a file that cannot be a list
        item = Item(documents[0].name, documents, fingerprint=fingerprint(*(file.data for file in documents)))
        return next(self._stored([item], judge, player))

    def waiting(self) -> list[int]:
        """The numbers of the lists that are stored but not yet read."""
        with self._store.reading() as db:
            return [row[0] for row in db.execute("SELECT number FROM lists WHERE status = 'reading' ORDER BY number")]

    def read_waiting(
        self,
        numbers: Sequence[int] | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Read the lists with these `numbers` if they still wait, by default all that do. Others may do the same."""
        numbers = self.waiting() if numbers is None else numbers
        self.read_each(numbers, lambda stored: stored.status == "reading", self.save_reading, jobs, executor, progress)

    def read_each(
        self,
        numbers: Sequence[int],
        is_wanted: Callable[[StoredList], bool],
        save: Callable[[Connection, StoredList, Report | Failure], None],
        jobs: int | None,
        executor: Executor | None,
        progress: Progress | None,
    ) -> None:
        """Read these lists from their originals, and call `save` with each result inside a write transaction.

        `is_wanted` is asked before a list is read and again before it is saved, since others may change it meanwhile.
        """
        in_hand: deque[tuple[int, int]] = deque()  # of each list being read: its place in `numbers`, and its number

        def items() -> Iterator[Item]:
            for done, number in enumerate(numbers, 1):
                with self._store.reading() as db:
                    stored = find_list(db, number)
                    documents = originals(db, number) if is_wanted(stored) else None
                if documents:
                    in_hand.append((done, number))
                    yield Item(stored.source, documents, player=stored.written_player)

        results = ((*in_hand.popleft(), result) for result in self._store.checker.check_items(items(), jobs, executor))
        # A result that took OCR counts as a full batch, so that slow work is saved at once.
        for batch in _batched(results, lambda read: BATCH_BYTES if _took_ocr(read[2]) else 0):
            with self._store.writing() as db:
                for _, number, result in batch:
                    if is_wanted(stored := find_list(db, number)):
                        save(db, stored, result)
            failed = sum(isinstance(result, Failure) for _, _, result in batch)
            log.debug("Lists read: %d, failed: %d (now at %d of %d)", len(batch), failed, batch[-1][0], len(numbers))
            if progress:
                progress(batch[-1][0], len(numbers))

    def save_reading(self, db: Connection, stored: StoredList, result: Report | Failure) -> None:
        """Store a list's first reading, and give the list to its player if that is sure. A `save` for `read_each`."""
        if isinstance(result, Report):
            files = [document.data for document in originals(db, stored.number)] if result.deck.pictures else []
            deck = to_blob(result.deck, files, self._store.checker.names)
            add_revision(db, stored, "read", "", f"Read as {result.verdict}.", deck, {})
            stored = replace(stored, written_player=result.deck.player, from_picture=_took_ocr(result))
            values = [_json(stored.written_player), stored.from_picture, stored.number]
            db.execute("UPDATE lists SET written_player = ?, from_picture = ? WHERE number = ?", values)
        save_result(db, stored, result)
        roster.attach_if_sure(db, [stored])

    def _stored(self, items: Iterable[Item], judge: str, player: int | None) -> Iterator[Added]:
        for batch in _batched(items, lambda item: sum(len(document.data) for document in item.documents)):
            with self._store.writing() as db:
                locked = bool(read_details(db).locked_at)
                added = [replace(_insert(db, item, judge, player, locked), preview=item.preview) for item in batch]
            log.debug("Lists given: %d, newly stored: %d", len(added), sum(upload.new for upload in added))
            yield from added


def _insert(db: Connection, item: Item, judge: str, player: int | None, locked: bool) -> Added:
    origin = storable(whereabouts(item.source, item.member, item.page, item.row))
    if item.problem:
        return Added(origin, problem=item.problem)
    digest = fingerprint(item.fingerprint, player) if player else item.fingerprint
    if known := db.execute("SELECT number FROM lists WHERE fingerprint = ?", [digest]).fetchone():
        # Adding a failed list again retries it, since the cause (a missing engine, say) may be gone.
        db.execute("UPDATE lists SET status = 'reading' WHERE number = ? AND status = 'error'", [known[0]])
        return Added(origin, known[0])
    member = item.member and storable(item.member)
    # An answer ranks by when it was sent, so an old export that is added late replaces nothing. Any other list ranks
    # just above all that are there.
    rank = item.sent and (item.sent - datetime.min) // timedelta(microseconds=1)
    place = [storable(item.source), member, item.page, item.row]
    number = db.execute(
        """INSERT INTO lists (fingerprint, source, member, page, row, written_player, player, added_at, added_by, late,
           rank) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, (SELECT coalesce(max(rank), 0) + 1 FROM lists)))""",
        [digest, *place, _json(item.player), player, now(), judge, locked, rank],
    ).lastrowid
    files = [(number, storable(document.name), document.data) for document in item.documents]
    db.executemany("INSERT INTO originals VALUES (?, ?, ?)", files)
    choose_counting_list(db, player)
    return Added(origin, number, new=True)


def _took_ocr(result: Report | Failure) -> bool:
    return isinstance(result, Report) and any(entry.line.evidence for entry in result.entries)


def _json(player: Player) -> str:
    return json.dumps(vars(player))


def _batched(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """The items in batches, each ended by BATCH_LISTS, by BATCH_SECONDS, or by a total `size` of BATCH_BYTES."""
    batch: list[T] = []
    total, started = 0, time.monotonic()
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) >= BATCH_LISTS or total >= BATCH_BYTES or time.monotonic() - started > BATCH_SECONDS:
            yield batch
            batch, total, started = [], 0, time.monotonic()
    if batch:
        yield batch
