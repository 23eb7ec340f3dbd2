"""OCR in a process of its own, so that a hang or a crash costs one picture.

The process is a plain subprocess: `multiprocessing` would run the caller's main script again on Windows and macOS.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from checker.errors import EngineError, InputError
from checker.model import Picture, Reading

COMMAND = [sys.executable, "-P", "-m", "checker.vision.worker"]
MAX_WORKERS = os.cpu_count() or 1
_slots = threading.BoundedSemaphore(MAX_WORKERS)
_idle: "queue.LifoQueue[_Worker]" = queue.LifoQueue()


class _Worker:
    def __init__(self) -> None:
        paths = [str(Path(__file__).resolve().parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        self.process = subprocess.Popen(
            COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
        )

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
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if timed_out.is_set():
                message = (
                    f"Reading the picture passed the limit of {seconds:g} s. Crop it to the list, or type the list."
                )
                raise EngineError(message) from error
            raise EngineError("The OCR engine stopped on this picture. Try another photo, or type the list.") from error
        finally:
            timer.cancel()

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError):
            self.process.__exit__(None, None, None)


def run(job: str, picture: Picture, arguments: tuple[object, ...], seconds: float) -> Any:
    """Run one of `serve.JOBS` on a picture. Workers are kept between calls, so that the models load once."""
    with _slots:
        worker = _take_worker()
        try:
            answer = worker.ask((job, picture, arguments), seconds)
        except BaseException:
            worker.stop()
            raise
        _idle.put(worker)
    if isinstance(answer, InputError):
        raise answer
    return answer


def read_picture(picture: Picture, engine: str, details: Collection[str], seconds: float) -> Reading:
    reading: Reading = run("list", picture, (engine, details), seconds)
    return replace(reading, pictures=(picture,))


def _take_worker() -> _Worker:
    with suppress(queue.Empty):
        while (worker := _idle.get_nowait()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


@atexit.register
def stop_workers() -> None:
    with suppress(queue.Empty):
        while True:
            _idle.get_nowait().stop()
