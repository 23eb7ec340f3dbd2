"""Read an event's lists in the background, whether or not anyone has a page open."""

import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field

import card_db
from checker.api import Checker
from checker.errors import DeckcheckError, EventError, where_raised
from checker.event import rule_changes
from checker.event.event import Event
from checker.event.pools import pool_reading
from checker.event.reading import saving, tasks
from checker.event.reading.batches import BATCH_LISTS, BATCH_SECONDS
from checker.event.reading.tasks import Outcome, Task
from checker.pipeline.parallel import default_jobs
from checker.vision.worker.turns import Caller

log = logging.getLogger(__name__)
LOOK_AGAIN_SECONDS = 5.0
_UNFORESEEN = "Reading in the background failed ({}), and is being tried again. If this stays, restart the app."
MOST_HURRIED = 20  # lists, the last that were asked for
# After a change of the rules every list waits. These are the ones with a file that has never been read.
_UNREAD = f"{saving.WAITING} AND files_read < (SELECT count(*) FROM originals WHERE list = number)"
# Lists that somebody at the desk waits for come first: those passed to `hurry`, and an unread one if a phone sent
# it, a judge chose its player or added a page, or it is the newest of all.
_IN_ORDER = f"""
    SELECT number, number IN ({{hurried}}) OR {_UNREAD} AND (
        number IN (SELECT result FROM actions) OR player NOT NULL OR revision > 0
        OR number = (SELECT max(number) FROM lists)
    ) AS from_desk
    FROM lists WHERE {saving.WAITING_OR_MARKED} ORDER BY from_desk DESC, {_UNREAD} DESC, number LIMIT ?
"""


@dataclass(frozen=True)
class _Work:
    task: Task
    checker: Checker
    from_desk: bool
    outcome: "Future[Outcome]" = field(default_factory=Future)


class BackgroundReader:
    """Reads the lists that wait, those from the desk first, and then goes on with any re-check. It starts at once.

    `trouble` says why its last try failed, and is empty while all is well. It tries again until it is stopped.
    """

    def __init__(self, event: Event) -> None:
        self.event = event
        self.trouble = ""
        self._rechecks = 0
        self._store = event._store
        self._in_hand: dict[int, _Work] = {}  # by list: being read, or read and not yet saved
        self._hurried: tuple[int, ...] = ()
        self._woken, self._stopped = threading.Event(), threading.Event()
        # Only this thread touches the file. Others read a picture each.
        self._thread = threading.Thread(target=self._run, name="deckcheck reader", daemon=True)
        self._thread.start()

    @property
    def rechecks(self) -> int:
        """Counts the calls of `recheck`, and the changes of the event's format or date by any process."""
        with suppress(EventError), self._store.reading() as db:  # `trouble` tells of a file that is away
            return self._rechecks + len(rule_changes.history(db))
        return self._rechecks

    def wake(self) -> None:
        """Look for work now, not at the next turn."""
        self._woken.set()

    def recheck(self) -> None:
        """Mark every list for a re-check, and start on it."""
        self.event.start_recheck()
        self._rechecks += 1
        self.wake()

    def hurry(self, number: int) -> None:
        """Take this list with the desk's, ahead of the rest of a re-check, since a judge is waiting for it."""
        if number not in self._hurried:
            self._hurried = (number, *self._hurried)[:MOST_HURRIED]
        self.wake()

    def stop(self) -> None:
        """Return once the file is left alone for good. Lists that were being read still wait."""
        self._stopped.set()
        self._woken.set()
        self._thread.join()

    def _run(self) -> None:
        while True:
            self._woken.clear()
            if self._stopped.is_set():
                return
            try:
                self._turn()
                self.trouble = ""
            except BaseException as error:  # even a library's SystemExit must not end the thread
                log.debug("The background reader failed:\n%s", where_raised(error))
                is_clear = isinstance(error, DeckcheckError | card_db.CatalogueError)
                self.trouble = str(error) if is_clear else _UNFORESEEN.format(type(error).__name__)
            self._woken.wait(LOOK_AGAIN_SECONDS)

    def _turn(self) -> None:
        details = self._store.details
        if details.id != self.event._id:
            raise EventError(f"{self.event.path.name} is now another event's file. Open the event again.")
        if details.purged_at:
            self._in_hand.clear()
            return
        self._save()
        if pool_reading.read_next(self._store, Caller(lambda: not self._stopped.is_set(), in_background=True)):
            self.wake()  # the lists are judged against the pools, so those come first
        else:
            self._start()

    def _save(self) -> None:
        """Store what has been read. If that fails, it is kept for the next turn."""
        if not (done := [work for work in self._in_hand.values() if work.outcome.done()]):
            return
        with self._store.writing() as db:
            if self._stopped.is_set():  # some of these may only have been cancelled
                return
            today = self._store.checker
            for work in done:
                if work.checker is today and saving.is_waiting_or_marked(db, work.task.number):
                    saving.save(db, work.task, work.outcome.result(), today)
        for work in done:
            del self._in_hand[work.task.number]

    def _start(self) -> None:
        """Start on the next lists, up to one for each core. Typed ones are read here, a batch at a time."""
        checker, started = self._store.checker, time.monotonic()
        hurried = self._hurried
        query = _IN_ORDER.format(hurried=", ".join("?" * len(hurried)))
        with self._store.reading() as db:
            queue = db.execute(query, [*hurried, BATCH_LISTS + len(self._in_hand)]).fetchall()
        for number, from_desk in (row for row in queue if row[0] not in self._in_hand):
            # A list from the desk waits only for others from the desk, so it gets the next OCR worker that is free.
            busy = [work for work in self._in_hand.values() if not work.outcome.done()]
            rivals = [work for work in busy if work.from_desk] if from_desk else busy
            if len(rivals) >= default_jobs():
                return
            with self._store.reading() as db:
                work = _Work(tasks.load(db, number), checker, bool(from_desk))
            if work.task.item.may_need_ocr:
                threading.Thread(target=self._read, args=(work,), daemon=True).start()
            else:
                self._read(work)
            self._in_hand[number] = work
            if time.monotonic() - started > BATCH_SECONDS or self._stopped.is_set():
                self.wake()
                return

    def _read(self, work: _Work) -> None:
        caller = Caller(lambda: not self._stopped.is_set(), in_background=not work.from_desk)
        try:
            work.outcome.set_result(tasks.carry_out(work.checker._for(caller), work.task))
        except BaseException as error:
            failure = work.checker.failure(work.task.item.source, RuntimeError(type(error).__name__))
            work.outcome.set_result(Outcome(failure))
        self.wake()
