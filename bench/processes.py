"""Run work in other processes, and measure its time and peak memory. For Linux and macOS."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float


def command(*arguments: object, statuses: Sequence[int] = (0, 1, 3)) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "checker", *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        sys.exit(f"deckcheck {arguments[0]} ended with {process.returncode}.")
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes(usage.ru_maxrss))


def in_new_process(work: Callable[..., Any], *arguments: object) -> Any:
    """This keeps the caller small, which matters since a child's peak memory starts at that of its parent."""
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(work, *arguments).result()


def megabytes(maxrss: int) -> float:
    return maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def peaks() -> tuple[float, float]:
    """This process's peak, and that of its largest OCR worker."""
    from checker.vision.worker import stop_workers

    stop_workers()
    own, worker = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return megabytes(own), megabytes(worker)
