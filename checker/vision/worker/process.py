"""The parent's side of one worker process."""

import io
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen

from checker.errors import EngineError
from checker.vision.worker.turns import POLL_SECONDS, Caller

log = logging.getLogger(__name__)
_SECONDS_FOR_LAST_WORDS = 2
_NICEST = 19
_TUNING = {
    "OPENBLAS_NUM_THREADS": "1",  # our matrices are small, and its idle threads would spin
    # glibc would hand each picture's memory back to the system, to have it cleared again for the next stage.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**27),
    "MALLOC_ARENA_MAX": "2",
}


class WorkerDied(EngineError):
    """The process ended without an answer, and not because its time was up."""


class Clock:
    """A limit of `seconds` for one picture, from now. Time does not count while `is_held_up`."""

    def __init__(self, seconds: float, is_held_up: Callable[[], bool]) -> None:
        self._seconds, self._is_held_up = seconds, is_held_up
        self._spent, self._then = 0.0, time.monotonic()

    def check(self) -> None:
        """Raise `EngineError` if the time is up."""
        now = time.monotonic()
        self._spent, self._then = self._spent + (0 if self._is_held_up() else now - self._then), now
        if self._spent > self._seconds:
            raise EngineError(
                f"Reading the picture passed the limit of {self._seconds:g} s. Crop it to the list, or type the list."
            )


class Worker:
    """A process that answers one request at a time. With `low_priority` it gets the CPU time that others leave."""

    def __init__(self, command: Sequence[str], low_priority: bool) -> None:
        paths = [str(Path(__file__).resolve().parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = _TUNING | os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        flags = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if low_priority else 0  # only Windows has it
        try:
            self.process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, creationflags=flags)
        except OSError as error:
            message = f"The OCR engine could not start: {error.strerror}. Close other programs, or type the list."
            raise EngineError(message) from error
        if low_priority and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, _NICEST)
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

    def ask(self, request: object, clock: Clock, caller: Caller) -> object:
        """The answer, before the clock runs out. After any error, call `stop`."""
        answer: Future[object] = Future()
        clock.check()
        # Another thread waits on the pipes, so that this one is free to watch the clock and ask the caller.
        threading.Thread(target=self._exchange, args=(request, answer), daemon=True).start()
        while not wait([answer], POLL_SECONDS).done:
            caller.check()
            if not answer.done():
                clock.check()
        try:
            return answer.result()
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.listener.join(_SECONDS_FOR_LAST_WORDS)
            if not self.last_error_line:
                message = "The OCR engine stopped on this picture. Try another photo, or type the list."
            else:
                message = (
                    f"The OCR engine stopped. Its last message was “{self.last_error_line}”. "
                    "If that names something missing, install it. Until then, type the list."
                )
            raise WorkerDied(message) from error

    def _exchange(self, request: object, answer: "Future[object]") -> None:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            result, self.last_error_line = pickle.load(self.process.stdout), ""
            answer.set_result(result)
        except Exception as error:
            answer.set_exception(error)

    def stop(self) -> None:
        status = self.process.poll()
        log.debug("OCR worker %d %s", self.process.pid, "is being ended" if status is None else f"had status {status}")
        self.process.kill()
        self.listener.join(_SECONDS_FOR_LAST_WORDS)
        with suppress(OSError):
            self.process.__exit__(None, None, None)
