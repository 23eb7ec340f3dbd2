"""Work through a stream on all cores, in order, with only a few items in memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
MAX_JOBS = 8  # each takes up to half a gigabyte, and has threads of its own
AHEAD = 3  # items in hand for each job, so that one slow picture does not idle the rest


def default_jobs() -> int:
    return min(os.cpu_count() or 1, MAX_JOBS)


def in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    is_slow: Callable[[T], bool],
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[R]:
    """The result of `work` on each item, with up to `jobs` at work at once.

    Threads take the items that are slow, which wait on OCR processes. Quick ones cost less to do here than to send.
    An `executor` gets them all instead.
    """
    jobs = jobs or default_jobs()
    threads = ThreadPoolExecutor(jobs)
    waiting: deque[tuple[T, Future[R] | None]] = deque()

    def start(item: T) -> Future[R] | None:
        try:
            return (executor or threads).submit(work, item) if executor or is_slow(item) else None
        except BrokenExecutor:
            return None

    def finish(item: T, future: Future[R] | None) -> R:
        try:
            return future.result() if future else work(item)
        except BrokenExecutor:  # one dead process takes a pool's whole queue with it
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
