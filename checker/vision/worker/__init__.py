"""OCR in a process of its own, so that a hang or a crash costs one picture.

The process is a plain subprocess: `multiprocessing` would run the caller's main script again on Windows and macOS.
"""

import atexit
import io
import logging
import os
import pickle
import queue
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

from checker.errors import EngineError, InputError
from checker.model import Picture, Reading
from checker.model.sheet_template import PageGuide

log = logging.getLogger(__name__)
_SECONDS_FOR_LAST_WORDS = 2
COMMAND = [sys.executable, "-P", "-m", "checker.vision.worker"]
MAX_WORKERS = os.cpu_count() or 1
_slots = threading.BoundedSemaphore(MAX_WORKERS)
_idle: "queue.LifoQueue[_Worker]" = queue.LifoQueue()


class Job(StrEnum):
    """The functions that a worker runs. Each takes a picture first."""

    READ_LIST = "checker.vision.list_photo:read_page"
    SHOW_STAGES = "checker.vision.list_photo:read_stages"
    FIND_WORDS = "checker.vision.cards.words:find_words"
    LOOK_AT = "checker.vision.cards.words:look_at"
    FIND_BACKS = "checker.vision.cards.backs:find_backs"


class _Worker:
    def __init__(self) -> None:
        paths = [str(Path(__file__).resolve().parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        self.process = Popen(COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment)
        self.last_error_line = ""
        self.listener = threading.Thread(target=self._log_errors, daemon=True)
        self.listener.start()
        log.debug("Started OCR worker %d", self.process.pid)

    def _log_errors(self) -> None:
        assert self.process.stderr
        with io.TextIOWrapper(self.process.stderr, errors="replace") as lines:
            for line in filter(None, map(str.rstrip, lines)):
                self.last_error_line = line
                log.debug("OCR worker %d: %s", self.process.pid, line)

    def ask(self, request: object, seconds: float) -> object:
        assert self.process.stdin and self.process.stdout
        timed_out = threading.Event()

        def time_out() -> None:
            timed_out.set()
            self.process.kill()

        timer = threading.Timer(seconds, time_out)
        timer.start()
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            answer, self.last_error_line = pickle.load(self.process.stdout), ""
            return answer
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.listener.join(_SECONDS_FOR_LAST_WORDS)
            if timed_out.is_set():
                message = (
                    f"Reading the picture passed the limit of {seconds:g} s. Crop it to the list, or type the list."
                )
            elif self.last_error_line:
                message = (
                    f"The OCR engine stopped. Its last message was “{self.last_error_line}”. "
                    "If that names something missing, install it. Until then, type the list."
                )
            else:
                message = "The OCR engine stopped on this picture. Try another photo, or type the list."
            raise EngineError(message) from error
        finally:
            timer.cancel()

    def stop(self) -> None:
        status = self.process.poll()
        log.debug("OCR worker %d %s", self.process.pid, "is being ended" if status is None else f"had status {status}")
        self.process.kill()
        self.listener.join(_SECONDS_FOR_LAST_WORDS)
        with suppress(OSError):
            self.process.__exit__(None, None, None)


def run(job: Job, picture: Picture, arguments: tuple[object, ...], seconds: float) -> Any:
    """Run a job on a picture, within `seconds`. Workers are kept between calls, so that the models load once."""
    with _slots:
        worker, started = _take_worker(), time.monotonic()
        try:
            answer = worker.ask((job.value, (picture, *arguments)), seconds)
        except BaseException:
            worker.stop()
            raise
        _idle.put(worker)
    log.debug("%s took %.1f s", job.name, time.monotonic() - started)
    if isinstance(answer, InputError):
        raise answer
    return answer


def read_picture(picture: Picture, engine: str, guide: PageGuide, seconds: float) -> Reading:
    """The lines of a list in a picture, as the `engine` with this name reads them within `seconds`."""
    reading: Reading = run(Job.READ_LIST, picture, (engine, guide), seconds)
    return replace(reading, pictures=(picture,))


def _take_worker() -> _Worker:
    with suppress(queue.Empty):
        while (worker := _idle.get_nowait()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


@atexit.register
def stop_workers() -> None:
    """End the workers that are idle."""
    with suppress(queue.Empty):
        while True:
            _idle.get_nowait().stop()
