"""Take lists in: store each first, and read it afterwards, so that a crash while reading loses nothing."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from checker.event.batches import batched
from checker.event.database import Connection, now, storable
from checker.event.reading import ListReader
from checker.event.records import Added
from checker.event.store import choose_counting_list, read_details
from checker.intake.documents import Source, document_of
from checker.lists.people_preview import ColumnChoice, Preview
from checker.model import whereabouts
from checker.pipeline.inputs import FormOptions, open_input
from checker.pipeline.items import Item, fingerprint

log = logging.getLogger(__name__)


class Uploads(ListReader):
    """`event.uploads`: the two halves of `Event.add`. See `Event` for the arguments that they share."""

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

    def _stored(self, items: Iterable[Item], judge: str, player: int | None) -> Iterator[Added]:
        for batch in batched(items, lambda item: sum(len(document.data) for document in item.documents)):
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
        [digest, *place, json.dumps(vars(item.player)), player, now(), judge, locked, rank],
    ).lastrowid
    files = [(number, storable(document.name), document.data) for document in item.documents]
    db.executemany("INSERT INTO originals VALUES (?, ?, ?)", files)
    choose_counting_list(db, player)
    return Added(origin, number, new=True)
