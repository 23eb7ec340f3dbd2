"""Take lists in: store each first, and read it afterwards, so that a crash while reading loses nothing."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain, islice

from checker.errors import EventError
from checker.event.reading.batches import batched
from checker.event.reading.reader import ListReader
from checker.event.records import Added
from checker.event.storage.actions import note_done, result_of
from checker.event.storage.database import Connection, storable
from checker.event.storage.guards import require_reason_if_locked, required
from checker.event.storage.queries import bounded, find_list, find_lists
from checker.event.uploads import page_copies
from checker.event.uploads.filing import Filing, Import, digest_of, list_with
from checker.event.uploads.one_list import as_one_list
from checker.event.uploads.photos import shrunk
from checker.intake.documents import Document, Source, each_source
from checker.lists.people.previews import ColumnChoice, Preview
from checker.model import whereabouts
from checker.pipeline.inputs import FormOptions, open_input
from checker.pipeline.items import Item

log = logging.getLogger(__name__)


class Uploads(ListReader):
    """`event.uploads` stores lists and reads them, as two steps of `Event.add`. See `Event` for the arguments.

    No list is stored twice. One that is handed in again by itself counts again, or is late after the lock. One that
    comes again in an import (several files, a folder, a zip, a stack of scans or a form) changes nothing.

    `action` is an id that the sender gives a hand-in. If it comes again, nothing changes and the same list is given.
    """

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
        as_import: bool = False,
    ) -> Iterator[Added]:
        """Store each list in `sources`, unread, as the result is iterated.

        With `as_import`, even a single file is taken as an import.
        """
        first = list(islice(rest := each_source(sources), 2))
        is_one_file = len(first) == 1 and (isinstance(first[0], Document) or not os.path.isdir(first[0]))  # noqa: PTH112
        items = self._store.checker.items(chain(first, rest), columns=columns, oldest_first=True)
        return self._stored(items, judge, player, is_one_file and not as_import)

    def store_as_one(
        self,
        sources: Sequence[Source],
        judge: str = "",
        player: int | None = None,
        *,
        action: str | None = None,
        replaces: int | None = None,
        taken_at: datetime | None = None,
    ) -> Added:
        """Store several photos or files as one list, unread. Raises `InputError` if one cannot be part of a list.

        The list numbered `replaces` is withdrawn, unless it counts and the lists are locked, or it is another
        player's. Without a `player`, the new list goes to that list's. `taken_at` is the local time of the photo, if it
        has been on its way: a list that the player has handed in since then still counts.
        """
        item = as_one_list(sources)
        with self._store.writing() as db:
            if done := result_of(db, action):
                return _added(db, done, item, new=False)
            earlier = next(iter(find_lists(db, "lists.number = ?", replaces and bounded(replaces))), None)
            filing = Filing(db, judge, earlier.player if earlier and player is None else player, taken_at)
            number, new = filing.hand_in(item)
            if earlier and earlier.number != number:
                filing.withdraw_for_retake(earlier)
            note_done(db, action, number)
            return _added(db, number, item, new)

    def add_page(
        self, number: int, source: Source, judge: str, *, action: str | None = None, replaces_last: bool = False
    ) -> Added:
        """Add one more photo or file to a list, which then waits to be read again. `new` is false if it has it already.

        After the lock only a late list can change. The pages of any other go with the new one into a late list, which
        the result names. With `replaces_last`, the page that was added last is first taken off.
        """
        item = as_one_list([source])
        with self._store.writing() as db:
            if done := result_of(db, action):
                return _added(db, done, item, new=False)
            number, new = Filing(db, judge, find_list(db, number).player).add_page(number, item, replaces_last)
            note_done(db, action, number)
            return _added(db, number, item, new)

    def has_added_page(self, number: int) -> bool:
        """Whether `remove_last_page` has a page to take off this list."""
        with self._store.reading() as db:
            return not find_list(db, number).withdrawn and page_copies.has_added_page(db, number)

    def remove_last_page(self, number: int, judge: str, reason: str | None = None) -> int:
        """Withdraw a list for a new one that is as it stood before its last added page. Gives the new one's number."""
        with self._store.writing() as db:
            if (stored := find_list(db, number)).withdrawn or not page_copies.has_added_page(db, number):
                raise EventError("This list has no added page to take off.")
            if stored.counts:
                require_reason_if_locked(db, reason, "taking a page off is an amendment")
            return page_copies.take_last_page_off(db, stored, required(judge, "the judge's name"), reason)

    def list_of(self, action: str) -> int | None:
        """The number of the list that this hand-in or page went to; None if it has not arrived."""
        with self._store.reading() as db:
            return result_of(db, action)

    def _stored(self, items: Iterator[Item], judge: str, player: int | None, is_one_file: bool) -> Iterator[Added]:
        first = list(islice(items, 2 if is_one_file else 0))
        by_itself = len(first) == 1 and first[0].member is None and first[0].row is None
        run = Import()
        ready = (self._shrunk(item, player, by_itself) for item in chain(first, items))
        for batch in batched(ready, lambda item: sum(len(document.data) for document in item.documents)):
            with self._store.writing() as db:
                filing = Filing(db, judge, player)
                stored = [
                    (None, False) if item.problem else filing.hand_in(item) if by_itself else run.store(filing, item)
                    for item in batch
                ]
                added = [_added(db, number, item, new) for item, (number, new) in zip(batch, stored, strict=True)]
            log.debug("Lists given: %d, newly stored: %d", len(added), sum(upload.new for upload in added))
            yield from added

    def _shrunk(self, item: Item, player: int | None, by_itself: bool) -> Item:
        """The item as it is stored. That takes a while, so it is done outside the transaction, and not for a repeat."""
        if not item.may_need_ocr:
            return item
        with self._store.reading() as db:
            if not by_itself and list_with(db, digest_of(item, player)):
                return item
        return replace(item, documents=tuple(small for file in item.documents for small in shrunk(file)))


def _added(db: Connection, number: int | None, item: Item, new: bool) -> Added:
    origin = storable(whereabouts(item.source, item.member, item.page, item.row))
    return Added(origin, number, new, item.problem, item.preview, bool(number and find_list(db, number).counts))
