"""Read the lists that are stored and still wait."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial

from checker.api import Checker
from checker.event.pools import pool_reading
from checker.event.reading import saving, tasks
from checker.event.reading.batches import BATCH_BYTES, batched
from checker.event.reading.tasks import Outcome, Task
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import find_list, read_details
from checker.event.storage.store import Store
from checker.model import Failure, Report
from checker.pipeline import parallel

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
        read_lists(self._store, numbers, saving.is_waiting, saving.save, jobs, executor, progress)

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

        def is_needed(db: Connection, number: int) -> bool:
            return is_wanted(find_list(db, number)) and not read_details(db).purged_at

        def save_outcome(db: Connection, task: Task, outcome: Outcome, _: Checker) -> bool:
            save(db, find_list(db, task.number), outcome.result)
            return True

        read_lists(self._store, numbers, is_needed, save_outcome, jobs, executor, progress)

    def save_reading(self, db: Connection, stored: StoredList, result: Report | Failure) -> None:
        """Store a list's reading, and give the list to its player if that is sure. A `save` for `read_each`."""
        task = tasks.load(db, stored.number)
        saving.save(db, task, Outcome(result, task.readings), self._store.checker)


def read_lists(
    store: Store,
    numbers: Sequence[int],
    is_needed: Callable[[Connection, int], bool],
    save: Callable[[Connection, Task, Outcome, Checker], bool],
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> None:
    """Read and `save` each list that `is_needed`. It is read again if `save` gives False, or the rules changed."""
    while pool_reading.read_next(store):
        pass  # the lists are judged against the pools, so those come first
    checker = store.checker
    in_hand: deque[tuple[int, Task]] = deque()  # each with its place in `numbers`
    again: list[int] = []

    def needed() -> Iterator[Task]:
        for done, number in enumerate(numbers, 1):
            if again and store.checker is not checker:
                again.extend(numbers[done - 1 :])
                return
            with store.reading() as db:
                task = tasks.load(db, number) if is_needed(db, number) else None
            if task:
                in_hand.append((done, task))
                yield task

    work = partial(tasks.carry_out, checker)
    outcomes = parallel.in_order(work, needed(), lambda task: task.item.may_need_ocr, jobs, executor)
    # An outcome that rests on OCR counts as a full batch, so that slow work is saved at once.
    results = ((*in_hand.popleft(), outcome) for outcome in outcomes)
    for batch in batched(results, lambda read: BATCH_BYTES if read[2].readings else 0):
        with store.writing() as db:
            is_stale = store.checker is not checker
            for _, task, outcome in batch:
                if is_needed(db, task.number) and (is_stale or not save(db, task, outcome, checker)):
                    again.append(task.number)
        failed = sum(isinstance(outcome.result, Failure) for _, _, outcome in batch)
        log.debug("Lists read: %d, failed: %d (now at %d of %d)", len(batch), failed, batch[-1][0], len(numbers))
        if progress:
            progress(batch[-1][0], len(numbers))
    if again:
        read_lists(store, sorted(again), is_needed, save, jobs, executor, progress)
