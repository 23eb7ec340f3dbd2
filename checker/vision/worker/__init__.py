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
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from checker.errors import InputError
from checker.model import Picture, Reading
from checker.model.sheet_template import PageGuide
from checker.vision.worker.process import Clock, Worker, WorkerDied
from checker.vision.worker.turns import CALLER, Caller, Turns

log = logging.getLogger(__name__)
COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("start.py"))]
MAX_WORKERS = os.cpu_count() or 1
VISITORS_WORKERS = 1 if MAX_WORKERS < 8 else 2  # each takes up to half a gigabyte


class Job(StrEnum):
    """The functions that a worker runs. Each takes a picture first."""

    LOAD_MODELS = "checker.vision.list_photo:load_models"
    READ_LIST = "checker.vision.list_photo:read_page"
    SHOW_STAGES = "checker.vision.list_photo:read_stages"
    FIND_WORDS = "checker.vision.cards.words:find_words"
    LOOK_AT = "checker.vision.cards.words:look_at"
    FIND_BACKS = "checker.vision.cards.backs:find_backs"


class _Pool:
    """Up to `size` workers, which are kept between calls so that the models load once.

    With `ahead`, they run at low priority, and wait while that other pool is full.
    """

    def __init__(self, size: int, ahead: Turns | None = None) -> None:
        self.turns, self._ahead = Turns(size, ahead), ahead
        self.idle: queue.LifoQueue[Worker] = queue.LifoQueue()

    def is_held_up(self) -> bool:
        return bool(self._ahead and self._ahead.inside)

    def is_alone(self) -> bool:
        """Whether no other picture is being read."""
        return self.turns.inside == 1 and not self.is_held_up()

    def new_worker(self) -> Worker:
        return Worker(COMMAND, low_priority=self._ahead is not None)

    def idle_worker(self) -> Worker | None:
        with suppress(queue.Empty):
            while (worker := self.idle.get_nowait()).process.poll() is not None:
                worker.stop()
            return worker
        return None

    def stop_idle(self) -> None:
        while worker := self.idle_worker():
            worker.stop()


_staff = _Pool(MAX_WORKERS)
_visitors = _Pool(VISITORS_WORKERS, ahead=_staff.turns)


class _Sitting(ExitStack):
    """The requests about one picture. The first waits for a turn, and all share its worker and its time limit."""

    def __init__(self) -> None:
        super().__init__()
        self._caller = CALLER.get(Caller())
        self._pool = _staff if self._caller.visitor is None else _visitors
        self._clock: Clock | None = None
        self._worker: Worker | None = None
        self._sent: Picture | None = None  # the picture that the worker holds

    def ask(self, job: Job, picture: Picture, arguments: tuple[object, ...], seconds: float) -> object:
        if self._clock is None:
            self.enter_context(self._pool.turns.turn(self._caller))
            self.callback(self._give_back)
            self._clock, self._worker = Clock(seconds, self._pool.is_held_up), self._pool.idle_worker()
        try:
            return self._ask(job, picture, arguments, self._clock)
        except WorkerDied:  # the system may have killed it for want of memory, which is no fault of the picture
            return self._ask(job, picture, arguments, self._clock)

    def _give_back(self) -> None:
        if self._worker:
            self._pool.idle.put(self._worker)

    def _ask(self, job: Job, picture: Picture, arguments: tuple[object, ...], clock: Clock) -> object:
        worker = self._worker or self._pool.new_worker()
        request = job.value, (None if picture is self._sent else picture, *arguments), self._pool.is_alone()
        self._worker = self._sent = None
        try:
            answer = worker.ask(request, clock, self._caller)
        except BaseException:
            worker.stop()
            raise
        self._worker, self._sent = worker, picture
        return answer


_SITTING: ContextVar[_Sitting] = ContextVar("sitting")


@contextmanager
def one_sitting() -> Iterator[None]:
    """Inside the block, every `run` goes to one worker, which is sent a picture once, and all share one time limit."""
    with _Sitting() as sitting:
        token = _SITTING.set(sitting)
        try:
            yield
        finally:
            _SITTING.reset(token)


def run(job: Job, picture: Picture, arguments: tuple[object, ...], seconds: float) -> Any:
    """Run a job on a picture, within `seconds`, for the `Caller` that is asking. If the worker dies, try once more."""
    started = time.monotonic()
    with _Sitting() as alone:
        answer = _SITTING.get(alone).ask(job, picture, arguments, seconds)
    log.debug("%s took %.1f s", job.name, time.monotonic() - started)
    if isinstance(answer, InputError):
        raise answer
    return answer


def warm_up(engine: str, seconds: float) -> None:
    """Have a worker start and load the models. What goes wrong is left for the first picture to report."""
    with suppress(InputError), Caller(in_background=True).asking():
        run(Job.LOAD_MODELS, Picture(b""), (engine,), seconds)


def read_picture(picture: Picture, engine: str, guide: PageGuide, seconds: float) -> Reading:
    """The lines of a list in a picture, as the `engine` with this name reads them within `seconds`."""
    reading: Reading = run(Job.READ_LIST, picture, (engine, guide), seconds)
    return replace(reading, pictures=(picture,))


@atexit.register
def stop_workers() -> None:
    """End the workers that are idle."""
    _staff.stop_idle()
    _visitors.stop_idle()
