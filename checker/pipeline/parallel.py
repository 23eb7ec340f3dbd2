"""Work through a stream on all cores, in order, with only a few items in memory."""

import logging
import os
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from checker.vision.worker import MAX_WORKERS

log = logging.getLogger(__name__)
T = TypeVar("T")
R = TypeVar("R")
MAX_JOBS = 8  # each takes up to half a gigabyte, and has threads of its own
AHEAD = 3  # items in hand for each job, so that one slow picture does not idle the rest


def default_jobs() -> int:
    return min(os.cpu_count() or 1, MAX_JOBS)


def _carry_out(work: Callable[[T], R], item: T, _nonce: str) -> R:
    """Dask takes calls that look alike for one task, whose result it keeps and whose cancelling ends them all."""
    return work(item)


@contextmanager
def _unless_broken() -> Iterator[None]:
    """Each kind of executor has errors of its own for a dead worker. One that `work` raised will come again."""
    try:
        yield
    except Exception as error:
        log.debug("The executor failed with %s, so a list is checked here", type(error).__name__)


def in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    is_slow: Callable[[T], bool],
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[R]:
    """The result of `work` on each item, with up to `jobs` at work at once.

    Threads take the items that are slow, which wait on OCR processes. Quick ones cost less to do here than to send.
    An `executor` gets them all instead, and what it fails to do is done here.
    """
    # With every OCR process in use, one more thread has a picture ready for it while the last one is being matched.
    jobs = jobs or default_jobs() + (default_jobs() == MAX_WORKERS)
    threads = ThreadPoolExecutor(jobs)
    waiting: deque[tuple[T, Future[R] | None]] = deque()

    def start(item: T) -> Future[R] | None:
        if not executor:
            return threads.submit(work, item) if is_slow(item) else None
        with _unless_broken():
            return executor.submit(partial(_carry_out, work, item, secrets.token_hex(8)))
        return None

    def finish(item: T, future: Future[R] | None) -> R:
        if future:
            with _unless_broken() if executor else nullcontext():
                return future.result()
        return work(item)

    try:
        for item in items:
            waiting.append((item, start(item)))
            while waiting and (len(waiting) > AHEAD * jobs or waiting[0][1] is None):
                yield finish(*waiting.popleft())
        while waiting:
            yield finish(*waiting.popleft())
    finally:
        for _, future in waiting:
            if future:
                future.cancel()
        threads.shutdown(wait=False)
