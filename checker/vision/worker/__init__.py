"""OCR in a process of its own, so that a hang or a crash costs one picture.

The process is a plain subprocess: `multiprocessing` would run the caller's main script again on Windows and macOS.
Staff and visitors have separate workers, since a process cannot get back the priority that it gave up.
"""

import atexit
import logging
import os
import queue
import sys
import time
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import Any

from checker.errors import InputError
from checker.model import Picture, Reading
from checker.model.sheet_template import PageGuide
from checker.vision.worker.process import Worker, WorkerDied
from checker.vision.worker.turns import CALLER, Caller, Turns

log = logging.getLogger(__name__)
COMMAND = [sys.executable, "-P", "-m", "checker.vision.worker"]
MAX_WORKERS = os.cpu_count() or 1
VISITORS_WORKERS = 1 if MAX_WORKERS < 8 else 2  # each takes most of a gigabyte


class Job(StrEnum):
    """The functions that a worker runs. Each takes a picture first."""

    READ_LIST = "checker.vision.list_photo:read_page"
    SHOW_STAGES = "checker.vision.list_photo:read_stages"
    FIND_WORDS = "checker.vision.cards.words:find_words"
    LOOK_AT = "checker.vision.cards.words:look_at"
    FIND_BACKS = "checker.vision.cards.backs:find_backs"


class _Pool:
    """Up to `size` workers, which are kept between calls so that the models load once. They yield to those `ahead`."""

    def __init__(self, size: int, ahead: Turns | None = None) -> None:
        self.turns, self._ahead = Turns(size, ahead), ahead
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()

    def ask(self, request: object, seconds: float, caller: Caller) -> object:
        with self.turns.turn(caller):
            try:
                return self._ask(self._idle_worker() or self._new_worker(), request, seconds, caller)
            except WorkerDied:  # the system may have killed it for want of memory, which is no fault of the picture
                return self._ask(self._new_worker(), request, seconds, caller)

    def _ask(self, worker: Worker, request: object, seconds: float, caller: Caller) -> object:
        try:
            answer = worker.ask(request, seconds, caller, lambda: bool(self._ahead and self._ahead.inside))
        except BaseException:
            worker.stop()
            raise
        self._idle.put(worker)
        return answer

    def _new_worker(self) -> Worker:
        return Worker(COMMAND, low_priority=self._ahead is not None)

    def _idle_worker(self) -> Worker | None:
        with suppress(queue.Empty):
            while (worker := self._idle.get_nowait()).process.poll() is not None:
                worker.stop()
            return worker
        return None

    def stop_idle(self) -> None:
        while worker := self._idle_worker():
            worker.stop()


_staff = _Pool(MAX_WORKERS)
_visitors = _Pool(VISITORS_WORKERS, ahead=_staff.turns)


def run(job: Job, picture: Picture, arguments: tuple[object, ...], seconds: float) -> Any:
    """Run a job on a picture, within `seconds`, for the `Caller` that is asking. If the worker dies, try once more."""
    caller, started = CALLER.get(Caller()), time.monotonic()
    pool = _staff if caller.visitor is None else _visitors
    answer = pool.ask((job.value, (picture, *arguments)), seconds, caller)
    log.debug("%s took %.1f s", job.name, time.monotonic() - started)
    if isinstance(answer, InputError):
        raise answer
    return answer


def read_picture(picture: Picture, engine: str, guide: PageGuide, seconds: float) -> Reading:
    """The lines of a list in a picture, as the `engine` with this name reads them within `seconds`."""
    reading: Reading = run(Job.READ_LIST, picture, (engine, guide), seconds)
    return replace(reading, pictures=(picture,))


@atexit.register
def stop_workers() -> None:
    """End the workers that are idle."""
    _staff.stop_idle()
    _visitors.stop_idle()
