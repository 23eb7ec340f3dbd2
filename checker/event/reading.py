"""Read the lists that are stored and still wait."""

import json
import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from checker.event import roster
from checker.event.batches import BATCH_BYTES, batched
from checker.event.database import Connection
from checker.event.records import StoredList
from checker.event.revisions import add_revision, save_result
from checker.event.store import Store, find_list, originals
from checker.event.stored_decks import to_blob
from checker.model import Failure, Report
from checker.pipeline.items import Item

log = logging.getLogger(__name__)
Progress = Callable[[int, int], None]  # lists done, and lists in all


class ListReader:
    """The half of `event.uploads` that reads."""

    def __init__(self, store: Store) -> None:
        self._store = store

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
        for batch in batched(results, lambda read: BATCH_BYTES if _took_ocr(read[2]) else 0):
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
            values = [json.dumps(vars(stored.written_player)), stored.from_picture, stored.number]
            db.execute("UPDATE lists SET written_player = ?, from_picture = ? WHERE number = ?", values)
        save_result(db, stored, result)
        roster.attach_if_sure(db, [stored])


def _took_ocr(result: Report | Failure) -> bool:
    return isinstance(result, Report) and any(entry.line.evidence for entry in result.entries)
